"""Invented policies, in non-life and life insurers' styles, read without a graph server."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from knowledge.extraction.compile import extract_rules
from knowledge.memory_reader import MemoryReader
from knowledge.reader import EditionInfo
from policies.reading.files import read_file
from policies.structure.build import build_tree

GENERAL_TEXT = Path(__file__).with_name("general.txt").read_text("utf-8")
LIFE_TEXT = Path(__file__).with_name("life.txt").read_text("utf-8")
RIDERS_TEXT = Path(__file__).with_name("riders.txt").read_text("utf-8")
GENERAL = EditionInfo(1, "가람화재", "무배당 별빛 건강보험", "2025-01", "별빛")
LIFE = EditionInfo(2, "누리생명", "무배당 달빛 암보험", "2010-01", "달빛")


@cache
def reader_of(text, edition=GENERAL):
    with TemporaryDirectory() as folder:
        path = Path(folder, f"fictional-{edition.id}.txt")
        path.write_text(text, "utf-8")
        tree = build_tree([read_file(path)])
    return MemoryReader(edition, tree, extract_rules(tree))


def general():
    return reader_of(GENERAL_TEXT)


def life():
    return reader_of(LIFE_TEXT, LIFE)


def riders():
    return reader_of(RIDERS_TEXT)


def coverage_named(reader, name):
    return next(each for each in reader.coverages([section.id for section in reader.sections()]) if each.name == name)
