"""The Perceptron's screens: the book's form, and learning."""
