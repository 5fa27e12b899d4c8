import numpy as np
import pytest
from PIL import Image

from nnfl_tui.files import Pasted, read_patterns, read_probes
from nnfl_tui.model import InputError
from nnfl_tui.model.bits import to_text

PAIR = ["111010", "100101"]


def rows(patterns):
    return [to_text(bits) for bits in patterns.bits]


def read(text, **options):
    return read_patterns(Pasted(text), **options)


@pytest.mark.parametrize(
    "text",
    [
        "###\n.#.\n\n#..\n#.#\n",
        "\n\nXXX\n.X.\n\n\n\nX..\nX.X",
        "2 3 2\r\n\r\n***\r\n.*.\r\n\r\n*..\r\n*.*\r\n",
        "xxx\roxo\r\rxoo\rxox",
        "OOO\n.O.\n\nO..\nO.O",
        "███\n░█░\n\n█░░\n█░█",
        "# # #\n. # .\n\n# . .\n# . #",
        "  ###  \n  .#.\n \n  #..\n  #.#",
        "###\n #\n\n#\n# #",
        "# Two shapes\n# drawn by hand\n\n###\n.#.\n\n#..\n#.#",
        "#######\n***\n.*.\n\n*..\n*.*",
        "My shapes\n\n###\n.#.\n\n#..\n#.#",
        "```\n###\n.#.\n\n#..\n#.#\n```",
        "111\n010\n\n100\n101",
        "2 3\n111\n010\n\n100\n101",
        "1 1 1\n0 1 0\n\n1 0 0\n1 0 1",
        "2 2 3\n1 1 1\n0 1 0\n\n1 0 0\n1 0 1",
        "+1,+1,+1,\n−1,+1,−1,\n,,,\n+1,−1,−1,\n+1,−1,+1,",
        "[[[1 1 1]\n  [0 1 0]]\n\n [[1 0 0]\n  [1 0 1]]]",
    ],
)
def test_pictures_between_blank_lines(text):
    patterns = read(text)
    assert (rows(patterns), patterns.shape, patterns.names) == (PAIR, (2, 3), ("0", "1"))
    assert patterns.summary.startswith("2 patterns of 2x3")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("T\n###\n.#.\n\nK\n#..\n#.#", ("T", "K")),
        ("T:\n###\n.#.\nK:\n#..\n#.#", ("T", "K")),
        ("T\n\n###\n.#.\n\nK\n\n#..\n#.#", ("T", "K")),
        ("# big T\n###\n.#.\n\n# X\n#..\n#.#", ("big T", "X")),
        ("# T\n###\n.#.\n# K\n#..\n#.#", ("T", "K")),
        ("X\nXXX\n.X.\n\nO\nX..\nX.X", ("X", "O")),
        ("0\n111\n010\n\n1\n100\n101", ("0", "1")),
        ("7\n1 1 1\n0 1 0\n\n1\n1 0 0\n1 0 1", ("7", "1")),
        ("Shape 1\n1 1 1\n0 1 0\nShape 2\n1 0 0\n1 0 1", ("Shape 1", "Shape 2")),
        ("###\n.#.\n\nname: K\n#..\n#.#", ("0", "K")),
        ("T 1 1 1 0 1 0\n\nK 1 0 0 1 0 1", ("T", "K")),
        ("T 111010\nK 100101", ("T", "K")),
        ("# T\n111010\n# K\n100101", ("T", "K")),
        ("T = (1, 1, 1, 0, 1, 0)\nK = (1, 0, 0, 1, 0, 1)", ("T", "K")),
        ("T = [1 1 1; 0 1 0];\nK = [1 0 0; 1 0 1];", ("T", "K")),
        ("a,b,c,d,e,f,label\n1,1,1,0,1,0,1\n1,0,0,1,0,1,0", ("1", "0")),
    ],
)
def test_names(text, names):
    patterns = read(text)
    assert (rows(patterns), patterns.names) == (PAIR, names)


@pytest.mark.parametrize(
    "text",
    [
        "111010\n100101",
        "1 1 1 -1 1 -1\n1 -1 -1 1 -1 1  # the second",
        "2 6\n1 1 1 0 1 0\n1 0 0 1 0 1",
        "a;b;c;d;e;f\n1;1;1;0;1;0\n\n1;0;0;1;0;1",
        ",0,1,2,3,4,5\n0,1,1,1,0,1,0\n1,1,0,0,1,0,1",
        "[1, 1, 1, 0, 1, 0],\n[1, 0, 0, 1, 0, 1]",
        "111010 # T\n100101 # K",
        "111010 # T\n100101",
        "Two rows\n111010\n100101",
        "True True True False True False\nTrue False False True False True",
    ],
)
def test_rows_of_digits_are_a_pattern_each(text):
    patterns = read(text)
    assert (rows(patterns), patterns.shape) == (PAIR, (1, 6))
    assert patterns.summary.startswith("2 patterns of 6 bits")


@pytest.mark.parametrize(
    "text",
    [
        "1,1,1,0,1,0,1,0,0,1,0,1",
        "111010100101",
        "11101\n01001\n01",
        "1 1 1 0 1\n0 1 0 0 1\n0 1",
        "\n".join("111010100101"),
        "###\n.#.\n#..\n#.#",
        "1 1 1\n\n0 1 0\n1 0 0\n1 0 1",
    ],
)
def test_shape_cuts_a_stream(text):
    assert rows(read(text, shape="2x3")) == PAIR


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("###\n#\n###\n#\n###", ["111 100 111 100 111"]),
        ("###\n#\n###\n\n#\n#\n###", ["111 100 111", "100 100 111"]),
        (" # \n # \n # ", ["010 010 010"]),
        ("# #\n   \n###", ["101 000 111"]),
        ("# #   \n \n###", ["101", "111"]),
        ("# shapes\n#\n#.#\n###", ["101 111"]),
        ("A\n111\n101", ["111 101"]),
        ("A:\n1 1 1\n1 0 1", ["111 101"]),
        ("# set 1\n10\n01\n# set 2\n11\n00", ["10", "01", "11", "00"]),
        ("# set 1\n1 0\n0 1\n# set 2\n1 1\n0 0", ["10", "01", "11", "00"]),
        ("A 1010\nB 1100", ["1010", "1100"]),
        ("name,bits\nA,1010\nB,1100", ["1010", "1100"]),
    ],
)
def test_no_row_is_lost(text, drawn):
    patterns = read(text)
    pictures = patterns.bits.reshape(-1, *patterns.shape)
    assert [" ".join(map(to_text, picture)) for picture in pictures] == drawn


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("My bits\n111\n101", "2 patterns of 3 bits; 1 line above the data skipped"),
        ("Bits\n\n1 1 1\n1 0 1", "2 patterns of 3 bits; 1 line above the data skipped"),
        ("A\n1 1 1\n1 0 1", "1 pattern of 2x3"),
        (
            "# #\n   \n###",
            "1 pattern of 3x3; spaces are off; line 2 is a row (for a gap, remove its spaces)",
        ),
        ("#.#\n#top\n###", "1 pattern of 2x3; 1 comment among the rows"),
        (
            "X\nX X\n X\nX X",
            "1 pattern of 4x3; spaces are off; line 1 is a row (for a name, write 'name: X')",
        ),
    ],
)
def test_the_summary_says_what_was_assumed(text, summary):
    assert read(text).summary == summary


def test_options():
    text = "###\n.#.\n\n#..\n#.#"
    turned = read(text, transpose=True)
    assert (rows(turned), turned.shape) == (["101110", "110001"], (3, 2))
    assert rows(read(text, invert="yes")) == ["000101", "011010"]
    picked = read(text, pick="1,0-1")
    assert (rows(picked), picked.names) == ([PAIR[1], *PAIR], ("1", "0", "1"))
    assert rows(read("1 0\n1 1\n0 0", transpose=True)) == ["110", "010"]
    assert rows(read("0.2 0.5 7", binarize=0.5)) == ["011"]
    assert rows(read("cat 1 4 0\nhen 0 2 1", columns="4,2")) == ["01", "10"]
    assert rows(read("bits\n10\n01", header="yes")) == ["10", "01"]
    assert read("1,0,7\n0,1,8", label=3).names == ("7", "8")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "pasted text: .*no rows"),
        ("###\n#.\n###", {}, "line 2: 2 bits where other rows have 3"),
        ("##?#\n#..#\n####", {}, r"line 1, column 3: '\?' is neither"),
        ("#..#\n#@.#\n####", {}, "line 2, column 2: '@' is neither"),
        ("1010\n1210\n0101", {}, "line 2, column 2: '2' is neither"),
        ("#####\n#XX.#\n#...#", {}, "line 2, column 2: 'X' is neither"),
        ("#oo.#\n#...#\n#####", {}, "line 1, column 2: 'o' is neither"),
        ("#####\n#...#\n#00.#", {}, "line 3, column 2: '0' is neither"),
        ("# . . #\n# 0 0 #\n# # # #", {}, "line 2, column 3: '0' is neither"),
        ("####\n# XX#\n#   #", {}, "line 2, column 3: 'X' is neither"),
        ("1010 1100\n0101 0011", {}, "line 1, column 1: .*give each bit its own cell"),
        ("X.X\n#.X\nXXX", {}, "line 2, column 1: '#' is neither"),
        ("#.#\n#\n###", {}, "line 2: 1 bit where"),
        ("X.X top\nX.X\nXXX", {}, "line 1, column 5: 't' is neither"),
        ("1O1O\n0101\n1100", {}, "line 1, column 2: 'O' is neither"),
        ("A 1010\nB 1210\nC 0110", {}, "line 2, column 2: '1210' is not a row of 4 bits"),
        ("0,1,2\n1,0,1", {"binarize": 1}, "line 1.*--header yes"),
        ("#.\n.#\n\n##", {}, "line 4: this picture is 1x2 but the first is 2x2"),
        ("#.#\noops\n.#.", {}, "line 2: 'oops'"),
        ("2 2 3\n#.\n.#\n\n##\n..", {}, "line 1: the size line"),
        ("1 0\n1 0 1\n0 1 1", {}, "line 1: 2 cells"),
        ("1\n1 0 1\n0 1 1", {}, "line 1"),
        ("1 0 1\nx 0 1\n0 1 1", {}, "line 2, column 1: 'x'"),
        ("cat 1 4\nhen 0 2", {}, "line 1, column 3: 4 is not a bit.*--binarize"),
        ("1 0\n-1 1", {}, "line 2, column 1: both 0 and -1"),
        ("x -1\n-1 1\n1 1", {}, "line 1, column 1"),
        ("1,\n-1,1\n1,1", {}, "line 1"),
        ("1 0 l 1", {}, "line 1, column 3: 'l' is not a number"),
        ("1," * 5000, {}, "5,000 values.*--shape"),
        ("10101", {"shape": "2x2"}, "do not divide"),
        ("1 0 1\n0 1 1", {"shape": "1x2"}, "--label"),
        ("10\n01", {"pick": "2"}, "pattern 2; choose from 0-1"),
    ],
)
def test_refusals(text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


def test_a_folder_is_read_in_natural_order(write):
    for name in "a10.txt", "a2.txt", "B1.txt", "README.md", ".hidden":
        write(f"letters/{name}", "#.\n.#")
    assert read_patterns("letters").names == ("a2", "a10", "B1")
    with pytest.raises(InputError, match=r"wide.txt: .* 2x3, but those of .*a2.txt are 2x2"):
        read_patterns("letters", write("wide.txt", "#..\n.#."))


def test_what_numpy_writes(tmp_path):
    bits = np.array([list(map(int, row)) for row in PAIR])
    np.savetxt(tmp_path / "text", 2 * bits - 1, header="two patterns")
    np.save(tmp_path / "flat.npy", np.asfortranarray(bits.astype(bool)))
    np.save(tmp_path / "cube.npy", bits.reshape(2, 2, 3))
    for name, shape in ("text", (1, 6)), ("flat.npy", (1, 6)), ("cube.npy", (2, 3)):
        patterns = read_patterns(tmp_path / name)
        assert (rows(patterns), patterns.shape) == (PAIR, shape)


def test_images(tmp_path):
    path = tmp_path / "dot.PNG"
    pixels = [[(0, 255), (255, 255)], [(0, 0), (100, 255)]]  # grey and opacity
    Image.fromarray(np.array(pixels, np.uint8)).save(path)
    assert (rows(read_patterns(path)), read_patterns(path).names) == (["1001"], ("dot",))
    assert rows(read_patterns(path, binarize=200)) == ["1000"]
    assert rows(read_patterns(path, shape="2x4")) == ["11000011"]
    Image.fromarray(np.array([[9000, 60000]], np.uint16)).save(path)
    assert rows(read_patterns(path)) == ["10"]
    Image.new("1", (200, 200)).save(path)
    with pytest.raises(InputError, match=r"200x200 is past the limit.*--shape"):
        read_patterns(path)


def test_a_stroke_that_shrinking_fades(tmp_path):
    pixels = np.full((40, 40), 255, np.uint8)
    pixels[:, :2] = 0
    Image.fromarray(pixels).save(path := tmp_path / "thin.png")
    assert read_patterns(path, shape="2x2").summary.endswith("no bit is on: try --binarize 13")
    assert rows(read_patterns(path, shape="2x2", binarize=13)) == ["1010"]


@pytest.mark.parametrize("kind", [np.float32, np.int32])
def test_pixels_with_no_fixed_range_are_refused(tmp_path, kind):
    Image.fromarray(np.eye(2, dtype=kind)).save(path := tmp_path / "a.tif")
    with pytest.raises(InputError, match="8-bit PNG"):
        read_patterns(path)


@pytest.mark.parametrize(
    "text", ["111010", "111\n010", "1 1 1\n-1 1 -1", "###\n.#.", "###.#.", "1\n1\n1\n0\n1\n0"]
)
def test_the_network_settles_a_probe(text):
    probes = read_probes(Pasted(text), like=(2, 3))
    assert (rows(probes), probes.shape) == (PAIR[:1], (2, 3))


def test_probes_are_read_as_the_patterns_were():
    stored = read("111010", shape="2x3", transpose=True)
    probe = read_probes(Pasted("111010"), like=stored.shape, shape="2x3", transpose=True)
    assert rows(probe) == rows(stored)
    assert rows(read_probes(Pasted("1,0,1"), like=(1, 3), binarize=128, label=1)) == ["101"]
    assert rows(read_probes(Pasted("9,200,7"), like=(1, 3), binarize=128)) == ["010"]


@pytest.mark.parametrize(("text", "found"), [("1010", "4 bits"), ("#.\n.#\n##", "3x2")])
def test_a_probe_of_another_size(text, found):
    with pytest.raises(InputError, match=f"{found}, but the network takes 2x3"):
        read_probes(Pasted(text), like=(2, 3))
