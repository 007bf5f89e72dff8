"""A long PDF and a short one of the same kind of pages."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import pypdfium2

SHORT, LONG = 150, 1500
_RUN = 15


def write_samples(sources: Sequence[Path], short: Path, long: Path) -> None:
    """The long one is the sources end to end. The short one is runs of pages spread evenly through it."""
    with pypdfium2.PdfDocument.new() as whole, pypdfium2.PdfDocument.new() as part:
        for path in cycle(sources):
            if len(whole) == LONG:
                break
            with pypdfium2.PdfDocument(path) as source:
                whole.import_pages(source, list(range(min(len(source), LONG - len(whole)))))
        whole.save(long)
        part.import_pages(whole, [page for page in range(LONG) if page % (_RUN * LONG // SHORT) < _RUN])
        part.save(short)
