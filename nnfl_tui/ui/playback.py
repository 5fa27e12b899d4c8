"""Playing a run by the clock."""

from __future__ import annotations

from typing import Any

from nnfl_tui.session.desk import Desk

FRAME = 0.06  # seconds; faster play takes several steps at once
SLOWEST, FASTEST = -3, 12


class Playback:
    def __init__(self) -> None:
        self.gear = 0  # each one doubles the speed
        self._desk: Desk[Any] | None = None
        self._revision = 0
        self._usual = self._stepped_at = 0.0

    @property
    def playing(self) -> bool:
        """Anything else that changes the desk pauses it."""
        return self._desk is not None and self._desk.revision == self._revision

    @property
    def speed(self) -> float:
        return self._usual * 2.0**self.gear

    @property
    def due(self) -> float:
        return self._stepped_at + max(FRAME, 1 / self.speed)

    def start(self, desk: Desk[Any], now: float) -> None:
        # A sweep or an epoch should take a few seconds, whatever its length.
        stretch = desk.run.stretch(min(1, desk.run.last)) if desk.run else ()
        self._usual = max(2, round(len(stretch) / 4))
        self._desk, self._revision, self._stepped_at = desk, desk.revision, now

    def stop(self) -> None:
        self._desk = None

    def shift(self, direction: int) -> None:
        self.gear = max(SLOWEST, min(FASTEST, self.gear + direction))

    def tick(self, now: float) -> None:
        if self._desk and self.playing and now >= self.due:
            self._desk.go(
                self._desk.step + max(1, round(min(1, now - self._stepped_at) * self.speed))
            )
            self._revision, self._stepped_at = self._desk.revision, now
            if not self._desk.run or self._desk.step == self._desk.run.last:
                self.stop()

    def finish(self) -> None:
        if self._desk and self._desk.run and self.playing:
            self._desk.go(self._desk.run.last)
        self.stop()
