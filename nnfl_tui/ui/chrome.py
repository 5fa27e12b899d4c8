"""The lines above and below the panes."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from nnfl_tui.book.wording import short
from nnfl_tui.session.registry import NETWORKS
from nnfl_tui.ui import keys
from nnfl_tui.ui.text import Line, apart, bar, cells, clip, fit, line, width_of, wrapped

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench

EVERYDAY = (
    ("enter", "run"),
    ("a", "all"),
    ("n b", "step"),
    ("tab", "pane"),
    ("e", "examples"),
    ("s", "settings"),
    ("p", "play"),
    ("u", "undo"),
    ("z", "zoom"),
    ("o", "open"),
    ("ctrl+s", "save"),
    ("E", "export"),
    ("d", "demos"),
    ("ctrl+p", "commands"),
)


def _tab(number: int, name: str) -> str:
    return f" {number} {name} "


def network_at(x: int) -> str | None:
    for number, (network, name) in enumerate(NETWORKS.items(), 1):
        if (x := x - len(_tab(number, name))) < 0:
            return network
    return None


def header(bench: Workbench, width: int) -> list[Line]:
    session, desk = bench.session, bench.session.desk
    tabs = tuple(
        (_tab(number, name), "tab" if network == session.current else "band dim")
        for number, (network, name) in enumerate(NETWORKS.items(), 1)
    )
    unsaved = " *" if session.unsaved else ""
    room, heading = width - width_of(tabs) - len(unsaved) - 2, desk.work.heading
    if cells(heading) > room:  # how the file was read matters more than its name
        heading = heading.removeprefix(f"{desk.work.source}: ")
    title = clip(heading, room)
    position: Line = ()
    if desk.run:
        speed = f"▶ {short(bench.playback.speed, 2)}/s  " if bench.playback.playing else ""
        position = ((f" {speed}", "good"), (f"step {desk.step:,} of {desk.run.last:,} ", "accent"))
    lines = [
        apart(tabs, line(f"{title}{unsaved} ", "band strong"), width, "band"),
        apart(line(" " + " · ".join(desk.work.conventions), "dim"), position, width),
    ]
    notice = bench.screen.notice()
    return [*lines, fit(line(f" {notice}", "bad"), width)] if notice else lines


def status(bench: Workbench, width: int, height: int) -> list[Line]:
    """What just happened, or else what the current step or the cursor is about."""
    if job := bench.job:
        elapsed = f" {job.fraction:.0%} · {time.monotonic() - job.started:.0f} s · "
        label = line(f"{job.label} ", "strong")
        lines = [
            (
                *label,
                *bar(job.fraction, 24, "good"),
                (elapsed, "dim"),
                ("esc", "accent"),
                (" cancels", "dim"),
            )
        ]
    elif bench.message[0]:
        lines = wrapped(bench.message[0], width - 2, bench.message[1], height)
    else:
        text = bench.dialog.detail() if bench.dialog else bench.screen.explanation()
        lines = wrapped(text, width - 2, "strong", height)
    return [fit(line(" ") + spans, width) for spans in [*lines, (), (), ()][:height]]


def footer(bench: Workbench, width: int) -> list[Line]:
    """The keys of the focused pane and the screen, over those that work everywhere."""
    if bench.dialog:
        return [fit((), width), _banded(keys.hints([bench.dialog], width), (), width)]
    ending = (("?", "accent"), (" help ", "dim"), (" q", "accent"), (" quit ", "dim"))
    everyday = keys.fitted(EVERYDAY, width - width_of(ending) - 1)
    local = keys.hints([bench.screen.focus, bench.screen], width)
    return [_banded(local, (), width), _banded(everyday, ending, width)]


def _banded(left: Line, right: Line, width: int) -> Line:
    return tuple([(text, f"band {ink}") for text, ink in apart(left, right, width)])
