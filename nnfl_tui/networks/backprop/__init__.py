"""Backpropagation: a layered network that learns by the chain rule."""
