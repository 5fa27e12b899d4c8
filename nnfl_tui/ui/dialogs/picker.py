"""Choosing a file or a folder by keyboard."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from nnfl_tui.files.source import natural
from nnfl_tui.ui.dialogs.menu import Item, Menu
from nnfl_tui.ui.layout import Box

if TYPE_CHECKING:
    from nnfl_tui.ui.workbench import Workbench


class Picker(Menu):
    placeholder = "type a name, a path, or a wildcard such as *.png"

    def __init__(
        self, bench: Workbench, folder: Path, take: Callable[[list[Path]], object]
    ) -> None:
        self._folder, self._take = folder, take
        super().__init__(bench, "Open", [])
        self.typed()

    def size(self, room: Box) -> tuple[int, int]:
        return 76, 24

    def title(self) -> str:
        place = str(self._folder)
        return f"Open: {place if len(place) < 60 else '…' + place[-58:]}"

    def matching(self) -> Sequence[Item]:
        head, tail = os.path.split(os.path.expanduser(self.field.text))  # noqa: PTH111
        folder = self._folder / head
        try:
            entries = sorted(folder.iterdir(), key=natural)
        except (OSError, ValueError):
            return []
        entries = [path for path in entries if path.name[0] != "." or tail[:1] == "."]
        if "*" in tail and (paths := [path for path in entries if path.match(tail)]):
            return [Item(f"all {len(paths)} that match", partial(self._take, paths))]
        named = [path for path in entries if tail.lower() in path.name.lower()]
        named.sort(key=lambda path: (path.name != tail, not path.name.startswith(tail)))
        items = [self._item(path) for path in named]
        up = Item("../", partial(self._enter, folder / ".."), "up")
        whole = Item("./", partial(self._take, [folder]), "every file in this folder")
        return ([up] if tail == ".." else []) + items if tail else [whole, up, *items]

    def _item(self, path: Path) -> Item:
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises where it may not look
            return Item(f"{path.name}/", partial(self._enter, path))
        return Item(path.name, partial(self._take, [path]))

    def _enter(self, folder: Path) -> None:
        self.bench.dialog = Picker(self.bench, Path(os.path.realpath(folder)), self._take)
