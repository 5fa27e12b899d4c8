import sys

from nnfl_tui.cli import main

# An installer checks this, but `python -m nnfl_tui` in a clone has been through none.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"nnfl needs Python 3.11 or later, not {sys.version.split()[0]}; try: uv run nnfl")

main()
