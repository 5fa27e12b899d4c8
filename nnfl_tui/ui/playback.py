"""Playing a run by the clock."""

from __future__ import annotations

from typing import Any

from nnfl_tui.session.history import History, State

FRAME = 0.06  # seconds; faster play takes several steps at once
SLOWEST, FASTEST = -3, 12


class Playback:
    def __init__(self) -> None:
        self.gear = 0  # each one doubles the speed
        self._history: History | None = None
        self._state: State[Any] | None = None
        self._usual = self._stepped_at = 0.0

    @property
    def playing(self) -> bool:
        """Anything else that changes the state pauses it."""
        return self._history is not None and self._history.state is self._state

    @property
    def speed(self) -> float:
        return self._usual * 2.0**self.gear

    @property
    def due(self) -> float | None:
        return self._stepped_at + max(FRAME, 1 / self.speed) if self.playing else None

    def start(self, history: History, now: float) -> None:
        self._usual = history.state.run.pace if history.state.run else 2
        self._history = history
        self._state = history.state
        self._stepped_at = now

    def stop(self) -> None:
        self._history = None

    def shift(self, direction: int) -> None:
        self.gear = max(SLOWEST, min(FASTEST, self.gear + direction))

    def tick(self, now: float) -> None:
        if (due := self.due) is not None and now >= due:
            self.advance(max(1, round(min(1, now - self._stepped_at) * self.speed)))
            self._stepped_at = now

    def advance(self, steps: int = 2**62) -> None:
        """By default, to the end."""
        if self._history and self.playing:
            self._history.go(self._history.state.step + steps)
            self._state = state = self._history.state
            if not state.run or state.step == state.run.last:
                self.stop()
