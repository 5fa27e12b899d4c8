"""The three networks, in numpy alone."""
