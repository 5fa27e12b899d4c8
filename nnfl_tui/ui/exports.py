"""Requests to the app, to write or copy what a screen or a dialog shows."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from textual.message import Message

from nnfl_tui import figures


@dataclass
class Export(Message):
    """The name is only offered. The ending that the user gives chooses the text or the figure."""

    name: str
    text: Callable[[], Iterable[str]] | None = None  # with none, a figure's numbers are the text
    figure: Callable[[], figures.Figure] | None = None


@dataclass
class Copy(Message):
    pieces: Iterable[str]
