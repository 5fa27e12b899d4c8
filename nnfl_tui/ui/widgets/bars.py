"""Horizontal bars on a shared axis."""

from __future__ import annotations

from nnfl_tui.ui.text import Line, merged


def span_bar(
    start: float,
    end: float,
    axis: tuple[float, float],
    width: int,
    style: str,
    level: float | None = None,
    track: str = "·",
) -> Line:
    """A bar from one value to another, with an upright mark at `level`."""

    def place(value: float) -> int:
        return round((value - axis[0]) / ((axis[1] - axis[0]) or 1) * (width - 1))

    spans = [(track, "faint")] * width
    if start != end and width > 0:
        first, last = sorted((place(start), place(end)))
        spans[first : last + 1] = [("▇", style)] * (last + 1 - first)
    if level is not None and width > 0:
        spans[place(level)] = ("┃", "accent")
    return merged(spans)
