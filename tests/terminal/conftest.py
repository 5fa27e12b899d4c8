import sys

# These tests rely on Linux's pseudo-terminals and on /proc.
collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]
