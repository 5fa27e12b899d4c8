"""Going back to any turn of a long training, from a few kept states."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from nnfl_tui.model.progress import Progress
from nnfl_tui.session.derived import derived, expect

KEPT_BYTES = 8 * 2**20  # for each of the two stores
BRIEF = 0.008  # seconds of replaying that a key can wait for


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


T = TypeVar("T", bound=Sized)


class Replay(Generic[T]):
    def __init__(self, advanced: Callable[[T, int, int, Progress], T], seconds: float) -> None:
        """`advanced` takes a state from one turn to a later one, at about `seconds` a turn."""
        self._advanced, self._seconds = advanced, seconds
        self._checkpoints: list[tuple[int, T]] = []
        self._offered, self._stride = 0, 1
        self._visited: deque[tuple[int, T]] = deque()
        self.before = derived(self._before)

    def keep(self, turn: int, state: T) -> None:
        """Offer states in order, starting with turn 0's. They are thinned out to fit."""
        if not self._offered:
            self._visited = deque(maxlen=max(4, min(32, KEPT_BYTES // state.nbytes)))
        if self._offered % self._stride == 0:
            self._checkpoints.append((turn, state))
            if (len(self._checkpoints) - 2) * (state.nbytes + 300) > KEPT_BYTES:
                self._checkpoints, self._stride = self._checkpoints[::2], 2 * self._stride
        self._offered += 1

    def _before(self, turn: int) -> T:
        known = (each for each in (*self._checkpoints, *self._visited) if each[0] <= turn)
        at, state = max(known, key=lambda each: each[0])
        progress = expect(1e9 * self._seconds * (turn - at), "Replaying")
        # Landmarks on the way make it as quick to step back from here as to step on.
        brief = max(1, int(BRIEF / self._seconds))
        for spacing in (1024 * brief, 32 * brief, brief, 1):
            if (mark := turn - turn % spacing) > at:
                at, state = mark, self._advanced(state, at, mark, progress)
                self._visited.append((at, state))
        return state
