"""How long work reports on itself."""

from collections.abc import Callable

# Called with the fraction done. To cancel the work, raise from it.
Progress = Callable[[float], None]


def unwatched(done: float) -> None:
    """The progress callback for when nobody is looking."""


def stalled(progress: Progress, done: float) -> Progress:
    """For one part of longer work: it reports the whole's fraction, and can still be cancelled."""
    return lambda _: progress(done)
