"""Cutting a page into its lines and stacking them one under another.

Tesseract reads straight across, and garbles cells and columns whose lines are not level with each other.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL import Image

from policies.reading.ocr.pictures import INK, Mask
from policies.reading.ocr.words import Word

Piece = tuple[int, int, int, int]  # left, top, right, bottom

# In pixels at 300 to the inch, where a line of print is about 40 high.
_PADDING = 18
_SHORTEST_LINE, _TALLEST_LINE = 22, 62
_GUTTER = 28
_TALLEST_PICTURE = 32_000  # Tesseract's limit


class Strip:
    def __init__(self, picture: Image.Image, pieces: list[Piece]) -> None:
        self.pieces, self._tops = pieces, []
        height = _PADDING
        for _, top, _, bottom in pieces:
            self._tops.append(height)
            height += bottom - top + 2 * _PADDING
        width = max((right - left for left, _, right, _ in pieces), default=0) + 2 * _PADDING
        self.picture = Image.new("L", (width, height), 255)
        for (left, top, right, bottom), at in zip(pieces, self._tops, strict=True):
            margin = (max(left - 2, 0), max(top - 2, 0), min(right + 2, picture.width), min(bottom + 2, picture.height))
            self.picture.paste(picture.crop(margin), (_PADDING - 2, at - 2))

    def _piece_of(self, word: Word) -> int:
        return max(bisect_right(self._tops, (word.top + word.bottom) / 2 + _PADDING) - 1, 0)

    def on_page(self, word: Word) -> Word:
        index = self._piece_of(word)
        left, top, right, bottom = self.pieces[index]
        across, down = left - _PADDING, top - self._tops[index]
        if bottom - top > _TALLEST_LINE:
            top, bottom = round(word.top + down), round(word.bottom + down)
        return replace(word, left=word.left + across, top=top, right=min(word.right + across, right), bottom=bottom)


def cut_lines(picture: Image.Image) -> list[Piece]:
    pieces = list(_cut(np.asarray(picture) < INK, 0, 0))
    if sum(bottom - top + 2 * _PADDING for _, top, _, bottom in pieces) > _TALLEST_PICTURE:
        pieces = [(0, 0, picture.width, picture.height)]
    return pieces


def _stretches(filled: Mask, gap: int) -> list[tuple[int, int]]:
    edges = np.flatnonzero(np.diff(filled, prepend=False, append=False)).reshape(-1, 2).tolist()
    stretches: list[tuple[int, int]] = []
    for start, end in edges:
        if stretches and start - stretches[-1][1] < gap:
            start = stretches.pop()[0]
        stretches.append((start, end))
    return stretches


def _bands(ink: Mask) -> list[tuple[int, int]]:
    """A lone syllable has white rows inside it too, so thin bands go back with their neighbour."""
    bands: list[tuple[int, int]] = []
    for top, bottom in _stretches(ink.sum(axis=1) > ink.shape[1] // 1000, 2):
        if bands and top - bands[-1][1] < 10 and min(bottom - top, bands[-1][1] - bands[-1][0]) < _SHORTEST_LINE:
            top = bands.pop()[0]
        bands.append((top, bottom))
    return bands


def _cut(ink: Mask, x: int, y: int) -> Iterator[Piece]:
    for top, bottom in _bands(ink):
        band = ink[top:bottom]
        tall = bottom - top > 0.8 * _TALLEST_LINE
        parts = _stretches(band.sum(axis=0) > (bottom - top) // 300, _GUTTER if tall else 3 * _GUTTER)
        for left, right in parts:
            if len(parts) > 1:
                yield from _cut(band[:, left:right], x + left, y + top)
            elif bottom - top >= _SHORTEST_LINE // 2 and right - left >= 5:
                yield x + left, y + top, x + right, y + bottom
