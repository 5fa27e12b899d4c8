"""The ART1 screen and its panes."""
