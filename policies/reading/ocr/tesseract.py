"""Tesseract with its Korean model, run as a program."""

import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from common.refusal import Refusal
from policies.reading.marks import CIRCLED, UNNUMBERED
from policies.reading.ocr.engine import OcrEngine
from policies.reading.ocr.pictures import INK, erase, find_rulings, straighten
from policies.reading.ocr.repairs import may_hold_codes, repair_codes
from policies.reading.ocr.rings import inside, ring_at_start
from policies.reading.ocr.strips import Piece, Strip, cut_lines
from policies.reading.ocr.words import Word, sheet_of
from policies.reading.sheets import Run, Sheet

_PIXELS_PER_POINT = 300 / 72
_MARGIN = 14  # pixels
_TIMEOUT = 300  # seconds for one page
_WORD_LEVEL, _LINE_LEVEL = "5", "4"


def find_tesseract(search_path: str | None) -> "Tesseract | None":
    program = shutil.which("tesseract", path=search_path)
    return Tesseract(program) if program and "kor" in _languages(program) else None


@cache
def _languages(program: str) -> list[str]:
    try:
        listing = subprocess.run([program, "--list-langs"], capture_output=True, timeout=30, check=True)
    except (OSError, subprocess.SubprocessError):
        return []
    return listing.stdout.decode(errors="replace").split()


class Tesseract(OcrEngine):
    name = "tesseract"

    def __init__(self, program: str) -> None:
        self._program = program

    def read(self, picture: Image.Image, width: float) -> Sheet:
        if not 0.9 < (scale := _PIXELS_PER_POINT * width / picture.width) < 1.1 and picture.height * scale < 5000:
            picture = picture.resize((round(picture.width * scale), max(1, round(picture.height * scale))))
        picture = straighten(picture)
        rulings = find_rulings(picture)
        picture = erase(picture, np.concatenate(rulings))
        pieces = cut_lines(picture)
        ink = np.asarray(picture) < INK
        rings = {index: ring for index, piece in enumerate(pieces) if (ring := ring_at_start(ink, piece))}
        strip = Strip(erase(picture, np.array(list(rings.values()), float).reshape(-1, 4)), pieces)
        words = _words(self.remembered(strip.picture, self._korean)) if pieces else []
        sheet = sheet_of([strip.on_page(word) for word in words], rulings, picture.size, width)
        self._repair(sheet, picture, list(rings.values()))
        return sheet

    def _repair(self, sheet: Sheet, picture: Image.Image, rings: list[Piece]) -> None:
        """A second reading with the Latin model, of just the circled numbers and the lines that may hold codes."""
        scale = picture.width / sheet.width
        coded = [run for run in sheet.runs if may_hold_codes(run.text)]
        crops = [Image.fromarray(inside(ring, np.asarray(picture))) for ring in rings]
        crops += [
            picture.crop((run.left * scale - 9, run.top * scale - 3, run.right * scale + 9, run.bottom * scale + 3))
            for run in coded
        ]
        readings = self._read_latin(crops)
        for run, latin in zip(coded, readings[len(rings) :], strict=True):
            run.text = repair_codes(run.text, latin)
        for (left, top, right, bottom), digits in zip(rings, readings, strict=False):
            number = int(digits) if digits.isdecimal() else 0
            mark = CIRCLED[number - 1] if 1 <= number <= 20 else UNNUMBERED
            box = (left / scale, top / scale, right / scale, bottom / scale)
            sheet.runs.append(Run(mark, *box, size=box[3] - box[1], spaced=True))
        # What is left of an erased ruling comes out as a bar.
        sheet.runs = [run for run in sheet.runs if run.text.strip(" |_")]

    def _read_latin(self, crops: list[Image.Image]) -> list[str]:
        if not crops or "eng" not in _languages(self._program):
            return [""] * len(crops)
        height = max(crop.height for crop in crops) + 2 * _MARGIN
        stack = Image.new("L", (max(crop.width for crop in crops) + 2 * _MARGIN, height * len(crops)), 255)
        for index, crop in enumerate(crops):
            stack.paste(crop, (_MARGIN, index * height + _MARGIN))

        def latin(_: Image.Image) -> str:
            pages = [ImageOps.expand(crop, _MARGIN, 255) for crop in crops]
            return self._run(pages, ["-l", "eng", "--psm", "7"], ["txt"])

        readings = [reading.strip() for reading in self.remembered(stack, latin).split("\f")]
        return (readings + [""] * len(crops))[: len(crops)]

    def _korean(self, picture: Image.Image) -> str:
        # At the default line size, the final consonants of a line's syllables are taken for a line of their own.
        options = ["-l", "kor", "--psm", "6", "-c", "preserve_interword_spaces=1", "-c", "textord_min_linesize=2.5"]
        return self._run([picture], options, ["tsv", "txt"])

    def _run(self, pages: list[Image.Image], options: list[str], outputs: list[str]) -> str:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "pages.tif")
            pages[0].save(file, save_all=True, append_images=pages[1:])
            command = [self._program, str(file), str(file.with_suffix("")), "--dpi", "300", *options]
            for setting in ("tessedit_do_invert=0", *(f"tessedit_create_{output}=1" for output in outputs)):
                command += ["-c", setting]
            try:
                # Its threads mostly wait for each other; one leaves a core for the web server.
                environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
                subprocess.run(command, capture_output=True, timeout=_TIMEOUT, check=True, env=environment)
                return "\f".join(file.with_suffix(f".{output}").read_text("utf-8") for output in outputs)
            except (OSError, subprocess.SubprocessError) as error:
                raise Refusal("ocr_failed", "문자 인식(Tesseract)이 실패했습니다. 다시 시도해 주세요.") from error


def _words(answer: str) -> list[Word]:
    """Its table cuts Korean words into syllables; only its plain text has the spaces right."""
    table, _, text = answer.partition("\f")
    words, line, position = [], 0, 0
    for fields in (row.split("\t") for row in table.splitlines()[1:]):
        line += fields[0] == _LINE_LEVEL
        if fields[0] == _WORD_LEVEL and (word := fields[11].strip()):
            left, top, width, height = map(float, fields[6:10])
            found = text.find(word, position)
            words.append(Word(word, left, top, left + width, top + height, line, spaced=found != position))
            position = max(position, found + len(word))
    return words
