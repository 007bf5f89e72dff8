"""Photos of one policy are one document, a page each. Its original is a ZIP that holds them unchanged."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

KIND = "photos"


def natural_order(name: str) -> list[str | int]:
    """사진2 comes before 사진10."""
    return [int(part) if at % 2 else part.casefold() for at, part in enumerate(re.split(r"([0-9]+)", name))]


def bind(photos: Sequence[Path], album: Path) -> None:
    """The same photos always give the same bytes, so that they are recognised when they come again."""
    with zipfile.ZipFile(album, "w") as archive:
        for number, photo in enumerate(photos, 1):
            data = photo.read_bytes()
            suffix = "png" if data.startswith(b"\x89PNG") else "jpg"
            archive.writestr(zipfile.ZipInfo(f"{number:04}.{suffix}"), data)


@contextmanager
def opened(album: Path, only: int | None = None) -> Iterator[list[Path]]:
    with zipfile.ZipFile(album) as archive, TemporaryDirectory() as folder:
        names = archive.namelist() if only is None else [archive.namelist()[only - 1]]
        yield [Path(archive.extract(name, folder)) for name in names]
