"""The longest that any key holds up the event loop, on the largest inputs."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tests.benchmarks import samples
from tests.benchmarks.keys import SIZE, first_frame_ms
from tests.benchmarks.timing import Row
from tests.terminal.pty_app import PtyApp

WATCHED = (sys.executable, str(Path(__file__).with_name("watched.py")))
# In each pane: move, edit, run, step, undo. Then save.
KEYS = ["right end space + enter b g N G v u y tab"] * 6 + ["z ) ) z a / x enter escape Z enter"]


def measure() -> Iterator[Row]:
    wide = samples.write_pictures("wide.npy", samples.random_bits(1000, 16384), 128)
    many = samples.write_pictures("many.npy", samples.random_bits(2000, 4096), 64)
    copies = samples.write_pictures("copies.npy", samples.noisy_copies(), 28)
    table = samples.write_table("table.csv", *samples.separable())
    rng = np.random.default_rng(0)
    long = samples.write_table("long.csv", rng.normal(size=(10**6, 2)), rng.integers(2, size=10**6))
    for name, arguments in {
        "Hopfield, 1,000 x 16,384": f"hopfield {wide}",
        "Hopfield, projection, 2,000 x 4,096": f"hopfield {many} --rule projection",
        "ART1, 10,000 x 784": f"art1 {copies} --vigilance 0.5",
        "Perceptron, 100,000 x 100": f"perceptron {table} --epochs 10",
        "Perceptron, 1,000,000 x 2, random labels": f"perceptron {long} --epochs 2",
        "Backpropagation, 100,000 x 100": f"backprop {table} --epochs 2",
        "Kohonen, 100,000 x 100, 50x50": f"kohonen {table} --map 50x50 --epochs 1",
    }.items():
        yield Row(f"{name}: longest stall", *longest_stall(arguments), goal="100 ms")


def longest_stall(arguments: str) -> tuple[float, str]:
    """How long it was, and after which key."""
    worst = 0.0, ""
    Path("stalls.txt").write_text("0\n")
    with PtyApp(*WATCHED, *arguments.split(), size=SIZE) as app:
        first_frame_ms(app, " quit ")
        for key in " ".join(KEYS).split():
            app.send(key).settle(0.15)
            if (ms := float(Path("stalls.txt").read_text().split()[-1])) > worst[0]:
                worst = ms, f"after {key}"
    return worst
