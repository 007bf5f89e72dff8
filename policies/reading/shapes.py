"""What a PDF page draws besides text: rulings, shaded panels and figures."""

import ctypes
from itertools import pairwise

import numpy as np
import pypdfium2.raw as pdfium

from policies.reading import native
from policies.reading.sheets import Drawing, Rect, Rule
from policies.reading.turning import Boxes, Turning

THIN = 4.2  # points; the bounds of a stroked line include twice its width
_DEEPEST_FORM = 8
_MOST_SEGMENTS = 2000
_IDENTITY = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
Matrix = tuple[float, ...]


class Shapes:
    """Walks a page's objects once."""

    def __init__(self, page: native.Handle, turning: Turning) -> None:
        self.drawing = Drawing()
        self.blanks: Boxes = np.empty((0, 4))  # lone spaces, which PDFium leaves out of the text
        self._turning = turning
        self._strokes: list[tuple[float, float, float, float]] = []
        self._thin: list[Boxes] = []
        self._walk(native.page_objects(page), _IDENTITY, depth=0)
        if self._strokes:
            self._thin.append(turning.apply(np.array(self._strokes)))
        if self._thin:
            thin = np.concatenate(self._thin)
            width, height = thin[:, 2] - thin[:, 0], thin[:, 3] - thin[:, 1]
            self.drawing.horizontals = fuse(thin[(height <= THIN) & (width >= height)])
            self.drawing.verticals = fuse(thin[(width <= THIN) & (height >= width)][:, [1, 0, 3, 2]])

    def _walk(self, objects: list[native.Handle], matrix: Matrix, depth: int) -> None:
        if not objects:
            return
        kinds = native.object_types(objects)
        boxes = self._turning.apply(_moved(native.object_bounds(objects), matrix))
        width, height = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
        thin = np.minimum(width, height) <= THIN
        paths, images = kinds == pdfium.FPDF_PAGEOBJ_PATH, kinds == pdfium.FPDF_PAGEOBJ_IMAGE
        self.blanks = np.concatenate([self.blanks, boxes[(kinds == pdfium.FPDF_PAGEOBJ_TEXT) & (height < 0.05)]])
        self._thin.append(boxes[(paths | images) & thin])
        large = ~thin & (np.maximum(width, height) > 14)
        self.drawing.figures += map(Rect._make, boxes[images & large].tolist())
        for index in np.flatnonzero(paths & large).tolist():
            self._path(objects[index], Rect._make(boxes[index].tolist()), matrix)
        if depth < _DEEPEST_FORM:
            for index in np.flatnonzero(kinds == pdfium.FPDF_PAGEOBJ_FORM).tolist():
                self._walk(native.form_objects(objects[index]), _within(objects[index], matrix), depth + 1)

    def _path(self, path: native.Handle, rect: Rect, matrix: Matrix) -> None:
        filled, stroked = ctypes.c_int(), ctypes.c_int()
        native.draw_mode(path, ctypes.byref(filled), ctypes.byref(stroked))
        count = native.count_segments(path)
        shaded = bool(filled.value) and not _is_white(path)
        if not (shaded or stroked.value):
            return
        if not stroked.value and count in (4, 5):
            self.drawing.panels.append(rect)
            return
        sides, bent = _sides(path, count, _within(path, matrix)) if count <= _MOST_SEGMENTS else ([], True)
        if not bent and stroked.value:
            self._strokes += sides
        elif rect.width > 120 and rect.height > 18 and len(sides) >= 3:
            self.drawing.panels.append(rect)
        else:
            self.drawing.figures.append(rect)


def _is_white(path: native.Handle) -> bool:
    colour = (ctypes.c_uint * 4)()
    known = native.fill_colour(path, *[ctypes.byref(colour, 4 * index) for index in range(4)])
    return bool(known) and (min(colour[:3]) >= 252 or colour[3] == 0)


def _sides(path: native.Handle, count: int, matrix: Matrix) -> tuple[list[tuple[float, float, float, float]], bool]:
    """A path's upright and level segments, and whether it has any other."""
    a, b, c, d, e, f = matrix
    x, y = ctypes.c_float(), ctypes.c_float()
    into = ctypes.byref(x), ctypes.byref(y)
    points = []
    for index in range(count):
        segment = native.get_segment(path, index)
        native.segment_point(segment, *into)
        points.append((a * x.value + c * y.value + e, b * x.value + d * y.value + f, native.segment_type(segment)))
    sides, bent = [], False
    for (x0, y0, _), (x1, y1, kind) in pairwise(points):
        if kind == pdfium.FPDF_SEGMENT_LINETO and min(abs(x1 - x0), abs(y1 - y0)) < 1:
            sides.append((x0, y0, x1, y1))
        elif kind != pdfium.FPDF_SEGMENT_MOVETO:
            bent = True
    return sides, bent


def _within(thing: native.Handle, outer: Matrix) -> Matrix:
    own = (ctypes.c_float * 6)(*_IDENTITY)
    native.object_matrix(thing, own)
    a, b, c, d, e, f = own
    p, q, r, s, t, u = outer
    return a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u


def _moved(boxes: Boxes, matrix: Matrix) -> Boxes:
    if matrix == _IDENTITY:
        return boxes
    return (boxes.reshape(-1, 2) @ np.reshape(matrix[:4], (2, 2)) + matrix[4:]).reshape(-1, 4)


def fuse(pieces: Boxes) -> list[Rule]:
    """Level strokes as whole rules: dashes, cell-by-cell borders and double lines each become one."""
    if not len(pieces):
        return []
    at = (pieces[:, 1] + pieces[:, 3]) / 2
    order = np.argsort(at)
    at, pieces = at[order], pieces[order]
    # Shifting each level far along the axis lets one running maximum serve them all.
    shift = np.concatenate([[0], np.cumsum(np.diff(at) > 1.6)]) * 1e6
    order = np.argsort(pieces[:, 0] + shift)
    at, start, end = at[order], pieces[order, 0], pieces[order, 2]
    firsts = np.flatnonzero(np.concatenate([[True], (start + shift)[1:] - np.maximum.accumulate(end + shift)[:-1] > 3]))
    levels = np.add.reduceat(at, firsts) / np.diff(firsts, append=len(at))
    rules = np.stack([levels, start[firsts], np.maximum.reduceat(end, firsts)], axis=1)
    return list(map(Rule._make, rules[rules[:, 2] - rules[:, 1] > 7].tolist()))
