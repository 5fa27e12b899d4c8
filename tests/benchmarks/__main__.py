"""Every benchmark as a Markdown table: ``python -m tests.benchmarks [PART...]``."""

import os
import sys
from contextlib import chdir
from importlib import import_module
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import HEADER

SCREENS, MODELS = ("app", "large", "tables", "stalls"), ("models", "backprop", "kohonen")
PARTS = (*SCREENS, *MODELS, "first_calls", "commands", "experiments")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"no part is named {unknown.pop()}; choose from {', '.join(PARTS)}")

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the nnfl command does; peers get the same
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would time the compiler
modules = {part: import_module(f"tests.benchmarks.{part}") for part in sys.argv[1:] or PARTS}
with TemporaryDirectory() as folder, chdir(folder):
    os.environ["XDG_STATE_HOME"] = folder
    for part, module in modules.items():
        print(f"\n## {part}\n\n{HEADER}")
        for row in module.measure():
            print(row, flush=True)
