"""The Textual app: terminal events go to the shell, and its tiles go to Line API widgets."""

from __future__ import annotations

import asyncio
import gc
import re
import sys
import traceback
from functools import lru_cache
from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.layout import Box, Tile
from nnfl_tui.ui.shell import Shell
from nnfl_tui.ui.text import Line, merged, width_of
from nnfl_tui.ui.throttle import Throttle

VIEWS = 14  # the most tiles in a frame
NOTHING = Tile(Box(0, 0, 0, 0), [])
# Terminals with the kitty protocol report these as keys of their own.
MODIFIER = re.compile(r".*(_(shift|control|alt|super|hyper|meta)|(caps|num)_lock)")


class TileView(Widget):
    """Shows one tile, and repaints each line only as far as it changed."""

    ALLOW_SELECT: ClassVar[bool] = False

    def __init__(self) -> None:
        super().__init__()
        self._tile, self._ink = NOTHING, Ink()

    def cost(self, tile: Tile, ink: Ink) -> int:
        """About how many bytes showing this would send."""
        return sum(map(_cost, self._changes(tile, ink).values()))

    def show(self, tile: Tile, ink: Ink) -> None:
        if (box := tile.box) != self._tile.box:
            self.styles.offset = (box.x, box.y)
            self.styles.width, self.styles.height = box.width, box.height
            self.display = bool(box.width and box.height)
            self.refresh()
        elif changes := self._changes(tile, ink):
            self.refresh(*(Region(0, y, width_of(part), 1) for y, part in changes.items()))
        self._tile, self._ink = tile, ink

    def _changes(self, tile: Tile, ink: Ink) -> dict[int, Line]:
        if (tile.box, ink) != (self._tile.box, self._ink):
            return dict(enumerate(tile.lines))
        pairs = enumerate(zip(self._tile.lines, tile.lines))
        return {y: _changed(was, now) for y, (was, now) in pairs if was != now}

    def _size_updated(
        self, size: Size, virtual_size: Size, container_size: Size, layout: bool = True
    ) -> bool:
        """The layout that resized the view also paints it. Textual would do both a second time."""
        self._size = size
        return super()._size_updated(size, virtual_size, container_size, layout=False)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The lines are finished, so they skip Textual's borders, padding and colour filters."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        box, lines = self._tile
        return _strip(lines[y], box.width, self._ink) if y < len(lines) else Strip.blank(box.width)


@lru_cache(maxsize=512)
def _strip(spans: Line, width: int, ink: Ink) -> Strip:
    return Strip(
        [Segment(ink.glyphs(text), ink.style(name)) for text, name in merged(spans)], width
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


def crash_report(error: BaseException | None) -> Text:
    """Textual's own report has every local variable, and so a user's data."""
    return Text("".join(traceback.format_exception(error, limit=-2, chain=False)))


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
        self._views = [TileView().add_class("dialog"), *(TileView() for _ in range(VIEWS))]
        self._throttle = Throttle()
        self._alarm: asyncio.TimerHandle | None = None

    def compose(self) -> ComposeResult:
        self.shell.size = (self.size.width, self.size.height)
        for view, tile in self._frame():
            view.show(tile, self.shell.ink)
            yield view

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
        self.refresh()  # a terminal that shrinks and grows straight back has still lost its text
        self._advance()

    def _advance(self) -> None:
        """Let time pass, paint unless the link is behind, and sleep until next needed."""
        wait = self.shell.tick()
        # Laid out even if not painted: what a key does can depend on the layout before it.
        frame, ink, now = self._frame(), self.shell.ink, self.shell.clock()
        size = sum(view.cost(tile, ink) for view, tile in frame)
        pause = self._throttle.pause(size, now, self.shell.bench.playback.playing)
        if not pause:
            self._throttle.sent(size, now)
            for view, tile in frame:
                view.show(tile, ink)
        if self._alarm:
            self._alarm.cancel()
        if pause or wait is not None:
            delay = min(seconds for seconds in (pause or None, wait) if seconds is not None)
            self._alarm = asyncio.get_running_loop().call_later(
                delay, self.call_later, self._advance
            )

    def _frame(self) -> list[tuple[TileView, Tile]]:
        tiles = self.shell.tiles()
        dialog = tiles.pop() if self.shell.bench.dialog and len(tiles) > 1 else NOTHING
        return list(zip(self._views, [dialog, *tiles, *[NOTHING] * VIEWS]))

    def _fatal_error(self) -> None:
        self.panic(crash_report(sys.exception()))

    def leave(self) -> None:
        self.exit()
