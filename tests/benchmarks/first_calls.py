"""The first call in a new process, which may have to load or compile the rule."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import Row

SCRIPT = """
import sys, time
import numpy as np
from nnfl_tui.model import ART1, Hopfield, Perceptron
from tests.benchmarks.samples import *
{setup}
start = time.perf_counter()
{call}
print(1000 * (time.perf_counter() - start), "numba" in sys.modules)
"""
STORED = """
bits = random_bits(100, 1024)
network = Hopfield.from_patterns(bits)
probes = flip(np.tile(bits, (2, 1)), 102, np.random.default_rng(1))
"""
TRAIN = "Perceptron().train(*data, max_epochs={})"
JOBS = {
    "Asynchronous recall, 1 probe": (STORED, "network.recall(probes[0])"),
    "Asynchronous recall, 200 probes": (STORED, "network.recall(probes)"),
    "ART1, one pass, 1,000 x 784": ("data = noisy_copies(1000)", "ART1(0.5).learn(data, 1)"),
    "ART1, one pass, 10,000 x 784": ("data = noisy_copies()", "ART1(0.5).learn(data, 1)"),
    "Perceptron, 100,000 x 100, 10 epochs": ("data = separable()", TRAIN.format(10)),
    "Perceptron, 5,000 x 10, noisy labels, 50 epochs": ("data = inseparable()", TRAIN.format(50)),
}


def measure() -> Iterator[Row]:
    for job, (setup, call) in JOBS.items():
        script = SCRIPT.format(setup=setup, call=call)
        with TemporaryDirectory() as cache:
            (first_ever, _), *later = (run(script, cache) for _ in range(4))
        ms, compiled = min(later)
        yield Row(f"{job}: first call, {'compiled' if compiled else 'as Python'}", ms)
        if compiled:
            yield Row(f"{job}: with nothing cached", first_ever)
            yield Row(
                f"{job}: without numba", run(f"import sys; sys.modules['numba'] = None{script}")[0]
            )


def run(script: str, cache: str = "") -> tuple[float, bool]:
    root = str(Path(__file__).parents[2])
    environment = {**os.environ, "NUMBA_CACHE_DIR": cache, "PYTHONPATH": root}
    ms, compiled = subprocess.check_output([sys.executable, "-c", script], env=environment).split()
    return float(ms), compiled == b"True"
