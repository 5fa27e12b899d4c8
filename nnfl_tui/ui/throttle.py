"""Keeping a held key from queueing more output than a slow link can carry."""

from __future__ import annotations

BYTES_A_SECOND = 90_000  # under 1 Mbit/s
ALLOWED_LAG = 0.15  # seconds
HELD = 0.12  # keys closer together than this are one key, held
LARGE = 40_000  # bytes; with two such frames under way, the link is most of a second behind


class Throttle:
    """The state follows the keys at once. Only painting waits, and only while they repeat."""

    def __init__(self) -> None:
        self._drained_at = self._last_key = 0.0
        self._repeating = self._last_was_large = False

    def key_pressed(self, now: float) -> None:
        self._repeating = now - self._last_key < HELD
        self._last_key = now

    def sent(self, size: int, now: float) -> None:
        # The link may well be faster, so never believe that it is more than a second behind.
        self._drained_at = min(max(self._drained_at, now) + size / BYTES_A_SECOND, now + 1)
        self._last_was_large = size > LARGE

    def pause(self, size: int, now: float, animating: bool) -> float:
        """Seconds to wait before painting a frame of this many bytes."""
        behind = max(0.0, self._drained_at - ALLOWED_LAG - now)
        if animating:
            return behind
        release = max(0.0, self._last_key + HELD - now) if self._repeating else 0.0
        return release if self._last_was_large and size > LARGE else min(behind, release)
