"""The app as a user meets it, without a terminal: keys go in and the screen's text comes out."""

from nnfl_tui.session.session import Session
from nnfl_tui.ui.frame import to_text
from nnfl_tui.ui.ink import Ink
from nnfl_tui.ui.shell import Shell


class User:
    def __init__(self, *works, size=(80, 24), ink=None, patient=True):
        self.shell = Shell(Session(*works), ink or Ink(), patient)
        self.shell.size, self.shell.host = size, self
        self.now, self.clipboard, self.has_left = 0.0, None, False
        self.shell.clock = lambda: self.now
        self.shell.tiles()

    def copy_to_clipboard(self, text):
        self.clipboard = text

    def leave(self):
        self.has_left = True

    def press(self, keys):
        """Keys between spaces; `n*3` repeats one."""
        for word in keys.split():
            name, _, times = word.partition("*")
            for _ in range(int(times or 1)):
                self.shell.front.press(name)
                self.shell.tiles()
        return self

    def type(self, text):
        for character in text:
            self.shell.front.press(character.replace(" ", "space"))
        return self

    def answer(self, key, text):
        """Open a dialog, type, and accept."""
        return self.press(key).type(text).press("enter")

    def paste(self, text):
        self.shell.front.paste(text)
        self.shell.tiles()
        return self

    def focus(self, name):
        self.answer("ctrl+p", f"go to the {name} pane").shell.tiles()
        assert self.bench.screen.focus.name == name
        return self

    def set(self, **values):
        self.press("s")
        for setting in self.bench.dialog.settings:
            self.type(str(values.pop(setting.name, ""))).press("down")
        assert not values
        return self.press("enter")

    def wait(self, seconds):
        """Let the app's own clock run on, waking it whenever it asks."""
        end = self.now + seconds
        while (pause := self.shell.tick()) is not None and self.now + pause <= end:
            self.now += pause + 1e-9
            if self.has_left:
                break
        self.now = end
        return self

    @property
    def bench(self):
        return self.shell.bench

    @property
    def desk(self):
        return self.bench.session.desk

    @property
    def work(self):
        return self.desk.work

    @property
    def text(self):
        return to_text(self.shell)

    @property
    def words(self):
        """The screen with every run of white space as one space, so that wrapping is no matter."""
        return " ".join(self.text.split())
