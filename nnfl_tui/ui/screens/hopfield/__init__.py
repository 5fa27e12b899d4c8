"""The Hopfield screen and its panes."""
