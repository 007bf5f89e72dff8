"""Circled paragraph numbers, which Tesseract's Korean model does not know."""

import numpy as np
from numpy.typing import NDArray

from policies.reading.ocr.pictures import Mask
from policies.reading.ocr.strips import Piece

_SECTORS = 48


def ring_at_start(ink: Mask, piece: Piece) -> Piece | None:
    """The circle that the line begins with, if it has something inside it."""
    left, top, right, bottom = piece
    height = bottom - top
    head = ink[top:bottom, left : min(left + 2 * height, right)]
    filled = np.append(head.any(axis=0), [False] * 3)
    width = int(np.argmin(filled[:-2] | filled[1:-1] | filled[2:]))
    rows = np.flatnonzero(head[:, :width].any(axis=1))
    if not len(rows) or width < 0.7 * height or not 0.8 < width / (rows[-1] + 1 - rows[0]) < 1.2:
        return None
    glyph = head[rows[0] : rows[-1] + 1, :width]
    y, x = ((2 * np.argwhere(glyph) + 1) / glyph.shape - 1).T
    radius = np.hypot(x, y)
    rim = np.arctan2(y, x)[radius > 0.8]
    closed = len(np.unique((rim // (2 * np.pi / _SECTORS)).astype(int))) >= 0.8 * _SECTORS
    if closed and np.mean(radius > 1.1) < 0.01 and 0.1 < np.mean(radius < 0.7) < 0.6:
        return left, top + int(rows[0]), left + width, top + int(rows[-1]) + 1
    return None


def inside(ring: Piece, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The ring's digits alone."""
    left, top, right, bottom = ring
    y, x = np.linspace(-1, 1, bottom - top)[:, None], np.linspace(-1, 1, right - left)
    return np.where(np.hypot(x, y) < 0.76, pixels[top:bottom, left:right], 255).astype(np.uint8)
