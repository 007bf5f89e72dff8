"""Stored files, for code that needs a path. The same calls serve a local folder and S3."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from common.outages import check_room

COPY_SECONDS = 12 * 60 * 60  # how long an unused local copy stays: longer than any job


class LocalStorage(FileSystemStorage):
    def _save(self, name: str, content: "File[Any]") -> str:
        check_room(settings.HOME, content.size)
        try:
            return super()._save(name, content)  # type: ignore[misc]
        except OSError:
            self.delete(name)
            raise


def store(source: Path, name: str) -> str:
    """Under exactly this name, in place of whatever a killed process left there."""
    default_storage.delete(name)
    with source.open("rb") as stream:
        return default_storage.save(name, File(stream))


def local_path(name: str) -> Path:
    """The file itself, or a copy fetched on first use. What is stored under `name` must never change."""
    if isinstance(default_storage, FileSystemStorage):
        return Path(default_storage.path(name))
    copy = _copies() / name.replace("/", "-")
    try:
        os.utime(copy)
    except FileNotFoundError:
        _copies().mkdir(parents=True, exist_ok=True)
        with default_storage.open(name) as source, NamedTemporaryFile(dir=_copies(), delete=False) as target:
            shutil.copyfileobj(source, target)
        Path(target.name).replace(copy)
    return copy


def drop_unused_copies() -> None:
    for copy in _copies().glob("*"):
        with suppress(FileNotFoundError):
            if time.time() - copy.stat().st_mtime > COPY_SECONDS:
                copy.unlink()


def _copies() -> Path:
    return settings.SCRATCH / "copies"


def listing(folder: str) -> tuple[list[str], list[str]]:
    """The full names of the folders and of the files in a folder, which need not exist."""
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return [], []
    prefix = f"{folder}/" if folder else ""
    return [prefix + name for name in sorted(folders)], [prefix + name for name in sorted(files)]


def stored_names(folder: str = "") -> Iterator[str]:
    folders, files = listing(folder)
    yield from files
    for inner in folders:
        yield from stored_names(inner)


def delete_folder(folder: str) -> None:
    folders, files = listing(folder)
    for inner in folders:
        delete_folder(inner)
    for name in [*files, folder]:
        default_storage.delete(name)
