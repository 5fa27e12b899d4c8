import sys

# These rely on Linux's pseudo-terminals, and cannot even be imported on Windows.
LINUX_ONLY = ["test_ending.py", "test_input.py", "test_output.py", "test_pipes.py"]
collect_ignore = [] if sys.platform == "linux" else LINUX_ONLY
