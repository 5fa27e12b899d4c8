"""What the help says about a network."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class HelpPage(NamedTuple):
    title: str
    about: str
    equations: Mapping[str, str]  # by name, under the settings in force
    tries: tuple[str, str, str]  # with each key in backticks
