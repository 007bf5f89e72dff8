"""Taking files in: each is copied, hashed and given a quick look, so that a hopeless one is refused at once."""

import hashlib
import shutil
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import IO

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from common.outages import check_room, raise_if_outage
from common.refusal import Refusal
from common.storage import delete_folder, store
from policies.ingestion import albums, parsing, sandbox
from policies.models import Job, JobFile
from policies.reading.archives import unpack
from policies.reading.formats import Format
from policies.reading.limits import check_pages, check_size

INSPECTION_SECONDS = 60
_LONGEST_NAME = 200


@dataclass(frozen=True, slots=True)
class Incoming:
    name: str
    size: int
    open: Callable[[], IO[bytes]]
    folder: str = ""  # photos from one folder are one document

    @classmethod
    def from_path(cls, path: Path) -> "Incoming":
        return cls(path.name, path.stat().st_size, lambda: path.open("rb"), str(path.parent))


def take_in(job: Job, incoming: Iterable[Incoming]) -> None:
    """Save a new job with its files. It waits for a password if one of them needs it."""
    job.folder.mkdir(parents=True)
    try:
        files: list[JobFile] = []
        photos = defaultdict(list)
        for each in incoming:
            for file in _stage(job, each):
                files.append(file)
                if file.kind == Format.IMAGE:
                    photos[each.folder, file.archive].append(file)
        for album in photos.values():
            _bind(job, album)
        if any(file.state == JobFile.State.LOCKED for file in files):
            job.state = Job.State.LOCKED
        for file in {file.sha256: file for file in files if not file.turned_away}.values():
            store(_staged(file), file.stored_name)
        with transaction.atomic():
            job.save()
            JobFile.objects.bulk_create(files)
    except BaseException:
        delete_folder(job.stored_folder)
        raise
    finally:
        shutil.rmtree(job.folder)


def _staged(file: JobFile) -> Path:
    return file.job.folder / file.sha256


def _stage(job: Job, incoming: Incoming, archive: str = "") -> list[JobFile]:
    file = JobFile(job=job, name=_clean_name(incoming.name), archive=archive)
    try:
        check_size(incoming.size)
        check_room(job.folder, 2 * incoming.size)  # staged, then stored
        file.sha256 = _copy(incoming, job.folder)
        file.kind, file.page_count = sandbox.run(parsing.inspect, _staged(file), file.name, seconds=INSPECTION_SECONDS)
        if file.kind == Format.ZIP:
            return _stage_members(file)
    except Refusal as refusal:
        _refuse(file, refusal)
        if refusal.code == "pdf_password":
            file.kind, file.state = Format.PDF, JobFile.State.LOCKED
    return [file]


def _stage_members(archive: JobFile) -> list[JobFile]:
    if archive.archive:
        raise Refusal("zip_nested", _("압축 파일 안의 압축 파일은 풀어서 올려 주세요."))
    members: list[JobFile] = []
    with TemporaryDirectory(dir=archive.job.folder) as folder:
        for path in sandbox.run(unpack, _staged(archive), Path(folder), seconds=INSPECTION_SECONDS):
            members += _stage(archive.job, Incoming.from_path(path), archive.name)
            check_pages(sum(member.page_count for member in members))
    return members


def _refuse(file: JobFile, refusal: Refusal) -> None:
    file.state, file.code, file.message = state_for(refusal), refusal.code, refusal.message


def state_for(refusal: Refusal) -> JobFile.State:
    ours = isinstance(refusal, sandbox.Failure) or refusal.code.startswith("ocr_")
    return JobFile.State.FAILED if ours else JobFile.State.REFUSED


def _clean_name(name: str) -> str:
    """macOS sends Hangul decomposed, and a name from an old archive may not be text at all."""
    path = PurePath("".join(filter(_is_text, unicodedata.normalize("NFC", name))) or "file")
    suffix = path.suffix[:10]
    return path.name if len(path.name) <= _LONGEST_NAME else path.stem[: _LONGEST_NAME - len(suffix)] + suffix


def _is_text(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cc", "Cs")


def _copy(incoming: Incoming, folder: Path) -> str:
    copy = folder / "arriving"
    try:
        with incoming.open() as source, copy.open("wb") as target:
            shutil.copyfileobj(source, target)
    except OSError as error:
        raise_if_outage(error)
        message = _("파일을 열거나 보관하지 못했습니다: {cause}").format(cause=error.strerror)
        raise sandbox.Failure("file_unreadable", message) from error
    return _name_by_hash(copy)


def _name_by_hash(path: Path) -> str:
    with path.open("rb") as stream:
        sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
    path.replace(path.with_name(sha256))
    return sha256


def _bind(job: Job, photos: list[JobFile]) -> None:
    """From here on the photos are names of one file. Those that share a name, as from a phone, keep their order."""
    photos = sorted(photos, key=lambda photo: albums.natural_order(photo.name))
    paths = list(dict.fromkeys(_staged(photo) for photo in photos))
    if len(paths) == 1:
        return
    try:
        check_size(sum(path.stat().st_size for path in paths), _("사진 전체의"))
        check_pages(len(paths))
    except Refusal as refusal:
        for photo in photos:
            _refuse(photo, refusal)
        return
    albums.bind(paths, job.folder / "album")
    sha256 = _name_by_hash(job.folder / "album")
    for photo in photos:
        photo.kind, photo.sha256, photo.page_count = albums.KIND, sha256, len(paths)


def unlock(file: JobFile, password: str) -> None:
    """Raises `Refusal` for a wrong password. The password reaches neither the disk nor the database."""
    with TemporaryDirectory(dir=settings.SCRATCH) as folder:
        copy = Path(folder, "unlocked")
        pages = sandbox.run(parsing.unlock, file.path, file.name, password, copy, seconds=INSPECTION_SECONDS)
        store(copy, file.unlocked_name)
    file.twins().update(state=JobFile.State.WAITING, page_count=pages, code="", message="")
