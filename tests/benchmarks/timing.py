"""The timer and the table row that every benchmark shares."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass

Work = Callable[[], object]
HEADER = "| Job | nnfl | Peer | Its figure | Ratio | Goal |\n|---|---|---|---|---|---|"


def best_ms(work: Work, runs: int = 5, seconds: float = 0.5) -> float:
    """The quickest of at least this many runs, over at least this long: noise only adds time."""
    times: list[float] = []
    while len(times) < runs or sum(times) < seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


@dataclass(frozen=True)
class Row:
    """One measurement. A job with no peer has only its own figure."""

    job: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    unit: str = "ms"
    ratio: float | None = None
    goal: str = ""

    def __str__(self) -> str:
        cells = [
            self.job,
            _figure(self.ours, f" {self.unit}"),
            self.peer,
            _figure(self.theirs, f" {self.unit}"),
            _figure(self.ratio, "x"),
            self.goal,
        ]
        return f"| {' | '.join(cells)} |"


def race(job: str, ours: Work, peer: str, theirs: Work, goal: int | None = None) -> Row:
    our_ms, their_ms = best_ms(ours), best_ms(theirs, runs=3)
    return Row(job, our_ms, peer, their_ms, "ms", their_ms / our_ms, f"{goal}x" if goal else "")


def race_updates(
    job: str, ours: Work, updates: int, peer: str, theirs: Work, their_updates: int, goal: int
) -> Row:
    """Two trainings, each timed whole and divided by its updates."""
    our_us = 1000 * best_ms(ours) / updates
    their_us = 1000 * best_ms(theirs, runs=3) / their_updates
    return Row(f"{job}: an update", our_us, peer, their_us, "µs", their_us / our_us, f"{goal}x")


def _figure(value: float | None, suffix: str) -> str:
    if value is None:
        return ""
    return (f"{value:,.0f}" if value >= 100 else f"{value:.3g}") + suffix.rstrip()
