"""Files into either of the Perceptron's documents."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nnfl_tui import files
from nnfl_tui.files.saved import Record
from nnfl_tui.files.source import Source
from nnfl_tui.model import random_data
from nnfl_tui.model.errors import InputError
from nnfl_tui.model.exact import as_reals
from nnfl_tui.model.rows import Rows
from nnfl_tui.networks.perceptron.training import TrainingDocument
from nnfl_tui.networks.perceptron.vectors import VectorsDocument
from nnfl_tui.session.document import Document, for_any_size, name_of
from nnfl_tui.session.samples import Samples
from nnfl_tui.session.wording import counted

ROLES = (
    "training data",
    "test data",
    "the book's weights",
    "the book's inputs",
    "samples to predict",
)


def load(document: Document, role: str, sources: Sequence[Source], **reading: Any) -> Document:
    if role == "training data":
        return training_data(document, sources, **reading)
    if role in ("test data", "samples to predict"):
        return later_data(document, sources, role == "test data", **reading)
    # One of the book's two files; the other half stays, fitted to it.
    blank, part = VectorsDocument.of(*np.zeros((2, 1, 1))), role.rpartition(" ")[2]
    start = document if isinstance(document, VectorsDocument) else blank
    matrix, names = files.read_named_matrix(sources[0], start.columns, **reading)
    title = f"{part}: {counted(len(matrix), 'row')} of {matrix.shape[1]}"
    new = {part: Rows(as_reals(matrix, "the value"))}
    return start.resized(*matrix.shape).replaced(title=title, columns=names, **new)


def training_data(
    document: Document, sources: Sequence[Source], **reading: Any
) -> TrainingDocument:
    table = files.read_table(*sources, **reading)
    samples = Samples.from_file(table)
    return TrainingDocument(
        source=name_of(sources),
        title=table.summary,
        settings=_inherited(document),
        columns=tuple(table.columns),
        samples=samples,
        outputs=table.outputs,
        roles=table.roles,
        shape=table.shape,
        query=samples[0].data if table.shape else b"",
    )


def _inherited(document: Document) -> Record:
    return for_any_size(document.own_settings if isinstance(document, TrainingDocument) else {})


def random_samples(
    document: Document, rng: np.random.Generator, **options: Any
) -> TrainingDocument:
    points, labels = random_data.samples(rng, **options)
    kind = (
        "in clouds"
        if options["clouds"]
        else f"labelled {'at random' if options['labelling'] == 'random' else 'by a line'}"
    )
    return TrainingDocument(
        title=f"{len(points):,} random samples, {kind}",
        settings=_inherited(document),
        columns=tuple(f"x{n + 1}" for n in range(points.shape[1])),
        samples=Samples.from_arrays(points, labels.tolist()),
    )


def later_data(
    document: Document, sources: Sequence[Source], labelled: bool, **reading: Any
) -> TrainingDocument:
    """Test samples, or samples to predict. A test file with no labels is the second kind."""
    if not isinstance(document, TrainingDocument):
        raise InputError("load the training data first")
    read = files.read_table if labelled else files.read_samples
    table = read(*sources, like=document.like, **reading)
    field, word = ("tests", "test") if table.labels else ("unlabelled", "predict")
    change = document.replaced if getattr(document, field) else document.edited
    title = document.title_with(f"{word}: {table.summary}")
    # A file of test samples takes the place of any that were split off.
    settings = {**document.settings, "split": 0.0} if table.labels else document.settings
    return change(title=title, settings=settings, **{field: Samples.from_file(table)})


def with_typed(document: TrainingDocument, text: str) -> TrainingDocument:
    """With one more sample to predict."""
    table = files.read_samples(files.Pasted(text, "the sample"), like=document.like, header="no")
    new = Samples.from_file(table)
    return document.edited(unlabelled=document.unlabelled + new if document.unlabelled else new)


def book_files(weights: Source, inputs: Source, **reading: Any) -> VectorsDocument:
    """Row k of one file goes with row k of the other."""
    left, names = files.read_named_matrix(weights, **reading)
    right, _ = files.read_named_matrix(inputs, names, **reading)
    if left.shape[1] != right.shape[1]:
        raise InputError(
            f"{weights} has {left.shape[1]} weights a row but {inputs} has {right.shape[1]} "
            "inputs; give one weight for each input"
        )
    count = min(len(left), len(right))
    title = f"{counted(count, 'vector')} of {counted(left.shape[1], 'input')}"
    if len(left) != len(right):
        title += f" ({len(left)} rows of weights, {len(right)} of inputs)"
    return replace(VectorsDocument.of(left[:count], right[:count]), title=title, columns=names)
