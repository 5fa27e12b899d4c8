"""The networks and their kinds of work. Each is imported on first use, to keep start-up short."""

from __future__ import annotations

from pkgutil import resolve_name

from nnfl_tui.session.work import Work

NETWORKS = {"hopfield": "Hopfield", "perceptron": "Perceptron", "art1": "ART1"}
KINDS = {
    "hopfield": "nnfl_tui.session.hopfield.work:HopfieldWork",
    "vectors": "nnfl_tui.session.perceptron.vectors:Vectors",
    "lesson": "nnfl_tui.session.perceptron.lesson:Lesson",
    "art1": "nnfl_tui.session.art1.work:ART1Work",
}


def work_class(kind: str) -> type[Work]:
    return resolve_name(KINDS[kind])


def book_example(network: str) -> Work:
    return resolve_name(f"nnfl_tui.session.{network}.examples:book")()


def examples(network: str) -> list[Work]:
    return resolve_name(f"nnfl_tui.session.{network}.examples:examples")()
