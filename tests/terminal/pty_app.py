"""A program in a real pseudo-terminal, with its output emulated as a screen. Linux only."""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

NNFL = (sys.executable, "-m", "nnfl_tui")
PATIENCE = 60  # seconds; only a failure takes this long
KEYS = {
    "up": b"\x1b[A",
    "down": b"\x1b[B",
    "right": b"\x1b[C",
    "left": b"\x1b[D",
    "home": b"\x1b[H",
    "end": b"\x1b[F",
    "pageup": b"\x1b[5~",
    "pagedown": b"\x1b[6~",
    "enter": b"\r",
    "tab": b"\t",
    "escape": b"\x1b",
    "space": b" ",
}
# Inherited, these would describe some other terminal.
FOREIGN = ("COLORTERM", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "TMUX", "TERM_PROGRAM")
PRIVATE_MODE = re.compile(rb"\x1b\[\?(\d+)([hl])")
UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<=>][\d;]*[a-zA-Z]")


def encode(key):
    """What an xterm sends for a key's name. Other text, and bytes, are sent as they are."""
    if isinstance(key, bytes):
        return key
    if re.fullmatch(r"ctrl\+[a-z]", key):
        return bytes([ord(key[-1]) & 0x1F])
    return KEYS.get(key) or key.encode()


class PtyApp:
    """Output is time-stamped as it is read and emulated later, so timings leave out pyte's."""

    def __init__(self, *command, size=(80, 24), controlling=True, **environment):
        """A terminal that is not the controlling one sends no signals."""
        inherited = {name: value for name, value in os.environ.items() if name not in FOREIGN}
        self.raw = bytearray()
        self.last_output = 0.0
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._unemulated = b""
        self._terminal, child = os.openpty()
        self._path, self._ended = os.ttyname(child), False
        self.resize(*size)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=child,
            stdout=child,
            stderr=child,
            env={**inherited, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **environment},
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    # Acting

    def send(self, *keys):
        """Type the keys in one burst."""
        os.write(self._terminal, b"".join(map(encode, keys)))
        return self

    def paste(self, text):
        return self.send(b"\x1b[200~", text.encode(), b"\x1b[201~")

    def click(self, text):
        """Click where this text starts."""
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n"), 1) if text in row)
        x = row.index(text) + 1
        return self.send(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")

    def resize(self, columns, rows):
        self._emulate_all()
        self._screen.resize(rows, columns)
        fcntl.ioctl(self._terminal, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        return self

    def stall(self):
        """Take no more output, as when a link drops without a word."""
        child = os.open(self._path, os.O_RDWR | os.O_NOCTTY)
        termios.tcflow(child, termios.TCOOFF)
        os.close(child)

    def hang_up(self):
        """Close the terminal, as a closed window does."""
        if self._terminal is not None:
            os.close(self._terminal)
        self._terminal, self._ended = None, True

    # Waiting

    def read(self, timeout, most=65536):
        """Read one piece of output, if there is one within this long, and return its size."""
        if self._ended:
            time.sleep(min(timeout, 0.005))
            return 0
        if not select.select([self._terminal], [], [], timeout)[0]:
            return 0
        try:
            data = os.read(self._terminal, most)
        except OSError:  # the program's side is closed
            self._ended = True
            return 0
        self.last_output = time.perf_counter()
        self._unemulated += data
        self.raw += data
        return len(data)

    def settle(self, quiet=0.1):
        """Read until the output has paused for this long."""
        self.wait_until(lambda: not self.read(quiet), "a pause")
        return self

    def wait_until(self, condition, what="the condition"):
        deadline = time.perf_counter() + PATIENCE
        while not condition():
            assert time.perf_counter() < deadline, f"waited in vain for {what}:\n{self.text}"
            self.read(0.01)
        return self

    def wait_for(self, text):
        def shown():
            self._emulate_all()
            if text in self._render():
                return True
            assert not self._ended, f"ended without showing {text!r}:\n{self._render()}"
            return False

        return self.wait_until(shown, repr(text))

    def wait_exit(self):
        """The exit status, or minus the number of the signal that killed it."""
        self.wait_until(lambda: self._ended and self.process.poll() is not None, "the exit")
        return self.process.returncode

    # Looking

    @property
    def text(self):
        self._emulate_all()
        return self._render()

    def cell(self, text):
        """The character, colours and attributes where this text starts."""
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if text in row)
        return self._screen.buffer[y][row.index(text)]

    @property
    def peak_mib(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._terminal)[3] & termios.ECHO)

    def left_dirty(self):
        """The terminal's modes that are not as a shell expects them."""
        modes = {int(number): action == b"h" for number, action in PRIVATE_MODE.findall(self.raw)}
        checks = {
            "alternate screen": modes.get(1049),
            "mouse reporting": any(modes.get(number) for number in (1000, 1002, 1003)),
            "bracketed paste": modes.get(2004),
            "hidden cursor": not modes.get(25, True),
            "no line wrap": not modes.get(7, True),
            "no echo": not self.echoes,
        }
        return [name for name, dirty in checks.items() if dirty]

    def _emulate_all(self):
        data, self._unemulated = self._unemulated, b""
        self._stream.feed(UNKNOWN_TO_PYTE.sub(b"", data))

    def _render(self):
        screen = self._screen
        rows = (screen.buffer[y] for y in range(screen.lines))
        return "\n".join("".join([r[x].data for x in range(screen.columns)]).rstrip() for r in rows)


def nnfl(*arguments, **options):
    """The app, once it has drawn its first frame."""
    app = PtyApp(*NNFL, *arguments, **options)
    try:
        return app.wait_for("q quit")
    except BaseException:
        app.__exit__()
        raise
