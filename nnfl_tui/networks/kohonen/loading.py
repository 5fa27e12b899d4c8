"""Files into a map's document. The samples need no labels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from nnfl_tui import files
from nnfl_tui.files.source import Source
from nnfl_tui.networks.kohonen.document import KohonenDocument
from nnfl_tui.session.document import Document
from nnfl_tui.session.tables.loading import from_table

ROLES = ("training data",)


def load(
    document: Document, role: str, sources: Sequence[Source], **reading: Any
) -> KohonenDocument:
    table = files.read_table(*sources, **reading, real=True, unlabelled=True)
    return from_table(KohonenDocument, document, table, sources)
