"""The lines above and below the panes."""

from __future__ import annotations

from collections.abc import Sequence

from textual.binding import Binding

from nnfl_tui.model.compiling import compiler
from nnfl_tui.session.session import Session
from nnfl_tui.session.wording import short
from nnfl_tui.ui import keys
from nnfl_tui.ui.state import AppState
from nnfl_tui.ui.text import Line, Span, apart, cells, clip, fit, line, width_of, wrapped

NOTICED = 0.04  # seconds; work that ends sooner never shows its progress


def header(shared: AppState, notice: str, width: int) -> list[Line]:
    session, state, playback = shared.session, shared.session.history.state, shared.playback
    document, unsaved = state.current, " *" * (session.unsaved and not shared.scripted)
    heading = document.heading
    if cells(heading + unsaved) >= width - width_of(_tabs(session, " ", 3)):
        heading = heading.removeprefix(f"{document.source}: ")  # how it was read matters more
    if cells(heading + unsaved) >= width - width_of(_tabs(session, " ", 99)):
        heading = heading.replace("(chapter ", "(ch. ")
    forms = (_tabs(session, *form) for form in (("  ", 99), (" ", 99)))
    tabs = next(
        (t for t in forms if width_of(t) + cells(heading + unsaved) < width), _tabs(session, " ", 3)
    )
    title = clip(heading, width - width_of(tabs) - len(unsaved) - 1) + unsaved
    title += " " * (width_of(tabs) + cells(title) + 1 < width)
    position: Line = ()
    if state.run:
        speed = f"▶ {short(playback.speed, 2)}/s  " if playback.playing else ""
        position = (
            (f" {speed}", "good"),
            (f"step {state.step:,} of {state.run.last:,} ", "accent"),
        )
    lines = [
        apart(tabs, line(title, "band strong"), width, "band"),
        apart(line(" " + " · ".join(document.conventions), "dim @s"), position, width),
    ]
    return [*lines, fit(line(f" {notice}", "bad"), width)] if notice else lines


def _tabs(session: Session, gap: str, letters: int) -> Line:
    """The networks that are not on show have only this many letters."""
    spans: list[Span] = []
    after_current = False
    for number, each in enumerate(session.networks.values(), 1):
        if each is session.current:
            spans += [
                (" " * (number > 1), "band"),
                (f" {number} {each.title} ", f"tab @{number}"),
            ]
        else:
            lead = " " if number == 1 or after_current else gap
            spans.append((f"{lead}{number} {each.title[:letters]}", f"band dim @{number}"))
        after_current = each is session.current
    return tuple(spans)


def status(shared: AppState, explanation: str, width: int, height: int) -> list[Line]:
    """Long work, or what just happened, or else what the step or the cursor is about."""
    if (job := shared.jobs.current) and job.age > NOTICED and not shared.failed:
        filled = round(24 * job.fraction)
        bar = (("█" * filled, "good"), ("·" * (24 - filled), "faint"))
        elapsed = f" {job.fraction:.0%} · {job.age:.0f} s · "
        cancel = (("esc", "accent @escape"), (" cancels", "dim @escape"))
        label = "Loading the compiled code" if compiler.busy else job.label
        lines: list[Line] = [((f"{label} ", "strong"), *bar, (elapsed, "dim"), *cancel)]
    else:
        style = "bad" if shared.failed else "good" if shared.message else "strong"
        lines = wrapped(shared.message or explanation, width - 2, style, height)
    return [fit(line(" ") + spans, width) for spans in [*lines, (), (), ()][:height]]


def hint_bar(left: Sequence[Binding], right: Sequence[Binding], width: int) -> Line:
    end = keys.hints(right, width)
    spans = apart(keys.hints(left, width - width_of(end)), end, width)
    return tuple([(text, f"band {style}") for text, style in spans])
