"""Key bindings. One decorator gives the binding, the footer, the help and the palette."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from nnfl_tui.ui.text import Line, width_of

F = TypeVar("F", bound=Callable[..., Any])
ARROWS = "left,h down,j up,k right,l"
DIRECTIONS = ((0, -1), (1, 0), (-1, 0), (0, 1))  # as (down, right)
ALTERNATIVES = re.compile(r"\S+\|\S+")


@dataclass(frozen=True)
class Action:
    method: str
    keys: tuple[tuple[str, ...], ...]  # a group of equivalent keys for each argument
    help: str
    arguments: tuple[Any, ...]
    hint: str

    @property
    def shown(self) -> str:
        firsts = " ".join(group[0] for group in self.keys)
        return firsts.replace("left down up right", "←↓↑→").replace("escape", "esc")

    @property
    def summary(self) -> str:
        return self.help.replace("|", "/")

    def help_for(self, group: int) -> str:
        return ALTERNATIVES.sub(lambda words: words[0].split("|")[group], self.help)

    def perform(self, target: object, group: int) -> None:
        getattr(target, self.method)(*self.arguments[group : group + 1])


def key(keys: str, help: str, *arguments: Any, hint: str = "") -> Callable[[F], F]:
    """Bind keys to a method, as in ``@key("+ -", "Nudge up|down", 1, -1, hint="nudge")``.

    Spaces divide keys that pass different arguments; commas join keys that do the same.
    An action with a hint appears in the footer.
    """

    def bind(method: F) -> F:
        groups = tuple(tuple(group.split(",")) for group in keys.split())
        method.action = Action(method.__name__, groups, help, arguments, hint)  # type: ignore[attr-defined]
        return method

    return bind


def actions(target: object) -> tuple[Action, ...]:
    """A target's actions, its own class's first. An override without `@key` keeps the binding."""
    cls: Any = type(target)
    return _declared(cls)


@cache
def _declared(cls: type) -> tuple[Action, ...]:
    found: dict[str, Action] = {}
    for owner in cls.__mro__:
        for name, member in vars(owner).items():
            if isinstance(action := getattr(member, "action", None), Action):
                found.setdefault(name, action)
    return tuple(found.values())


def binds(target: object, name: str) -> bool:
    return any(name in group for action in actions(target) for group in action.keys)


def dispatch(name: str, targets: Iterable[object]) -> object | None:
    """Give a key to the first target that binds it, and return that target."""
    for target in targets:
        for action in actions(target):
            for number, group in enumerate(action.keys):
                if name in group:
                    action.perform(target, number)
                    return target
    return None


def hints(targets: Iterable[object], width: int) -> Line:
    """As many of the targets' hints as fit."""
    offered = [action for target in targets for action in actions(target) if action.hint]
    offered.sort(key=lambda action: action.shown != "space")
    return fitted([(action.shown, action.hint) for action in offered], width)


def fitted(pairs: Iterable[tuple[str, str]], width: int) -> Line:
    """As many keys, each with its hint, as fit."""
    spans: Line = ()
    for name, hint in pairs:
        more = ((f" {name}", "accent"), (f" {hint} ", "dim"))
        if width_of(spans + more) <= width:
            spans += more
    return spans
