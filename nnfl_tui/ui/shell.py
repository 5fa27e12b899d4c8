"""The whole app, less the terminal: the user's workbench, a demo in front of it, and recovery."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from nnfl_tui.files import recovery
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress
from nnfl_tui.session.session import Session
from nnfl_tui.ui.dialogs.menu import Item, Menu
from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.job import Job
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Box, Tile
from nnfl_tui.ui.text import fit, line
from nnfl_tui.ui.workbench import Workbench

if TYPE_CHECKING:
    from nnfl_tui.files.script import Script
    from nnfl_tui.ui.demo.stage import Stage

KEEP_AFTER = 1.0  # seconds from an edit to its copy in the recovery folder
SMALLEST = (24, 8)


class Host(Protocol):
    """What the shell needs of a terminal."""

    def copy_to_clipboard(self, text: str) -> None: ...
    def leave(self) -> None: ...


class Shell:
    host: Host

    def __init__(self, session: Session, ink: Ink, patient: bool = False) -> None:
        """A patient shell waits for every job, so that nothing depends on timing."""
        self.ink, self.patient = ink, patient
        self.size = (80, 24)
        self.home = Workbench(self, session)
        self.home.mention_opening()
        self.stage: Stage | None = None  # a demo, or the recording of one
        self.clock = time.monotonic
        self._keep_at: float | None = None
        self._keeper: Job | None = None

    @property
    def bench(self) -> Workbench:
        return self.stage.bench if self.stage else self.home

    @property
    def front(self) -> Stage | Workbench:
        """What takes keys and pasted text."""
        return self.stage or self.home

    def tiles(self) -> list[Tile]:
        width, height = self.size
        if width < SMALLEST[0] or height < SMALLEST[1]:
            return [Tile(Box(0, 0, width, 1), [fit(line("Too small; 80x24 is best"), width)])]
        return self.front.tiles(width, height)

    def tick(self) -> float | None:
        """Let time pass, and return the seconds until this is next wanted, if ever."""
        now = self.clock()
        due = [at for at in (self.front.tick(now), self._keep_soon(now)) if at is not None]
        return max(0, min(due) - now) if due else None

    # Recovery

    def offer_recovered(self) -> None:
        if found := recovery.recovered():
            self.home.tell(
                f"Unsaved work of {recovery.when(found[0][0])} was kept: ctrl+o opens it. "
                "This is the book's example; press a to run it."
            )

    def _keep_soon(self, now: float) -> float | None:
        if self._keeper:
            if not self._keeper.wait(0):
                return now + 0.2
            keeper, self._keeper = self._keeper, None
            try:
                keeper.deliver()
            except InputError as error:
                self.bench.tell(f"Unsaved work cannot be kept, so save it: {error}", "bad")
                return None  # the next key tries again
        session = self.bench.session
        if not self.bench.at_risk:
            self._keep_at = None
        elif self._keep_at is None:
            self._keep_at = now + KEEP_AFTER
        elif now >= self._keep_at:
            self._keeper, self._keep_at = Job("Keeping", session.keep, lambda _: None), None
            return now + 0.2
        return self._keep_at

    def close(self) -> str:
        """Stop work and keep what is unsaved, however the app ended. Returns a parting word."""
        self.bench.stop_job()
        if self._keeper:
            self._keeper.cancel()
        try:
            self.home.keep()
            self.bench.keep()
        except InputError as error:
            return f"Unsaved work could not be kept: {error}"
        kept = self.home.session.autosave.on_disk or self.bench.session.autosave.on_disk
        return "Unsaved work was kept. To go on with it: nnfl open --last" if kept else ""

    # Demos

    def enter(self, stage: Stage | None) -> None:
        """Put a demo in front of the user's work, or take it away."""
        with suppress(InputError):
            self.bench.keep()
        self.bench.stop_job()
        self.bench.playback.stop()
        self.stage = stage

    def present(self, script: Script) -> None:
        from nnfl_tui.ui.demo.player import Player

        self.enter(Player(self, script))

    # Actions

    @key("T", "Switch between the dark and light themes")
    def theme(self) -> None:
        self.ink = replace(self.ink, light=not self.ink.light)

    @key("d", "Present a demo")
    def demos(self) -> None:
        from nnfl_tui.files.script import read_script, shipped

        def item(path: Path) -> Item:
            try:
                label = read_script(path).title
            except InputError:  # choosing it gives the message
                label = path.name
            return Item(label, lambda: self.present(read_script(path)))

        paths = [*shipped().values(), *sorted(self.bench.filing.folder.glob("*.demo"))]
        items = list(map(item, paths))
        self.bench.dialog = Menu(self.bench, "Demos", items)

    @key("ctrl+r", "Record keys as a demo script")
    def record(self) -> None:
        from nnfl_tui.ui.demo.recorder import Recorder

        self.enter(Recorder(self))

    @key("q,ctrl+c", "Quit; unsaved work is kept")
    def quit(self) -> None:
        if self.stage and not self.stage.alone:
            self.enter(None)
            return
        session = self.bench.session

        def keep(progress: Progress) -> InputError | None:
            try:
                session.keep(progress)
            except InputError as error:
                return error
            return None

        if self._keeper:
            self._keeper.cancel()
            self._keeper = None
        if self.bench.scripted:
            self.host.leave()
        else:
            self.bench.start("Keeping unsaved work", keep, self._leave, writes=True)

    def _leave(self, failure: InputError | None) -> None:
        if not failure:
            self.host.leave()
            return
        session = self.bench.session
        replaced = next(iter(session.autosave.replaced), None)
        choices = [
            Item("Save it", partial(self.bench.filing.save_as, replaced)),
            Item("Quit and lose it", self.host.leave),
        ]
        self.bench.dialog = Menu(self.bench, "Unsaved work cannot be kept", choices)
        raise failure
