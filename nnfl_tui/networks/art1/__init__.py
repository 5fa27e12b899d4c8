"""ART1: inputs sorted into categories as they come."""
