"""The Perceptron has two kinds of document: the book's fixed vectors, and samples to train on."""

from nnfl_tui.networks.perceptron.training import TrainingDocument
from nnfl_tui.networks.perceptron.vectors import VectorsDocument

KINDS = (VectorsDocument, TrainingDocument)
