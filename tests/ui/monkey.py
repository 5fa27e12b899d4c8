"""Seeded random keys, pastes, clicks and resizes. Run as a module for a longer session."""

import random
import sys

from nnfl_tui.session.registry import NETWORKS, examples
from nnfl_tui.ui import keys
from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.text import printable, width_of
from tests.ui.user import User

ANSWERS = [
    *[
        "",
        "0",
        "1",
        "-1",
        "2",
        "3",
        "0.5",
        "2/3",
        "1e-9",
        "1e49",
        "1e99",
        "1e-200",
        "nan",
        "1010",
        "1,2",
    ],
    *["3x3", "8x6", "1x20", "5x1", "1x1", "A B", "ab1", "0 1 2 3", "a[/x]", "漢字", "\x1b[2J"],
]
PASTES = ["#.#\n.#.\n#.#", "1 0 1 0", "1,2,a\n3,4,b\n", "0 1\n1 0", "\x00\x1b[1m", "1.5 -2", ""]
SIZES = [(80, 24)] * 4 + [(140, 45), (200, 60), (120, 40), (81, 50), (60, 18), (30, 9), (3, 2)]
INKS = [Ink(), Ink(), Ink(16), Ink(0, ascii=True), Ink(light=True)]
# These leave the work, or take seconds.
AVOIDED = {"q", "ctrl+c", "d", "ctrl+r", "x", "o", "ctrl+o", "ctrl+p", ":", "ctrl+s", "ctrl+w", "E"}


def every_example():
    return [work for network in NETWORKS for work in examples(network)]


def play(work, seed, moves):
    """Check every frame; return the works at the start, and after undoing everything."""
    rng = random.Random(seed)
    user = User(work, ink=rng.choice(INKS))
    desks = list(map(user.bench.session.desk_of, NETWORKS))
    starts = [desk.work for desk in desks]
    for _ in range(moves):
        _move(user, rng)
        assert "cannot be drawn" not in user.words
        for box, lines in user.shell.tiles():
            assert {width_of(line) for line in lines[: box.height]} <= {box.width} or box.width < 2
            assert all(text == printable(text) for line in lines for text, _ in line)
            for line in lines:
                for _, ink in line:
                    user.shell.ink.style(ink)
    for desk in desks:
        while desk.undo():
            pass
    return starts, [desk.work for desk in desks]


def _move(user, rng):
    front, chance = user.shell.front, rng.random()
    if chance < 0.03:
        user.shell.size = rng.choice([*SIZES, (rng.randint(1, 220), rng.randint(1, 70))])
    elif chance < 0.05:
        front.paste(rng.choice(PASTES))
    elif chance < 0.10:
        front.click(*map(rng.randrange, user.shell.size))
    elif chance < 0.11:
        front.wheel(*map(rng.randrange, user.shell.size), rng.choice([-1, 1]))
    elif chance < 0.13:
        user.now += 1
        front.tick(user.now)
    elif user.bench.dialog and chance < 0.4:
        user.type(rng.choice(ANSWERS))
    elif user.bench.dialog:
        front.press(rng.choice(["enter"] * 4 + ["down", "down", "up", "right", "left", "escape"]))
    elif chance < 0.3:
        front.press(rng.choice(["tab", "tab", "n", "n", "v"]))
    else:
        target = rng.choice([*user.bench.targets[:2] * 12, *user.bench.targets[2:]])
        bound = [name for action in keys.actions(target) for group in action.keys for name in group]
        front.press(rng.choice([name for name in bound if name not in AVOIDED] or ["tab"]))


if __name__ == "__main__":
    for seed in range(*map(int, sys.argv[1:])):
        for work in every_example():
            print(seed, work.title, flush=True)
            starts, undone = play(work, f"{seed} {work.title}", 500)
            assert undone == starts
