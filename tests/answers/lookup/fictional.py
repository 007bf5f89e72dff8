"""An invented policy, and other editions of it made by replacing words."""

import tempfile
from functools import cache
from pathlib import Path

from knowledge.extraction.compile import extract_rules
from knowledge.memory_reader import MemoryReader
from knowledge.reader import EditionInfo
from policies.reading.files import read_file
from policies.structure.build import build_tree

PATH = Path(__file__).with_name("fictional_terms.txt")
FIRST = EditionInfo(1, "물푸레생명", "도담 건강보험", "2024-01")
SECOND = EditionInfo(2, "물푸레생명", "도담 건강보험", "2025-01")
RIVAL = EditionInfo(3, "자작나무생명", "한울 건강보험", "2024-01")


def terms(*replacements):
    text = PATH.read_text("utf-8")
    for old, new in replacements:
        assert old in text, old
        text = text.replace(old, new)
    return text


@cache
def reader(*replacements, edition=FIRST):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"약관{edition.id}.txt"
        path.write_text(terms(*replacements), "utf-8")
        tree = build_tree([read_file(path)])
    return MemoryReader(edition, tree, extract_rules(tree))
