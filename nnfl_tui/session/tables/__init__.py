"""What the networks share that learn from a table of samples."""
