"""Presenting demo scripts and recording them, each in a session of its own."""
