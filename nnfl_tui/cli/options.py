"""Command-line options, made from the settings' declarations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import click

from nnfl_tui.files.options import Shape
from nnfl_tui.model.settings import Choice, Count, Flag, Number, Numbers, Setting

Options = dict[str, Any]
FILES = click.Argument(["files"], nargs=-1, metavar="[FILE]...")


def option(setting: Setting) -> click.Option:
    """An option that is None unless it is given, so that an example keeps its own settings."""
    name = f"--{setting.name.replace('_', '-')}"
    if isinstance(setting, Flag):
        return click.Option([name], is_flag=True, default=None, help=f"{setting.help}.")
    default = setting.show(setting.default)
    default = (
        default
        if len(default) < 24
        else ",".join([*default.split(",")[:2], "...", default.split(",")[-1]])
    )
    return click.Option([name], metavar=_metavar(setting), help=f"{setting.help}. [{default}]")


def _metavar(setting: Setting) -> str:
    if isinstance(setting, Choice):
        return "|".join(setting.options) + ("|1,3,2,0" if type(setting) is not Choice else "")
    kinds = {Numbers: "X,Y", Count: "N", Number: "X", Shape: "ROWSxCOLS"}
    return next((text for kind, text in kinds.items() if isinstance(setting, kind)), "TEXT")


def take(options: Options, settings: Iterable[Setting]) -> Options:
    """Remove these settings from the options, and return the given ones, checked."""
    values = {setting: options.pop(setting.name, None) for setting in settings}
    return {setting.name: setting(value) for setting, value in values.items() if value is not None}


class LazyGroup(click.Group):
    """A group that builds a command only when it is asked for, since that imports its network."""

    def __init__(
        self, *args: Any, makers: Mapping[str, Callable[[], click.Command]], **kwargs: Any
    ):
        super().__init__(*args, **kwargs)
        self._makers = makers

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self._makers, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self._makers[cmd_name]() if cmd_name in self._makers else self.commands.get(cmd_name)
