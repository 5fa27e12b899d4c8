"""How the lines of a pattern file group into pictures, and what each picture is called."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from nnfl_tui.files.cells import COMMENT, bare
from nnfl_tui.files.layout import size_in
from nnfl_tui.files.source import LineError, counted, quoted

NAME = "name:"


@dataclass(slots=True)
class Block:
    """The rows of one picture."""

    start: int
    height: int = 0
    name: str | None = None
    comment: str | None = None  # on the line above


@dataclass
class Outline:
    rows: list[int] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    size_line: tuple[int, list[int]] | None = None
    titles: int = 0  # lines of text above the first row that are neither its name nor a size
    remarks: int = 0  # comments with rows of one picture on both sides
    parted: bool = False  # whether more than comments stands between any two blocks

    @property
    def names(self) -> list[str | None]:
        """Comments are names only where every picture has one, and a lone one is a single word."""
        comments = [block.comment for block in self.blocks]
        if all(comments) and (len(comments) > 1 or " " not in str(comments[0])):
            return [block.comment if block.name is None else block.name for block in self.blocks]
        return [block.name for block in self.blocks]

    def common_height(self, width: int) -> int:
        first = self.blocks[0]
        for block in self.blocks:
            if block.height != first.height:
                raise LineError(
                    block.start,
                    f"this picture is {block.height}x{width} but the first is {first.height}x"
                    f"{width}; correct it, or give --shape (1x{width} for a pattern a row)",
                )
        return first.height


def outline(lines: list[str], is_row: Callable[[int], bool]) -> Outline:
    found = Outline()
    block: Block | None = None  # the picture that the next row would extend
    captions: list[int] = []  # lines of other text since the last picture
    gap = False  # whether there has been more than comments since the last row
    for at, line in enumerate(lines):
        if line and is_row(at):
            if block is None:
                found.parted |= gap and bool(found.rows)
                block, captions, gap = _begin(found, lines, at, captions), [], False
            elif found.rows[-1] < at - 1:
                found.remarks += at - found.rows[-1] - 1
            block.height += 1
            found.rows.append(at)
        elif COMMENT.match(line):
            # Where a comment named this picture, the next comment names the next.
            block = None if block and block.comment else block
        elif line and bare(line).strip("-=_ "):
            if block and block.name is None:
                raise _stray(lines, at)
            block, gap = None, True
            captions.append(at)
        else:
            block, gap = None, True
    if captions:
        raise _stray(lines, captions[0])
    if len(found.blocks) > 1 and found.blocks[1].name is not None:
        _name_first(found, lines)
    return found


def _begin(found: Outline, lines: list[str], at: int, captions: list[int]) -> Block:
    block = Block(at)
    if not found.blocks:
        sizes = [(line, size) for line in captions if (size := size_in(bare(lines[line])))]
        found.size_line = sizes[0] if sizes else None
        above = len(captions) - bool(sizes)
        # Anything further up is a title.
        captions = [line for line in captions if line == at - 1 and not size_in(bare(lines[line]))]
        found.titles = above - len(captions)
    if len(captions) > 1:
        raise _stray(lines, captions[0])
    if captions:
        block.name = _name(lines, captions[0])
    if at and lines[at - 1].startswith("#"):
        block.comment = lines[at - 1].lstrip("#").strip().removeprefix(NAME).strip(": ")
    found.blocks.append(block)
    return block


def _name_first(found: Outline, lines: list[str]) -> None:
    """Since the other pictures are named, what looked like a title or a size names the first."""
    first = found.blocks[0]
    above = [at for at in range(first.start) if bare(lines[at])]
    if above and first.name is None and len(size_in(lines[above[-1]])) < 2:
        first.name = _name(lines, above[-1])
        if found.size_line and found.size_line[0] == above[-1]:
            found.size_line = None
        else:
            found.titles = max(0, found.titles - 1)


def _name(lines: list[str], at: int) -> str:
    line = lines[at].strip()
    if not line.startswith(NAME):
        if not re.search(r"\w", line):
            raise _stray(lines, at)
        return line.rstrip(":,; \t")
    name = line.removeprefix(NAME).strip()
    try:
        return str(json.loads(name)) if name.startswith('"') else name
    except ValueError:
        raise LineError(at, "the name's quotes do not match; correct or remove them") from None


def _stray(lines: list[str], at: int) -> LineError:
    return LineError(
        at,
        f"{quoted(lines[at].strip())} is neither a full row nor the name of a picture; "
        "correct it, or put '# ' before it",
    )


def check_size(size_line: tuple[int, list[int]], count: int, rows: int, cols: int) -> None:
    """A size line that disagrees with the reading means a cut file, or a wrong reading."""
    at, size = size_line
    bits = rows * cols
    readings = [count, rows, cols], [rows, cols], [count, bits], [count], [bits]
    if sorted(size) not in map(sorted, readings):
        raise LineError(
            at,
            f"the size line does not match the {counted(count, 'pattern')} of {rows}x{cols} below "
            "it; correct it, or give --shape",
        )
