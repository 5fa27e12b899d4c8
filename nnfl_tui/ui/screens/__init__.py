"""One screen for each kind of work, on a base that never names a network."""
