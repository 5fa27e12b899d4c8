"""What the Perceptron's two kinds of work share: the files that either can turn into."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nnfl_tui.session.work import Work

if TYPE_CHECKING:
    from nnfl_tui.files.source import Source


@dataclass(frozen=True, kw_only=True)
class PerceptronWork(Work):
    NETWORK = "perceptron"
    ROLES = ("training data", "test data", "the book's weights", "the book's inputs")

    def loaded(self, role: str, sources: Sequence[Source], **reading: Any) -> Work:
        from nnfl_tui.session.perceptron.lesson import Lesson
        from nnfl_tui.session.perceptron.vectors import Vectors

        if role.endswith("data"):
            return Lesson.read(self, role == "test data", sources, reading)
        return Vectors.read(self, role.rpartition(" ")[2], sources[0], reading)
