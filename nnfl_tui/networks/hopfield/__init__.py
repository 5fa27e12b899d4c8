"""The Hopfield network: patterns stored in weights, and recalled from a probe."""
