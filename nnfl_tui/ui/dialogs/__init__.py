"""Panes that float over a screen and take every key until they close."""
