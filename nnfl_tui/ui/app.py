"""The Textual app: terminal events go to the shell, and its tiles go to Line API widgets."""

from __future__ import annotations

import asyncio
import gc
import re
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.layout import Box, Tile
from nnfl_tui.ui.shell import Shell
from nnfl_tui.ui.text import Line, cells
from nnfl_tui.ui.throttle import Throttle

VIEWS = 14  # the most tiles in a frame
# Terminals with the kitty protocol report these as keys of their own.
MODIFIER = re.compile(r".*(_(shift|control|alt|super|hyper|meta)|(caps|num)_lock)")


class TileView(Widget):
    """Shows one tile, and repaints each line only as far as it changed."""

    ALLOW_SELECT: ClassVar[bool] = False

    def __init__(self) -> None:
        super().__init__()
        self._tile, self._ink = Tile(Box(0, 0, 0, 0), []), Ink()

    def show(self, tile: Tile | None, ink: Ink) -> int:
        """Returns about how many bytes that will send."""
        old, old_ink = self._tile, self._ink
        self._tile, self._ink = tile or Tile(Box(0, 0, 0, 0), []), ink
        box, lines = self._tile
        if box != old.box or ink != old_ink:
            self.styles.offset = (box.x, box.y)
            self.styles.width, self.styles.height = box.width, box.height
            self.display = bool(box.width and box.height)
            self.refresh()
            return sum(map(_cost, lines))
        if lines is old.lines:
            return 0
        changes = [
            (y, _changed(was, now))
            for y, (was, now) in enumerate(zip(old.lines, lines))
            if was != now
        ]
        if changes:
            self.refresh(
                *(Region(0, y, sum(cells(text) for text, _ in part), 1) for y, part in changes)
            )
        return sum(_cost(part) for _, part in changes)

    def render_line(self, y: int) -> Strip:
        box, lines = self._tile
        if y >= len(lines):
            return Strip.blank(box.width)
        glyphs, style = self._ink.glyphs, self._ink.style
        return Strip(
            [Segment(glyphs(text), style(ink)) for text, ink in lines[y] if text], box.width
        )


def _changed(was: Line, now: Line) -> Line:
    """The new line, less the end that it shares with the old. Textual always sends the start."""
    shared = 0
    while shared < min(len(was), len(now)) - 1 and was[-1 - shared] == now[-1 - shared]:
        shared += 1
    return now[: len(now) - shared]


def _cost(spans: Line) -> int:
    return 10 + sum([len(text.encode(errors="replace")) + 26 for text, _ in spans])


def _key_name(event: events.Key) -> str:
    if event.key == "ctrl+j":  # what the terminal makes of an enter typed before the app starts
        return "enter"
    return event.key if event.key == "space" or not event.is_printable else str(event.character)


class NnflApp(App[None], inherit_bindings=False):
    TITLE = "nnfl"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = """
    Screen { overflow: hidden; layers: panes dialog; }
    TileView { position: absolute; layer: panes; display: none; }
    TileView.dialog { layer: dialog; }
    """

    def __init__(self, shell: Shell) -> None:
        super().__init__(ansi_color=True)
        self.shell, shell.host = shell, self
        self._views = [TileView() for _ in range(VIEWS)]
        self._dialog_view = TileView().add_class("dialog")
        self._throttle = Throttle()
        self._alarm: asyncio.TimerHandle | None = None

    def compose(self) -> ComposeResult:
        self.shell.size = (self.size.width, self.size.height)
        self._paint()
        yield from (*self._views, self._dialog_view)

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()
        self._advance()

    async def on_event(self, event: events.Event) -> None:
        """Input goes straight to the shell, in order, so that typing ahead is never lost."""
        front = self.shell.front
        if isinstance(event, events.Key):
            if MODIFIER.fullmatch(event.key):
                return
            self._throttle.key_pressed(self.shell.clock())
            front.press(_key_name(event))
        elif isinstance(event, events.Paste):
            front.paste(event.text)
        elif isinstance(event, events.MouseDown):
            front.click(event.screen_x, event.screen_y)
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self._throttle.key_pressed(self.shell.clock())
            front.wheel(
                event.screen_x,
                event.screen_y,
                1 if isinstance(event, events.MouseScrollDown) else -1,
            )
        elif isinstance(event, events.MouseEvent | events.AppFocus | events.AppBlur):
            return
        else:
            await super().on_event(event)
            return
        self._advance()

    def on_resize(self, event: events.Resize) -> None:
        self.shell.size = (event.size.width, event.size.height)
        self._advance()

    def _advance(self) -> None:
        """Let time pass, paint unless the link is behind, and sleep until next needed."""
        wait = self.shell.tick()
        pause = self._throttle.pause(self.shell.clock(), self.shell.bench.playback.playing)
        if pause:
            self.shell.tiles()  # what a key does can depend on what the last one laid out
        else:
            self._throttle.sent(self._paint(), self.shell.clock())
        if self._alarm:
            self._alarm.cancel()
        if pause or wait is not None:
            delay = min(seconds for seconds in (pause or None, wait) if seconds is not None)
            self._alarm = asyncio.get_running_loop().call_later(
                delay, self.call_later, self._advance
            )

    def _paint(self) -> int:
        tiles, ink = self.shell.tiles(), self.shell.ink
        dialog = tiles.pop() if self.shell.bench.dialog and len(tiles) > 1 else None
        sent = self._dialog_view.show(dialog, ink)
        return sent + sum(
            view.show(tile, ink) for view, tile in zip(self._views, [*tiles, *[None] * VIEWS])
        )

    def leave(self) -> None:
        self.exit()
