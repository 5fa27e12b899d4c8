"""What the app shares with its screens."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from nnfl_tui.session.session import Session
from nnfl_tui.ui.appearance import Appearance
from nnfl_tui.ui.jobs import Jobs
from nnfl_tui.ui.playback import Playback


@dataclass
class AppState:
    session: Session
    appearance: Appearance
    jobs: Jobs
    playback: Playback = field(default_factory=Playback)
    clock: Callable[[], float] = time.monotonic
    message: str = ""  # for the status lines, until the next key
    failed: bool = False  # the message is an error
    scripted: bool = False  # a demo has the keys
