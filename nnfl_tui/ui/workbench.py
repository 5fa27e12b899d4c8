"""One session on show: its screens, the open dialog, the running job, and where each key goes."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from nnfl_tui.model.errors import InputError
from nnfl_tui.model.progress import Progress, unwatched
from nnfl_tui.session.derived import Pending, reporting_to
from nnfl_tui.session.desk import Desk
from nnfl_tui.session.registry import NETWORKS
from nnfl_tui.session.session import Session
from nnfl_tui.session.work import Work
from nnfl_tui.ui import chrome, keys
from nnfl_tui.ui.dialogs.help import Help, palette
from nnfl_tui.ui.dialogs.prompt import Prompt
from nnfl_tui.ui.filing import Filing
from nnfl_tui.ui.job import Cancelled, Job
from nnfl_tui.ui.keys import key
from nnfl_tui.ui.layout import Box, Tile
from nnfl_tui.ui.playback import Playback
from nnfl_tui.ui.text import Line, fit

if TYPE_CHECKING:
    from nnfl_tui.ui.dialogs.base import Dialog
    from nnfl_tui.ui.screens.base import Screen
    from nnfl_tui.ui.shell import Shell

SCREENS = {
    "hopfield": "nnfl_tui.ui.screens.hopfield.screen:HopfieldScreen",
    "vectors": "nnfl_tui.ui.screens.perceptron.vectors:VectorsScreen",
    "lesson": "nnfl_tui.ui.screens.perceptron.lesson:LessonScreen",
    "art1": "nnfl_tui.ui.screens.art1.screen:ART1Screen",
}
UNNOTICED = 0.02  # seconds; a job that ends sooner never shows its progress
TYPE_AHEAD = 0.4  # a key waits for a job this young, so that fast typing means the same as slow


class Workbench:
    def __init__(self, shell: Shell, session: Session, folder: Path | None = None) -> None:
        self.shell, self.session = shell, session
        self.filing = Filing(self, folder or Path())
        self.playback = Playback()
        self.dialog: Dialog | None = None
        self.job: Job | None = None
        self.message = ("", "")
        self.scripted = False  # a demo is pressing the keys
        self._screens: dict[str, Screen[Any]] = {}
        self._job_subject: tuple[Desk[Any], Work] | None = None
        self._dialog_box = Box(0, 0, 0, 0)
        self._cancelled = -1

    @property
    def screen(self) -> Screen[Any]:
        desk = self.session.desk
        if desk.work.KIND not in self._screens:
            self._screens[desk.work.KIND] = self._screen_for(desk)
        return self._screens[desk.work.KIND]

    def _screen_for(self, desk: Desk[Any]) -> Screen[Any]:
        return resolve_name(SCREENS[desk.work.KIND])(self, desk)

    def sketch(self, work: Work, role: str, width: int, height: int) -> list[Line]:
        """A look at work that is not loaded yet."""
        pane = self._screen_for(Desk(work)).subject(role)
        return list(pane.draw(width, height)) if width > 3 and height > 0 else []

    # Input

    @property
    def targets(self) -> list[object]:
        """Who is offered a key, in turn."""
        return [self.screen.focus, self.screen, self, self.filing, self.shell]

    def press(self, name: str) -> None:
        with self._responding():
            if self.job and name == "escape":
                self.tell("Cancelled.")
                self._cancelled = self.session.desk.revision
                self.stop_job()
            elif self.dialog and name != "ctrl+c":
                self.dialog.press(name)
            else:
                if keys.binds(self.shell, name):
                    self.refuse_scripts()
                screen = self.screen
                screen.acted(keys.dispatch(name, self.targets))

    def paste(self, text: str) -> None:
        with self._responding():
            if not (self.dialog or self.screen.focus).paste(text):
                self.filing.preview_pasted(text)

    def click(self, x: int, y: int) -> None:
        with self._responding():
            if self.dialog:
                if self._dialog_box.holds(x, y):
                    self.dialog.click(x - self._dialog_box.x - 1, y - self._dialog_box.y - 1)
            elif y == 0 and (network := chrome.network_at(x)):
                self.show(network)
            else:
                self.screen.click(x, y)

    def wheel(self, x: int, y: int, direction: int) -> None:
        if pane := self.dialog or self.screen.pane_at(x, y):
            with self._responding():
                keys.dispatch("down" if direction > 0 else "up", [pane])
                pane.touch()

    @contextmanager
    def _responding(self) -> Iterator[None]:
        if self.job and (young := self.job.started + TYPE_AHEAD - time.monotonic()) > 0:
            self.finish_job(young)
        self.message, dialog = ("", ""), self.dialog
        with self.reporting():
            yield
        if dialog and dialog is not self.dialog:
            self.screen.touch()
        if self.job and self._job_subject and self._job_subject[0].work is not self._job_subject[1]:
            self.tell(f"{self.job.label} was cancelled by the edit.")
            self.stop_job()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turn bad input into a message."""
        try:
            with reporting_to(unwatched if self.shell.patient or self.scripted else None):
                yield
        except Pending as pending:
            self.wait_for(pending)
        except InputError as error:
            self.tell(str(error), "bad")
        except MemoryError:
            self.tell("There is not enough memory for that.", "bad")

    def refuse_scripts(self) -> None:
        if self.scripted:
            raise InputError("a demo cannot write files, copy, or act on the app around it")

    @property
    def at_risk(self) -> bool:
        """Whether the user has edits here that are neither saved nor kept."""
        return not self.scripted and self.session.needs_keeping

    def keep(self) -> None:
        if not self.scripted:
            self.session.keep()

    def mention_opening(self) -> None:
        if self.session.problems:
            self.tell(" ".join(self.session.problems), "bad")
        elif self.session.demo:
            self.tell(f"This work began in a demo. To go on presenting: {self.session.demo}")

    def wait_for(self, pending: Pending) -> None:
        """Work out a slow value, unless other work is under way or the user has cancelled it."""
        if pending.task and not self.job and self._cancelled != self.session.desk.revision:
            task = pending.task
            self.job = Job(pending.label, lambda _: task(), lambda _: None)
            self._job_subject = (self.session.desk, self.session.desk.work)

    def tell(self, text: str, ink: str = "good") -> None:
        self.message = (text, ink)

    def ask(self, title: str, text: str, take: Callable[[str], object]) -> None:
        self.dialog = Prompt(self, title, text, take)

    def offer(self, dialog: Dialog) -> None:
        """Show a job's result, but not from under the fingers of a user in another dialog."""
        if self.dialog:
            self.dialog.back = dialog
        else:
            self.dialog = dialog

    # Jobs and time

    def start(
        self,
        label: str,
        task: Callable[[Progress], Any],
        done: Callable[[Any], object],
        writes: bool = False,
    ) -> None:
        """Run a task off the event loop. An edit or a newer job cancels it, unless it writes."""
        if self.job and not self._job_subject:
            raise InputError(f"{self.job.label} is not finished; wait, or press escape")
        self.stop_job()
        self.job = Job(label, task, done)
        self._job_subject = None if writes else (self.session.desk, self.session.desk.work)
        self.finish_job(None if self.shell.patient or self.scripted else UNNOTICED)

    def finish_job(self, patience: float | None) -> None:
        if (job := self.job) and job.wait(patience):
            self.job = None
            with self.reporting():
                job.deliver()
            self.screen.touch()

    def stop_job(self) -> None:
        job, self.job = self.job, None
        if job:
            job.cancel()
        if job and not self._job_subject:  # a write ends whole, and says so, or leaves nothing
            job.wait(None)
            with suppress(Cancelled), self.reporting():
                job.deliver()

    def tick(self, now: float) -> float | None:
        """Let time pass, and return when this is next wanted."""
        self.finish_job(0)
        self.playback.tick(now)
        if self.job:
            return now + (0.01 if time.monotonic() - self.job.started < 0.2 else 0.1)
        return self.playback.due if self.playback.playing else None

    # Output

    def tiles(self, width: int, height: int, footer: list[Line] | None = None) -> list[Tile]:
        """The whole frame; an open dialog comes last."""
        roomy = height >= 16
        top = chrome.header(self, width)[: 3 if roomy else 1]
        bottom = chrome.footer(self, width)[-1 - roomy :] if footer is None else footer
        status = [fit((), width)] * (2 + (width < 72 and roomy))
        with self.reporting():
            status = chrome.status(self, width, len(status))
        room = Box(0, len(top), width, max(0, height - len(top) - len(status) - len(bottom)))
        tiles = [
            Tile(Box(0, 0, width, len(top)), top),
            Tile(Box(0, room.y + room.height, width, len(status)), status),
            Tile(Box(0, height - len(bottom), width, len(bottom)), bottom),
            *self.screen.tiles(room, self.shell.ink),
        ]
        if self.dialog:
            box = self._dialog_box = self.dialog.place(room)
            self.dialog.touch()
            tiles.append(Tile(box, self.dialog.framed(box.width, box.height, (), None)))
        return tiles

    # Actions

    @key(
        " ".join(str(number + 1) for number in range(len(NETWORKS))),
        f"Show the {'|'.join(NETWORKS.values())} screen",
        *NETWORKS,
    )
    def show(self, network: str) -> None:
        self.playback.stop()
        self.session.current = network

    @key("?,f1", "Show the keys")
    def help(self) -> None:
        self.dialog = Help(self)

    @key("ctrl+p,:", "Find a command by name")
    def commands(self) -> None:
        self.dialog = palette(self)
