"""Files and whole commands, at a usual size and at ten times that."""

import json
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits

from nnfl_tui import files
from tests.benchmarks import samples
from tests.benchmarks.timing import Row, Work, best_ms, race
from tests.networks import book_example, loaded, opened, session_of

NNFL = (sys.executable, "-m", "nnfl_tui")
SCRIPT = """
import json, sys
import numpy as np
from sklearn.linear_model import Perceptron
table = np.loadtxt(sys.argv[1], delimiter=",")
inputs, labels = table[:, :-1], table[:, -1]
fitted = Perceptron(max_iter=20, shuffle=False, tol=None).fit(inputs, labels)
print(json.dumps({"weights": fitted.coef_.tolist(), "accuracy": fitted.score(inputs, labels)}))
"""


def measure() -> Iterator[Row]:
    """Ratios are the peer's time over ours; results that disagree raise."""
    digits = samples.write_table("digits.csv", *load_digits(return_X_y=True))
    ours = command(f"run perceptron {digits} --tie mistake --epochs 20 --json")
    theirs = partial(subprocess.check_output, [sys.executable, "-c", SCRIPT, digits])
    yield race("`nnfl run perceptron`, digits, 20 epochs", ours, "scikit-learn script", theirs, 2)
    assert np.allclose(*(json.loads(run())["weights"] for run in (ours, theirs)))

    for pair in zip(list(jobs(1)), list(jobs(10))):
        yield from (Row(job, best_ms(work, runs=3)) for job, work in pair)


def command(arguments: str) -> Work:
    return partial(subprocess.check_output, [*NNFL, *arguments.split()], stderr=subprocess.DEVNULL)


def jobs(scale: int) -> Iterator[tuple[str, Work]]:
    count, rows = 10 * scale, 1000 * scale
    drawing, bits = Path(f"drawing{scale}.txt"), samples.random_bits(count, 1024)
    drawing.write_text(files.format_patterns(bits, (32, 32), [f"p{n}" for n in range(count)]))
    table = samples.write_table(f"table{scale}.csv", *samples.separable(rows))
    copies = samples.write_pictures(f"copies{scale}.npy", samples.noisy_copies(rows), 28)
    drawn, tabled = f"{count} drawings of 32 x 32", f"a CSV file of {rows:,} x 100"
    copied = f"{rows:,} x 784"

    yield f"Read {drawn}", partial(files.read_patterns, str(drawing))
    yield f"Read {tabled}", partial(files.read_table, table)

    session = session_of(
        loaded(book_example("hopfield"), "stored patterns", [str(drawing)]),
        loaded(book_example("perceptron"), "training data", [table]),
    )
    saved = Path(f"work{scale}.nnfl")
    yield f"Save both, {rows:,} rows", partial(session.save, session.snapshot(), saved, force=True)
    yield f"Reopen both, {rows:,} rows", partial(opened, saved)

    yield f"`nnfl run hopfield`, {drawn}", command(f"run hopfield {drawing} --probe {drawing}")
    yield f"`nnfl run perceptron`, {tabled}", command(f"run perceptron {table} --epochs 20")
    yield f"`nnfl run art1`, {copied}", command(f"run art1 {copies}")
    neurons = 100 * scale
    yield (
        f"`nnfl sweep capacity`, {neurons:,} neurons, 1 trial",
        command(f"sweep capacity --neurons {neurons} --trials 1"),
    )
    yield f"`nnfl sweep noise`, {drawn}", command(f"sweep noise {drawing}")
    yield (
        f"`nnfl sweep vigilance`, {rows // 10:,} x 784",
        command(f"sweep vigilance {copies} --pick 0-{rows // 10 - 1}"),
    )
