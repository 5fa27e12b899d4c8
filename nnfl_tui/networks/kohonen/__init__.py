"""The Kohonen map: neurons on a grid, which spread out over the samples."""
