"""Command-line options, made from the settings' declarations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from nnfl_tui.files.options import READING, Shape
from nnfl_tui.files.saved import Record
from nnfl_tui.model.settings import Choice, Count, Flag, Number, Numbers, Setting
from nnfl_tui.session.command import Arguments, Text, UsageError


def option(setting: Setting) -> click.Option:
    """An option that is None unless it is given, so that an example keeps its own settings."""
    name, about = [f"--{setting.name.replace('_', '-')}"], f"{setting.help}."
    if isinstance(setting, Flag):
        return click.Option(name, is_flag=True, default=None, help=about)
    if isinstance(setting, Text):
        about += " Repeatable." * setting.repeatable
        return click.Option(name, metavar=setting.metavar, multiple=setting.repeatable, help=about)
    default = setting.show(setting.default)
    if len(default) > 24:
        default = (
            f"{len(setting.default)} values, {setting.default[0]:g} to {setting.default[-1]:g}"
        )
    return click.Option(name, metavar=_metavar(setting), help=f"{about} [{default}]")


def _metavar(setting: Setting) -> str:
    if isinstance(setting, Choice):
        return "|".join(setting.options) + ("|1,3,2,0" if type(setting) is not Choice else "")
    kinds = {Numbers: "X,Y", Count: "N", Number: "X", Shape: "ROWSxCOLS"}
    return next((text for kind, text in kinds.items() if isinstance(setting, kind)), "TEXT")


def with_files(settings: Iterable[Setting]) -> list[click.Parameter]:
    files = click.Argument(["files"], nargs=-1, metavar="[FILE]...")
    return [files, *map(option, settings), *map(option, READING)]


def given(values: Record, settings: Iterable[Setting]) -> Record:
    return {s.name: s(values[s.name]) for s in settings if values.get(s.name) not in (None, ())}


def arguments(values: Record, settings: Sequence[Setting]) -> Arguments:
    found = Arguments(values.get("files", ()), given(values, settings), given(values, READING))
    paths = [s for s in settings if isinstance(s, Text) and "FILE" in s.metavar]
    if found.reading and not (found.files or found.settings(paths)):
        raise UsageError(
            f"--{next(iter(found.reading))} says how to read a FILE, but none is given."
        )
    return found


class LazyGroup(click.Group):
    """A group that builds a command only when it is asked for, since that imports its network."""

    def __init__(self, *args: Any, makers: dict[str, Callable[[], click.Command]], **kwargs: Any):
        super().__init__(*args, **kwargs)
        self._makers = makers

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self._makers, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self._makers[cmd_name]() if cmd_name in self._makers else self.commands.get(cmd_name)
