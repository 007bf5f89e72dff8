"""What runs inside the sandbox. Pages travel between calls in spool files, which also let a killed job resume."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path

import pypdfium2

from policies.ingestion import albums
from policies.packing import PackedPage, pack_page, unpack_page
from policies.reading.files import inspect_file, read_file
from policies.reading.formats import Format, format_of
from policies.reading.ocr.engines import engine_from_environment
from policies.reading.pages import Bookmark, Reading
from policies.reading.viewing import render_page
from policies.structure.build import build_tree
from policies.structure.identity import Identity, identify
from policies.structure.quality import Quality, assess
from policies.structure.sections import read_sections
from policies.structure.template import Template
from policies.structure.template_choice import choose_template
from policies.structure.tree import Section, Tree


@dataclass(frozen=True, slots=True)
class Spool:
    """A file's pages, in the form in which they are stored."""

    identity: Identity
    title: str
    bookmarks: list[tuple[str, int, int]]
    pages: list[PackedPage]

    def write(self, path: Path) -> None:
        partial = path.with_suffix(".partial")
        with partial.open("wb") as stream:
            pickle.dump(self.identity, stream)  # first, so that it can be read without the pages
            pickle.dump((self.title, self.bookmarks, self.pages), stream)
        partial.replace(path)

    @classmethod
    def read(cls, path: Path) -> "Spool":
        with path.open("rb") as stream:
            return cls(pickle.load(stream), *pickle.load(stream))


def spooled_identity(path: Path) -> Identity:
    with path.open("rb") as stream:
        identity: Identity = pickle.load(stream)
    return identity


@dataclass(frozen=True, slots=True)
class Built:
    tree: Tree
    quality: Quality
    template: str


def inspect(path: Path, name: str) -> tuple[str, int]:
    """The members of a ZIP are inspected one by one instead, so that one bad file does not refuse the rest."""
    if format_of(path, name) is Format.ZIP:
        return Format.ZIP.value, 0
    found = inspect_file(path, name=name)
    return str(found.format), found.pages


def unlock(path: Path, name: str, password: str, copy: Path) -> int:
    """Write a copy that needs no password, and return its number of pages."""
    pages = inspect_file(path, name=name, password=password).pages
    with pypdfium2.PdfDocument(path, password=password) as document:
        document.save(copy, flags=pypdfium2.raw.FPDF_REMOVE_SECURITY)
    return pages


def read_to_spool(
    path: Path,
    name: str,
    kind: str,
    spool: Path,
    environment: dict[str, str],
    templates: Sequence[Template],
    *,
    progress: Callable[[int, int], None],
) -> None:
    ocr = engine_from_environment(environment)
    if kind == albums.KIND:
        pages = []
        with albums.opened(path) as photos:
            for number, photo in enumerate(photos, 1):
                pages.append(replace(read_file(photo, name=photo.name, ocr=ocr).pages[0], number=number))
                progress(number, len(photos))
        reading = Reading(name, tuple(pages))
    else:
        reading = read_file(path, name=name, ocr=ocr, progress=progress)
    template = choose_template(reading, templates)
    sections = read_sections(reading, template or Template(), set())
    identity = identify(reading, template, sections=sections)
    _sections_path(spool).write_bytes(pickle.dumps((template, sections)))  # whole by the time the spool exists
    bookmarks = [astuple(bookmark) for bookmark in reading.bookmarks]
    Spool(identity, reading.title, bookmarks, [pack_page(page) for page in reading.pages]).write(spool)


def _sections_path(spool: Path) -> Path:
    return spool.with_name(f"{spool.name}.sections")


def _spooled_sections(spool: Path, template: Template | None) -> list[Section]:
    """The sections found when the file was read, unless another template governs it now."""
    path = _sections_path(spool)
    used, sections = pickle.loads(path.read_bytes()) if path.exists() else (None, [])
    return sections if used == template else []


def build_edition(spools: Sequence[tuple[str, Path]], templates: Sequence[Template]) -> Built:
    """`spools` are the edition's files by name, the main contract first."""
    readings = [_reading(name, Spool.read(path)) for name, path in spools]
    template = choose_template(readings[0], templates)
    tree = build_tree(readings, template, divided={name: _spooled_sections(path, template) for name, path in spools})
    return Built(tree, assess(readings, tree), template.name if template else "")


def _reading(name: str, spool: Spool) -> Reading:
    bookmarks = tuple(Bookmark(*bookmark) for bookmark in spool.bookmarks)
    return Reading(name, tuple(map(unpack_page, spool.pages)), bookmarks, spool.title)


def page_image(path: Path, kind: str, number: int, scale: float) -> bytes:
    if kind != albums.KIND:
        return render_page(path, number, scale=scale)
    with albums.opened(path, only=number) as photos:
        return render_page(photos[0], 1, scale=scale)
