"""The Hopfield network, the Perceptron and ART1, one step at a time."""
