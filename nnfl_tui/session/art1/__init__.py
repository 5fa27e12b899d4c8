"""ART1's work, its runs and its examples."""
