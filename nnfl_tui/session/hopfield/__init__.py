"""Hopfield's work, its runs and its examples."""
