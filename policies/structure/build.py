"""An edition's files to its clause tree."""

from collections.abc import Mapping, Sequence

from policies.reading.pages import Reading
from policies.structure.directory import Directory
from policies.structure.incorporation import find_incorporations
from policies.structure.references import find_references
from policies.structure.sections import read_sections
from policies.structure.template import Template
from policies.structure.tree import Section, Tree

VERSION = 4  # raise it when the same pages would give a different tree


def build_tree(
    readings: Sequence[Reading],
    template: Template | None = None,
    *,
    divided: Mapping[str, Sequence[Section]] | None = None,
) -> Tree:
    """`divided` holds, by file name, the sections of files that were read on their own with this template."""
    template = template or Template()
    used_ids: set[str] = set()
    sections: list[Section] = []
    for reading in readings:
        known = (divided or {}).get(reading.name)
        if known and all(section.file == reading.name and section.id not in used_ids for section in known):
            used_ids.update(section.id for section in known)
            sections += known
        else:
            sections += read_sections(reading, template, used_ids)
    directory = Directory(sections)
    return Tree(tuple(sections), find_references(directory, template), find_incorporations(directory))
