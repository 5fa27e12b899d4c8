"""Short ways to write bit patterns in tests."""

import numpy as np


def bits(text):
    """One pattern from "0101", or a row each from "0101 1010"."""
    rows = np.array([list(map(int, word)) for word in text.split()], np.uint8)
    return rows[0] if len(rows) == 1 else rows


def random_bits(seed, count, size, density=0.5):
    return (np.random.default_rng(seed).random((count, size)) < density).astype(np.uint8)
