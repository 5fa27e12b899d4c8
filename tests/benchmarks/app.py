"""The app on the book's example, beside a bare Textual app."""

from collections.abc import Iterator

from tests.benchmarks.keys import FLOOR, SIZE, first_frame_ms, floor_ms, lag_ms, slowest
from tests.benchmarks.timing import Row
from tests.terminal.pty_app import NNFL, PtyApp, nnfl

PEER = "bare Textual"
# A job, the keys that prepare for it, the keys that are timed, and its goals: a ratio, and bytes.
KEYS = (
    ("Move", "", "right left", 2.6, 400),
    ("Toggle", "", "space", 6, 2500),
    ("Step", "n", "n b", 8, None),
    ("Next pane", "", "tab", 20, None),
    ("Another screen", "escape", "2 3 1", 20, None),
    ("Open a prompt", "", "= escape", 35, 50_000),
    ("Open a menu", "", "e escape", 35, 50_000),
    ("Open the settings", "", "s escape", 35, 50_000),
    ("Open the palette", "", ": escape", 60, None),
)


def measure() -> Iterator[Row]:
    """Ratios are our time over the bare app's."""
    starts = [(start_ms(NNFL, " quit "), start_ms(FLOOR, "READY")) for _ in range(15)]
    ours, theirs = map(min, zip(*starts))
    yield Row("First frame", ours, PEER, theirs, ratio=ours / theirs, goal="1.9x")

    floor = floor_ms()
    with nnfl(size=SIZE) as app:
        for job, setup, keys, goal, most in KEYS:
            app.send(*setup.split()).settle()
            paint = slowest(app, keys, 11, quiet=0.1)
            yield Row(job, paint.ms, PEER, floor, ratio=paint.ms / floor, goal=f"{goal}x")
            yield Row(f"{job}: sent", paint.size, unit="bytes", goal=f"{most:,}" if most else "")
        yield Row("Sent in 3 idle seconds", app.settle().read(3), unit="bytes", goal="0")
        for key in ("tab", "z", "?"):
            yield Row(f"Lag at 1 Mbit/s after holding {key}", lag_ms(app, key), goal="1,000 ms")
        app.send("escape", "escape", ":")
        yield Row("The same, down in the palette", lag_ms(app, "down"), goal="1,000 ms")
        yield Row("Peak memory, after some 80 dialogs", app.peak_mib, unit="MiB")
    with nnfl(size=SIZE) as app:
        app.send("a2a3a").wait_for("F2").wait_for("step ").settle()
        yield Row(
            "Peak memory, having run the first three networks", app.peak_mib, unit="MiB", goal="70"
        )


def start_ms(command: tuple[str, ...], last_words: str) -> float:
    with PtyApp(*command, size=SIZE) as app:
        return first_frame_ms(app, last_words)
