"""Backpropagation from the command line."""

import pytest


def test_a_file_gets_the_good_defaults_and_not_the_books_faults(nnfl):
    fields = nnfl("run backprop x.csv --json", x_csv="0,0,a\n0,1,b\n1,0,b\n1,1,a\n").json
    assert (fields["stopped"], fields["accuracy"], fields["classes"]) == (
        "converged",
        1,
        ["a", "b"],
    )
    assert any(fields["biases"][0])
    assert "It chose 8 hidden neurons, rate 0.2" in nnfl("run backprop x.csv").out


def test_real_targets_are_learned_tested_and_predicted(nnfl):
    table = "x,height\n" + "".join(f"{x},{x * 2.5 + 0.1}\n" for x in range(20))
    files = {"t_csv": table, "u_csv": "x,height\n3.5,8.85\n", "p_csv": "x\n10.5\n"}
    fields = nnfl("run backprop t.csv --test u.csv --predict p.csv --json", **files).json
    assert (fields["classes"], fields["accuracy"]) == (None, None)
    assert fields["predictions"] == pytest.approx([26.35], abs=1.5)
    assert fields["test_errors"][-1] < 0.01


def test_whole_numbers_can_be_taken_as_values(nnfl):
    files = {"t_csv": "1,10\n2,20\n3,30\n5,50\n", "u_csv": "4,40\n"}
    fields = nnfl("run backprop t.csv --targets values --test u.csv --json", **files).json
    assert fields["test"]["predictions"] == pytest.approx([40], abs=3)


@pytest.mark.parametrize(
    ("table", "options", "labels"),
    [
        ("1,0.5\n2,1.5\n3,2.5\n", "", "1 real target"),
        ("1,0.5\n2,1.5\n3,2.5\n", "--targets classes", "3 classes"),
        ("1,10\n2,20\n3,30\n", "", "3 classes"),
        ("1,10\n2,20\n3,30\n", "--targets values", "1 real target"),
        ("1,0,0\n2,1,0\n3,1,1\n", "--label 2-3 --targets values", "2 real targets"),
    ],
)
def test_the_report_describes_the_labels_as_they_are_trained(nnfl, table, options, labels):
    report = nnfl(f"run backprop t.csv --test t.csv --epochs 2 {options}", t_csv=table).out
    assert report.splitlines()[0].count(f"3 samples of 1 feature, {labels};") == 2
    assert ("Training accuracy" in report) == ("classes" in labels)


@pytest.mark.parametrize(
    ("table", "targets", "labels"),
    [
        ("1,0.5\n2,1.5\n3,2.5\n", "classes", "3 classes"),
        ("1,10\n2,20\n3,30\n", "values", "1 real target"),
    ],
)
def test_a_sweep_takes_the_labels_as_it_is_told(nnfl, table, targets, labels):
    line = f"sweep backprop t.csv --targets {targets} --vary hidden=2,3 --epochs 2 --trials 1 --csv"
    status, out, about = nnfl(line, t_csv=table)
    assert status == 0 and labels in about
    assert ("accuracy" in out) == (targets == "classes")


@pytest.mark.parametrize(
    ("options", "words"), [("--targets values", "FILE"), ("t.csv --targets words", "classes")]
)
def test_a_sweep_refuses_targets_that_it_cannot_use(nnfl, options, words):
    status, _, error = nnfl(f"sweep backprop {options} --vary hidden=2,3", t_csv="1,10\n2,20\n")
    assert status and words in error


def test_several_outputs_of_bits_are_classes_of_rows(nnfl):
    table = "0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n"  # a half adder
    fields = nnfl("run backprop t.csv --label 3-4 --predict t.csv --json", t_csv=table).json
    assert fields["predictions"] == ["0 0", "1 0", "1 0", "0 1"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--weights 1,2,3,4", "has 3 weights, not 4"),
        ("--hidden 2 --biases 1,2,3,4", "one a layer"),
        ("--hidden 4096,4096", "limit of 2,000,000"),
        ("--targets values", "words"),
        ("--output linear --loss cross-entropy", "squared"),
    ],
)
def test_bad_options_name_their_cause(nnfl, options, words):
    status, _, error = nnfl(f"run backprop x.csv {options}", x_csv="0,0,a\n0,1,b\n")
    assert status == 1 and words in error
