"""The screen and panes that the networks share that learn from a table."""
