from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnfl_tui.files import read_table
from nnfl_tui.files.atomic import write_text
from nnfl_tui.files.export import csv_lines

AWKWARD = ["type # 1", "type # 2", "x;y", "a,b", 'say "a"', "=1+1", "'=a", "-", "a−b", "a\xa0b"]
AWKWARD += ["a b", "a\u200db", "[a]", "# a", "a\tb", "Ж", "it's", "'a'", "(b)", "x;", 'a, "b"']
AWKWARD += ['a # "b"', "% a", "1.5 kg", "total", "\xe9"]
names = st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=4, unique=True)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(names, names, st.floats(-1e50, 1e50))
def test_exported_samples_read_back_exactly(tmp_path_factory, columns, labels, value):
    path = tmp_path_factory.getbasetemp() / "samples.csv"
    rows = [[value, *map(float, range(1, len(columns))), label] for label in labels]
    write_text(path, csv_lines([[*columns, "label"], *rows]))
    table = read_table(path)
    assert (table.columns, table.labels) == (tuple(columns), tuple(labels))
    assert table.values.tolist() == [row[:-1] for row in rows]


def test_exported_text_cannot_become_a_formula_and_numbers_stay_numbers():
    row = ["=1", " @x", "-a", "+b,c", "a\nb", -1.5, -2, 0.1 + 0.2]
    expected = '\'=1,"\' @x",\'-a,"\'+b,c","a\nb",-1.5,-2,0.30000000000000004\n'
    assert list(csv_lines([row])) == [expected]


@pytest.mark.parametrize(("name", "mark"), [("Ж", "\ufeff"), ("a", "")])
def test_csv_is_marked_as_utf8_for_excel_only_where_it_has_to_be(name, mark):
    write_text(Path("a.csv"), csv_lines([["x", "label"], [1, name]]))
    assert Path("a.csv").read_text("utf-8") == f"{mark}x,label\n1,{name}\n"
