"""The smallest Textual app that answers a key, which start-up and latency are compared with."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Floor(App[None]):
    CSS = "Static { width: 20; height: 1 }"
    presses = 0

    def compose(self) -> ComposeResult:
        yield Static("READY 0")

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(Static).update(f"READY {self.presses}", layout=False)


if __name__ == "__main__":
    Floor().run()
