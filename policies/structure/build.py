"""An edition's files to its clause tree."""

from collections.abc import Sequence

from policies.reading.pages import Reading
from policies.structure.directory import Directory
from policies.structure.incorporation import find_incorporations
from policies.structure.references import find_references
from policies.structure.sections import read_sections
from policies.structure.template import Template
from policies.structure.tree import Tree

VERSION = 1  # raise it when the same pages would give a different tree


def build_tree(readings: Sequence[Reading], template: Template | None = None) -> Tree:
    template = template or Template()
    used_ids: set[str] = set()
    sections = tuple(section for reading in readings for section in read_sections(reading, template, used_ids))
    directory = Directory(sections)
    return Tree(sections, find_references(directory, template), find_incorporations(directory))
