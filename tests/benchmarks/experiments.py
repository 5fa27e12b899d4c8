"""The courses' experiments and a figure, each as one whole command."""

from collections.abc import Iterator

from sklearn.datasets import load_digits

from tests.benchmarks import samples
from tests.benchmarks.commands import command
from tests.benchmarks.timing import Row, best_ms

JOBS = {
    "Stochastic neurons: 200 x 1,000 sweeps x 100 trials, 20 million updates": "sweep temperature "
    "--temperatures 0.5 --patterns 45 --max-sweeps 1000 --trials 100",
    "One-step error: 120 neurons, 6 loads, 100 trials": "sweep hopfield --neurons 120 "
    "--vary patterns=12,24,48,70,100,120 --keep-diagonal --trials 100",
    "Learning time: 100 samples, 1,000 trials": "sweep learning-time --sizes 100 --trials 1000",
    "The Perceptron's capacity: 13 loads, 20 trials": "sweep separability",
    "All 65,536 Boolean functions of 4 bits": "sweep boolean --sizes 4",
    "Digits, the multiclass rule, 100 epochs": "run perceptron digits.csv --rule multiclass "
    "--epochs 100",
    "Digits, the delta rule, 100 epochs": "run perceptron digits.csv --rule delta --epochs 100",
    "The book's recall, as a PNG figure": "run hopfield --figure recall.png",
}


def measure() -> Iterator[Row]:
    samples.write_table("digits.csv", *load_digits(return_X_y=True))
    return (Row(job, best_ms(command(line), runs=2)) for job, line in JOBS.items())
