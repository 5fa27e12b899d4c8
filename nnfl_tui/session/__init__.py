"""The one owner of state: each screen's work, its undo history, its run and the step in it."""
