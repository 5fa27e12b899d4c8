"""The app on the book's example, beside a bare Textual app."""

from collections.abc import Iterator

from tests.benchmarks.keys import FLOOR, SIZE, first_frame_ms, floor_ms, lag_ms, press, slowest
from tests.benchmarks.timing import Row
from tests.terminal.pty_app import NNFL, PtyApp, nnfl

PEER = "bare Textual"


def measure() -> Iterator[Row]:
    """Ratios are our time over the bare app's."""
    starts = [(start_ms(NNFL, " quit "), start_ms(FLOOR, "READY")) for _ in range(15)]
    ours, theirs = map(min, zip(*starts))
    yield Row("First frame", ours, PEER, theirs, ratio=ours / theirs, goal="1.8x")

    floor = floor_ms()
    with nnfl(size=SIZE) as app:
        move, toggle = slowest(app, "right left", 11), slowest(app, "space", 21)
        press(app, "n")
        step = slowest(app, "n b", 11)
        for job, paint, goal in (("Move", move, 2.6), ("Toggle", toggle, 6), ("Step", step, 6)):
            yield Row(job, paint.ms, PEER, floor, ratio=paint.ms / floor, goal=f"{goal}x")
        yield Row("Sent for a move", move.size, unit="bytes", goal="400")
        yield Row("Sent for a toggle", toggle.size, unit="bytes", goal="2,500")
        yield Row("Sent for a step", step.size, unit="bytes")
        yield Row("Sent in 3 idle seconds", app.settle().read(3), unit="bytes", goal="0")
        yield Row("Lag at 1 Mbit/s after holding tab", lag_ms(app, "tab"), goal="1,000 ms")
        app.send("2a3a").wait_for("F2").wait_for("step ")
        yield Row("Peak memory, having run all three networks", app.peak_mib, unit="MiB", goal="70")


def start_ms(command: tuple[str, ...], last_words: str) -> float:
    with PtyApp(*command, size=SIZE) as app:
        return first_frame_ms(app, last_words)
