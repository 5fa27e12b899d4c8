"""The Perceptron's two kinds of work, their runs and their examples."""
