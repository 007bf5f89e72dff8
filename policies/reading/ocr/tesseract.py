"""Tesseract with its Korean model, run as a program."""

import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from policies.reading.ocr.engine import OcrEngine
from policies.reading.ocr.pictures import erase, find_rulings, straighten
from policies.reading.ocr.words import Word, sheet_of
from policies.reading.sheets import Sheet
from policies.refusal import Refusal

_TIMEOUT = 300  # seconds for one page
_WORD_LEVEL, _LINE_LEVEL = "5", "4"


def find_tesseract(search_path: str | None) -> "Tesseract | None":
    program = shutil.which("tesseract", path=search_path)
    return Tesseract(program) if program and _knows_korean(program) else None


@cache
def _knows_korean(program: str) -> bool:
    try:
        listing = subprocess.run([program, "--list-langs"], capture_output=True, timeout=30, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    return b"kor" in listing.stdout.split()


class Tesseract(OcrEngine):
    name = "tesseract"

    def __init__(self, program: str) -> None:
        self._program = program

    def read(self, picture: Image.Image, width: float) -> Sheet:
        picture = straighten(picture)
        rulings = find_rulings(picture)
        words = _words(self.answer(erase(picture, np.concatenate(rulings))))
        return sheet_of(words, rulings, picture.size, width)

    def recognise(self, picture: Image.Image) -> str:
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.pgm")
            picture.save(page)
            settings = [
                "preserve_interword_spaces=1",
                "tessedit_create_tsv=1",
                "tessedit_create_txt=1",
                "tessedit_do_invert=0",
            ]
            command = [self._program, str(page), str(page.with_suffix("")), "-l", "kor", "--psm", "6", "--dpi", "300"]
            command += [part for setting in settings for part in ("-c", setting)]
            try:
                # Its threads mostly wait for each other; one is as fast, and leaves a core for the web server.
                environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
                subprocess.run(command, capture_output=True, timeout=_TIMEOUT, check=True, env=environment)
                return "\f".join(page.with_suffix(suffix).read_text("utf-8") for suffix in (".tsv", ".txt"))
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
