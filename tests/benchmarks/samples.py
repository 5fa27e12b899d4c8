"""The data that the benchmarks share. It is the same on every run."""

import numpy as np

from nnfl_tui.model.bits import Array, flip


def random_bits(count: int, size: int) -> Array:
    return np.random.default_rng(0).integers(2, size=(count, size), dtype=np.uint8)


def noisy_copies(count: int = 10_000) -> Array:
    """Patterns of 784 bits: 340 sparse prototypes, with 4 bits flipped in each copy."""
    rng = np.random.default_rng(0)
    prototypes = (rng.random((340, 784)) < 0.2).astype(np.uint8)
    return flip(prototypes[rng.integers(340, size=count)], 4, rng)


def separable(count: int = 100_000) -> tuple[Array, Array]:
    """Samples of 100 features, and which side of a plane each is on."""
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(count, 100))
    return inputs, inputs @ rng.normal(size=100) > 0


def inseparable() -> tuple[Array, Array]:
    """Samples of 10 features, with labels so noisy that training never converges."""
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(5000, 10))
    return inputs, inputs[:, 0] + rng.normal(size=5000) > 0


def write_table(name: str, inputs: Array, labels: Array) -> str:
    np.savetxt(name, np.column_stack([inputs, labels]), "%.5g", ",")
    return name


def write_pictures(name: str, bits: Array, side: int) -> str:
    np.save(name, bits.reshape(-1, side, side))
    return name
