"""The output printed in Rao and Rao's book, and its Perceptron's two data files."""

from pathlib import Path

FOLDER = Path(__file__).parent


def printed(network):
    return (FOLDER / f"{network}.out").read_text().splitlines()


def squeezed(lines):
    """The book's spacing is not known, so blank lines and runs of spaces do not count."""
    return [" ".join(line.split()) for line in lines if line.strip()]
