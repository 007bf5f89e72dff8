"""Recognised words to a sheet, so that a scan is laid out just as a text layer is."""

from dataclasses import dataclass
from itertools import groupby
from statistics import median

import numpy as np
from numpy.typing import NDArray

from policies.reading.ocr.repairs import repair_words
from policies.reading.pages import Origin
from policies.reading.shapes import fuse
from policies.reading.sheets import Drawing, Run, Sheet

_WIDE_GAP = 1.6  # in line heights


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    left: float  # pixels
    top: float
    right: float
    bottom: float
    line: int
    spaced: bool  # a space comes before it


def sheet_of(
    words: list[Word], rulings: tuple[NDArray[np.float64], NDArray[np.float64]], pixels: tuple[int, int], width: float
) -> Sheet:
    scale = width / pixels[0]
    drawing = Drawing(fuse(rulings[0] * scale), fuse(rulings[1][:, [1, 0, 3, 2]] * scale))
    runs: list[Run] = []
    for _, group in groupby(words, key=lambda word: word.line):
        line = list(group)
        # Boxes of single words are unsteady, so all take their line's height.
        tall = [word for word in line if any(letter.isalnum() for letter in word.text)] or line
        top, bottom = median(word.top for word in tall) * scale, median(word.bottom for word in tall) * scale
        bottom = max(bottom, top + 4)
        walls = [rule.at for rule in drawing.verticals if rule.start < (top + bottom) / 2 < rule.end]
        run = None
        for word in line:
            left, right = word.left * scale, word.right * scale
            if (
                run is None
                or left - run.right > _WIDE_GAP * (bottom - top)
                or any(run.right - 3 < at < left + 3 for at in walls)
            ):
                run = Run(word.text, left, top, right, bottom, round(1.1 * (bottom - top), 1))
                runs.append(run)
            else:
                run.text += " " * word.spaced + word.text
                run.right = max(run.right, right)
    for run in runs:
        run.text = repair_words(run.text)
    return Sheet(width, pixels[1] * scale, runs, drawing, Origin.OCR)
