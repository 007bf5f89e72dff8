"""A PDF page's glyphs, gathered into runs by where they are printed, whatever order the file draws them in."""

import ctypes
import math
import re
from collections.abc import Sequence

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from policies.reading import native
from policies.reading.shapes import Shapes
from policies.reading.sheets import Rule, Run, Sheet
from policies.reading.turning import Boxes, Turning, upright_turns

Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]

_WIDE_GAP = 1.1  # in line heights, as are the next two
_SPACE = 0.17
_SAME_LINE = 0.4
_MOST_RUNS_COMPARED = 2500
_LINE_END_HYPHEN = 2  # PDFium's code for it
_BLANKS = [
    0xA0,
    0xAD,
    0x3000,
    0x3164,
    0xFEFF,
    0xFFFE,
    0xFFFF,
    *range(0x7F, 0xA0),
    *range(0x2000, 0x2010),
    0x2028,
    0x2029,
]
_IS_BLANK = np.zeros(0x10001, bool)
_IS_BLANK[[*range(0x21), *_BLANKS]] = True
_BOLD = re.compile(rb"(?i:bold|black|heavy)|[a-z\-_ ]E?B$")


def read_sheet(page: pypdfium2.PdfPage) -> tuple[Sheet, int]:
    """The page's geometry, and how many of its glyphs stand for no character."""
    text_page = page.get_textpage()
    try:
        return _read(page, text_page.raw)
    finally:
        text_page.close()


def _read(page: pypdfium2.PdfPage, text_page: native.Handle) -> tuple[Sheet, int]:
    codes = native.glyph_codes(text_page)
    _join_surrogates(codes)
    blank = _IS_BLANK[np.minimum(codes, 0x10000)] | (codes > 0x10FFFF)
    for index in np.flatnonzero(codes == _LINE_END_HYPHEN).tolist():
        if pdfium.FPDFText_IsHyphen(text_page, index):
            codes[index], blank[index] = ord("-"), False
    unmapped = int((blank & (codes < 0x20) & (codes != 0x0A) & (codes != 0x0D)).sum())
    written = blank & (codes != 0x0A) & (codes != 0x0D)
    spaces = np.flatnonzero(written)
    written[spaces] = ~native.are_generated(text_page, spaces.tolist())
    spaced = np.append(written[1:], False)
    source = np.flatnonzero(~blank)
    boxes = native.glyph_boxes(text_page, source.tolist())

    shown = page.get_rotation() // 90
    turning = Turning(page.get_bbox(), upright_turns(boxes, shown))
    width, height = turning.size
    shapes = Shapes(page.raw, turning)
    sheet = Sheet(max(width, 1), max(height, 1), [], shapes.drawing, turns=(turning.turns - shown) % 4)
    boxes = turning.apply(boxes)
    visible = (boxes[:, 2] > 0) & (boxes[:, 0] < width) & (boxes[:, 3] > 0) & (boxes[:, 1] < height)
    visible &= boxes[:, 3] - boxes[:, 1] > 0.05
    source, boxes = source[visible], boxes[visible]
    if len(source):
        order = _printed_order(boxes, codes[source])
        source, boxes = source[order], boxes[order]
        sheet.runs = _runs(text_page, source, boxes, codes[source], spaced[source], shapes)
    return sheet, unmapped


def _join_surrogates(codes: NDArray[np.uint32]) -> None:
    halves = np.flatnonzero((codes >= 0xD800) & (codes < 0xE000)).tolist()
    for index in halves:
        high, low = int(codes[index]), int(codes[min(index + 1, len(codes) - 1)])
        if 0xD800 <= high < 0xDC00 <= low < 0xE000:
            codes[index], codes[index + 1] = 0x10000 + ((high - 0xD800) << 10) + low - 0xDC00, 0x0D
        elif high >= 0xD800:
            codes[index] = 0


def _breaks(boxes: Boxes) -> Flags:
    """Between each glyph and the next: does a new run start?"""
    left, top, right, bottom = boxes.T
    height = np.maximum((bottom - top)[1:], (bottom - top)[:-1])
    return (
        (np.abs(np.diff(top + bottom)) > 2 * _SAME_LINE * height)
        | (left[1:] - right[:-1] > _WIDE_GAP * height)
        | (np.diff(left + right) < -0.6 * height)
    )


def _extents(boxes: Boxes, firsts: Indexes) -> Boxes:
    return np.hstack([np.minimum.reduceat(boxes[:, :2], firsts), np.maximum.reduceat(boxes[:, 2:], firsts)])


def _printed_order(boxes: Boxes, codes: NDArray[np.uint32]) -> Indexes:
    """Glyphs left to right wherever runs overlap (digits drawn after their line), without overprinted copies."""
    starts = np.append(True, _breaks(boxes))
    firsts = np.flatnonzero(starts)
    order = np.arange(len(boxes))
    if len(firsts) <= _MOST_RUNS_COMPARED:
        left, top, right, bottom = _extents(boxes, firsts).T
        middle, height = (top + bottom) / 2, bottom - top
        level = np.abs(middle[:, None] - middle) < _SAME_LINE * np.minimum(height[:, None], height)
        near = left[:, None] < right + 0.5 * height
        pairs = np.argwhere(np.triu(level & near & near.T, 1)).tolist()
        if pairs:
            group = _groups(len(firsts), pairs)[np.cumsum(starts) - 1]
            mixed = np.isin(group, group[firsts[[first for first, _ in pairs]]])
            order = np.lexsort((np.where(mixed, boxes[:, 0] + _anchor(boxes), order), group))
    boxes, codes = boxes[order], codes[order]
    width, height = (boxes[:, 2:] - boxes[:, :2]).T
    keep = np.ones(len(order), bool)
    for back in (1, 2):
        keep[back:] &= ~(
            (codes[back:] == codes[:-back])
            & (np.abs(boxes[back:, 0] - boxes[:-back, 0]) < 0.3 * width[back:])
            & (np.abs(boxes[back:, 1] - boxes[:-back, 1]) < 0.3 * height[back:])
        )
    return order[keep]


def _anchor(boxes: Boxes) -> NDArray[np.float64]:
    """How far into its box a glyph surely has ink: quotation marks are often set in half of a full-width box."""
    return np.minimum(boxes[:, 2] - boxes[:, 0], 0.5 * (boxes[:, 3] - boxes[:, 1])) / 2


def _groups(count: int, pairs: list[list[int]]) -> Indexes:
    leader = list(range(count))

    def find(index: int) -> int:
        while leader[index] != index:
            leader[index] = index = leader[leader[index]]
        return index

    for first, second in pairs:
        low, high = sorted((find(first), find(second)))
        leader[high] = low
    return np.array([find(index) for index in range(count)])


def _ruled_off(boxes: Boxes, verticals: Sequence[Rule]) -> Flags:
    """Between each glyph and the next: does a ruling stand there?"""
    x, y = (boxes[:, 0] + boxes[:, 2]) / 2, (boxes[1:, 1] + boxes[1:, 3]) / 2
    at, start, end = np.array(verticals).T[:, :, None]
    return np.any((x[:-1] < at) & (at <= x[1:]) & (start < y) & (y < end), axis=0)


def _runs(
    text_page: native.Handle, source: Indexes, boxes: Boxes, codes: NDArray[np.uint32], spaced: Flags, shapes: Shapes
) -> list[Run]:
    breaks = _breaks(boxes)
    if 0 < len(shapes.drawing.verticals) <= _MOST_RUNS_COMPARED:
        breaks |= _ruled_off(boxes, shapes.drawing.verticals)
    firsts = np.flatnonzero(np.append(True, breaks))
    lasts = np.append(firsts[1:], len(boxes)) - 1

    spaces = _spaces(boxes, codes, breaks, spaced[:-1], np.diff(source), shapes.blanks)
    after = np.append(np.where(breaks, 0x0A, np.where(spaces, 0x20, 0)), 0)
    woven = np.stack([codes, after], axis=1).ravel()
    texts = woven[woven != 0].astype("<u4").tobytes().decode("utf-32-le").split("\n")

    extents = _extents(boxes, firsts)
    trailing = spaced[lasts] | _blank_follows(extents, shapes.blanks)
    styles = _styles(text_page, source[(firsts + lasts) // 2].tolist())
    return [
        Run(text, left, top, right, bottom, size if 0.4 < size / (bottom - top) < 2 else bottom - top, bold, space)
        for text, (left, top, right, bottom), (size, bold), space in zip(
            texts, extents.tolist(), styles, trailing.tolist(), strict=True
        )
    ]


def _spaces(
    boxes: Boxes, codes: NDArray[np.uint32], breaks: Flags, written: Flags, steps: Indexes, blanks: Boxes
) -> Flags:
    """A gap is a space when the file says so, or when it is wider than those around it: justified lines spread."""
    gaps = (boxes[1:, 0] - boxes[:-1, 2]) / (boxes[1:, 3] - boxes[1:, 1])
    within = np.where(breaks, 9, gaps)
    padded = np.pad(within, 2, constant_values=9)
    usual = np.minimum.reduce([padded[:-4], padded[1:-3], padded[3:-1], padded[4:]])
    # A few wide gaps in a row lie between words of one letter; a whole run of them is one word spread out.
    usual = np.where(usual > 0.35, 0, np.maximum(usual, 0))
    firsts = np.flatnonzero(np.append(True, breaks))
    lengths = np.diff(firsts, append=len(boxes))
    narrowest = np.where(lengths >= 4, np.minimum.reduceat(np.append(within, 9), firsts), 0)
    wide = gaps > np.maximum(usual, np.repeat(narrowest, lengths)[:-1]) + _SPACE
    # Word pads figures with a quarter of a letter on each side, which is less than its space.
    hangul, digit = (codes >= 0xAC00) & (codes <= 0xD7A3), (codes >= 0x30) & (codes <= 0x39)
    between_words = gaps[wide & hangul[:-1] & hangul[1:] & ~breaks]
    if len(between_words) >= 10:
        by_figure = digit[:-1] & hangul[1:] | hangul[:-1] & digit[1:]
        doubtful = np.flatnonzero(wide & by_figure & (gaps < min(0.8 * np.median(between_words), 0.33)))
        wide[doubtful] = _blank_follows(boxes[doubtful], blanks)
    return written & ((steps == 2) | (gaps > 0.1)) | wide


def _blank_follows(extents: Boxes, blanks: Boxes) -> Flags:
    x, y = blanks[:_MOST_RUNS_COMPARED, :2].T[:, :, None]
    return np.any((np.abs(x - extents[:, 2] - 1) < 3) & (extents[:, 1] < y) & (y < extents[:, 3]), axis=0)


def _styles(text_page: native.Handle, glyphs: list[int]) -> list[tuple[float, bool]]:
    matrix, name = (ctypes.c_float * 6)(), ctypes.create_string_buffer(128)
    room = ctypes.c_ulong(len(name))
    styles = []
    for glyph in glyphs:
        native.glyph_matrix(text_page, glyph, matrix)
        size = native.glyph_font_size(text_page, glyph) * math.hypot(matrix[2], matrix[3])
        bold = bool(native.glyph_font(text_page, glyph, name, room, None) and _BOLD.search(name.value))
        outlined = native.render_mode(native.glyph_object(text_page, glyph)) == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
        styles.append((round(size, 1), bold or outlined))
    return styles
