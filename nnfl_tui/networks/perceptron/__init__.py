"""The Perceptron: the book's fixed weights, and learning from samples."""
