"""How long work reports on itself."""

from collections.abc import Callable

# Called with the fraction done. To cancel the work, raise from it.
Progress = Callable[[float], None]


def unwatched(done: float) -> None:
    """The progress callback for when nobody is looking."""
