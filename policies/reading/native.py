"""PDFium calls that are made once for each glyph or shape.

A policy has a million glyphs, so these skip ctypes' argument checks and write straight into arrays.
Callers hold `documents.PDFIUM`.
"""

import ctypes
from collections import deque
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from policies.reading.turning import Boxes

Handle = Any  # a ctypes pointer to something of PDFium's


class _Pointer(ctypes.c_void_p):
    """ctypes turns a plain `c_void_p` result into an int, which it would pass back as 32 bits."""


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Callable[..., Any]:
    bare = type(function)(ctypes.cast(function, ctypes.c_void_p).value)
    bare.argtypes, bare.restype = None, result
    return bare


_unicode = _unchecked(pdfium.FPDFText_GetUnicode, ctypes.c_uint)
_generated = _unchecked(pdfium.FPDFText_IsGenerated)
_loose_box = _unchecked(pdfium.FPDFText_GetLooseCharBox)
_page_object = _unchecked(pdfium.FPDFPage_GetObject, _Pointer)
_form_object = _unchecked(pdfium.FPDFFormObj_GetObject, _Pointer)
_object_type = _unchecked(pdfium.FPDFPageObj_GetType)
_bounds = _unchecked(pdfium.FPDFPageObj_GetBounds)
count_form_objects = _unchecked(pdfium.FPDFFormObj_CountObjects)
count_segments = _unchecked(pdfium.FPDFPath_CountSegments)
get_segment = _unchecked(pdfium.FPDFPath_GetPathSegment, _Pointer)
segment_point = _unchecked(pdfium.FPDFPathSegment_GetPoint)
segment_type = _unchecked(pdfium.FPDFPathSegment_GetType)
draw_mode = _unchecked(pdfium.FPDFPath_GetDrawMode)
fill_colour = _unchecked(pdfium.FPDFPageObj_GetFillColor)
object_matrix = _unchecked(pdfium.FPDFPageObj_GetMatrix)
glyph_font_size = _unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
glyph_matrix = _unchecked(pdfium.FPDFText_GetMatrix)
glyph_font = _unchecked(pdfium.FPDFText_GetFontInfo)
glyph_object = _unchecked(pdfium.FPDFText_GetTextObject, _Pointer)
render_mode = _unchecked(pdfium.FPDFTextObj_GetTextRenderMode)

_BATCH = 2048
_BUFFER = (ctypes.c_float * (4 * _BATCH))()
_SLOTS = [[ctypes.byref(_BUFFER, 16 * row + 4 * side) for row in range(_BATCH)] for side in range(4)]


def _collect(items: Sequence[Any], calls: Callable[[Sequence[Any]], Any]) -> Boxes:
    view = np.ctypeslib.as_array(_BUFFER).reshape(-1, 4)
    boxes = np.empty((len(items), 4))
    for start in range(0, len(items), _BATCH):
        batch = items[start : start + _BATCH]
        view[: len(batch)] = 0
        deque(calls(batch), maxlen=0)
        boxes[start : start + len(batch)] = view[: len(batch)]
    return np.nan_to_num(boxes, copy=False, posinf=0, neginf=0)


def glyph_codes(text_page: Handle) -> NDArray[np.uint32]:
    count = max(0, pdfium.FPDFText_CountChars(text_page))
    return np.fromiter(map(_unicode, repeat(text_page), range(count)), np.uint32, count)


def are_generated(text_page: Handle, indexes: Sequence[int]) -> NDArray[np.bool_]:
    """Which of these spaces are PDFium's guesses rather than the file's."""
    return np.fromiter(map(_generated, repeat(text_page), indexes), np.int32, len(indexes)) == 1


def glyph_boxes(text_page: Handle, indexes: Sequence[int]) -> Boxes:
    return _collect(indexes, lambda batch: map(_loose_box, repeat(text_page), batch, _SLOTS[0]))


def page_objects(page: Handle) -> list[Handle]:
    return list(map(_page_object, repeat(page), range(pdfium.FPDFPage_CountObjects(page))))


def form_objects(form: Handle) -> list[Handle]:
    return [_form_object(form, ctypes.c_ulong(index)) for index in range(count_form_objects(form))]


def object_types(objects: Sequence[Handle]) -> NDArray[np.int32]:
    return np.fromiter(map(_object_type, objects), np.int32, len(objects))


def object_bounds(objects: Sequence[Handle]) -> Boxes:
    return _collect(objects, lambda batch: map(_bounds, batch, *_SLOTS))
