"""A backup is one ZIP: a manifest with the secret key, a file of JSON lines for each table, and the stored files."""

import json
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import NamedTemporaryFile
from typing import cast
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from django.apps import apps
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from pydantic import BaseModel

from accounts.models import User
from common.outages import check_room
from common.refusal import Refusal
from common.storage import stored_names
from insuregraph.home import save_secret_key
from insuregraph.operations import tables
from policies.models import Edition

FORMAT = 1
_MANIFEST = "manifest.json"
_FILES = "files/"


class Table(BaseModel):
    rows: int
    last_id: int


class Manifest(BaseModel):
    format: int
    created_at: str
    secret_key: str
    migrations: list[tuple[str, str]]  # the last of each app
    tables: dict[str, Table]


@dataclass(frozen=True, slots=True)
class Summary:
    rows: int
    files: int
    missing: tuple[str, ...] = ()  # files that rows name and storage lacks

    def __str__(self) -> str:
        return f"행 {self.rows:,}개, 파일 {self.files:,}개"


def back_up(path: Path) -> Summary:
    """While in service. The file appears under its name only when it is whole, and only its owner can read it."""
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.") as partial:
        with ZipFile(partial, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            summary = _write(archive)
        partial.flush()
        os.fsync(partial.fileno())
        Path(partial.name).rename(path)
        Path(partial.name).touch()  # for the block to remove
    return summary


def _write(archive: ZipFile) -> Summary:
    # Before the rows and again after, for a file that is deleted or added between the two moments.
    copied = _write_files(archive, set())
    with tables.snapshot():
        manifest = Manifest(
            format=FORMAT,
            created_at=timezone.now().isoformat(),
            secret_key=settings.SECRET_KEY,
            migrations=MigrationLoader(connection).graph.leaf_nodes(),
            tables={model._meta.db_table: _write_table(archive, model) for model in tables.stored_models(apps)},
        )
        wanted = {name for _model, _pk, name in tables.referenced_files(apps)}
    copied |= _write_files(archive, copied)
    archive.writestr(_MANIFEST, manifest.model_dump_json(indent=1))
    return Summary(_rows_in(manifest), len(copied), tuple(sorted(wanted - copied)))


def _write_table(archive: ZipFile, model: tables.Model) -> Table:
    rows = 0
    with archive.open(_member(model), "w", force_zip64=True) as stream:
        for line in tables.dump_rows(model):
            stream.write(f"{line}\n".encode())
            rows += 1
    return Table(rows=rows, last_id=tables.last_id(model))


def _write_files(archive: ZipFile, done: set[str]) -> set[str]:
    """Uncompressed, as PDFs and photos are compressed already."""
    copied = set()
    for name in stored_names():
        if name in done:
            continue
        try:
            source = default_storage.open(name)
        except FileNotFoundError:
            continue
        with source, archive.open(ZipInfo(_FILES + name), "w", force_zip64=True) as target:
            shutil.copyfileobj(source, target)
        copied.add(name)
    return copied


def restore(path: Path, *, replace: bool) -> Summary:
    """The schema is built as it was at the backup, filled, and then migrated to this release's."""
    with _opened(path) as (archive, manifest):
        _check_target(manifest, replace)
        files = [member for member in archive.infolist() if member.filename.startswith(_FILES) and not member.is_dir()]
        if not settings.S3_URL:
            check_room(settings.HOME, sum(member.file_size for member in files))
        with connection.constraint_checks_disabled(), transaction.atomic():
            _load_tables(archive, manifest)
            for member in files:
                _load_file(archive, member)
    if manifest.secret_key != settings.SECRET_KEY:
        save_secret_key(settings.HOME, manifest.secret_key)
        settings.SECRET_KEY = manifest.secret_key
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    return Summary(_rows_in(manifest), len(files))


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Read through once before anything is changed."""
    damaged = Refusal("backup_damaged", f"{path}은(는) InsureGraph 백업이 아니거나 손상되었습니다.")
    with path.open("rb") as stream:
        try:
            archive = ZipFile(stream)
            written = json.loads(archive.read(_MANIFEST))
            if written["format"] > FORMAT:
                raise _too_new()
            manifest = Manifest.model_validate(written)
            broken = archive.testzip()
        except (BadZipFile, EOFError, KeyError, RuntimeError, TypeError, ValueError, zlib.error) as error:
            raise damaged from error
        names = set(archive.namelist())
        astray = any(".." in PurePosixPath(name).parts or "//" in name for name in names)
        if broken or astray or any(f"tables/{table}.jsonl" not in names for table in manifest.tables):
            raise damaged
        yield archive, manifest


def _too_new() -> Refusal:
    return Refusal("backup_too_new", "더 새로운 버전에서 만든 백업입니다. InsureGraph를 먼저 업그레이드하세요.")


def _check_target(manifest: Manifest, replace: bool) -> None:
    if not set(manifest.migrations) <= MigrationLoader(None).graph.nodes.keys():
        raise _too_new()
    if os.environ.get("INSUREGRAPH_SECRET_KEY", "").strip() and manifest.secret_key != settings.SECRET_KEY:
        raise Refusal(
            "other_key",
            "INSUREGRAPH_SECRET_KEY가 백업의 비밀 키와 다릅니다. 백업 안 manifest.json의 secret_key 값으로 지정하세요.",
        )
    present = connection.introspection.table_names()
    if not replace and any(model._meta.db_table in present and model.objects.exists() for model in (User, Edition)):
        raise Refusal("not_empty", "이미 사용자나 약관이 있습니다. 모두 지우고 복원하려면 --replace를 붙이세요.")


def _load_tables(archive: ZipFile, manifest: Manifest) -> None:
    ours = {model._meta.db_table for model in tables.stored_models(apps)} | manifest.tables.keys()
    cache = cast(dict[str, str], settings.CACHES["default"])["LOCATION"]
    tables.drop_tables([*ours, "django_migrations", cache])
    state = MigrationExecutor(connection).migrate(manifest.migrations)
    models = [model for model in tables.stored_models(state.apps) if model._meta.db_table in manifest.tables]
    tables.defer_foreign_keys()
    for model in models:
        table = model._meta.db_table
        try:
            with archive.open(_member(model)) as lines:
                tables.load_rows(model, lines)
        except (DataError, IntegrityError) as error:
            cause = str(error).splitlines()[0]
            raise Refusal("row_refused", f"{table} 표의 행을 넣지 못해 복원을 취소했습니다: {cause}") from error
        tables.set_last_id(model, manifest.tables[table].last_id)
    connection.check_constraints()


def _load_file(archive: ZipFile, member: ZipInfo) -> None:
    name = member.filename.removeprefix(_FILES)
    default_storage.delete(name)
    with archive.open(member) as stream:
        content = File(stream, name)
        content.size = member.file_size
        default_storage.save(name, content)


def _member(model: tables.Model) -> str:
    return f"tables/{model._meta.db_table}.jsonl"


def _rows_in(manifest: Manifest) -> int:
    return sum(table.rows for table in manifest.tables.values())
