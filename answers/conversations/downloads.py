"""Handing saved files back. The caller has found them through `visible_to`."""

import logging
import shutil
import zipfile
from collections.abc import Iterable
from io import BytesIO
from typing import IO

from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.http import FileResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import User
from answers.conversations.models import SavedFile
from common.refusal import Refusal

logger = logging.getLogger(__name__)

MOST_ZIPPED = 1000


def file_response(user: User, saved: SavedFile) -> FileResponse:
    content = open_saved(saved)
    audit.record(user, "export", saved)
    kind = "plain" if saved.is_run_record else "markdown"
    return FileResponse(content, as_attachment=True, filename=saved.name, content_type=f"text/{kind}; charset=utf-8")


def zip_response(user: User, files: QuerySet[SavedFile]) -> FileResponse:
    listed, archive = list(files[: MOST_ZIPPED + 1]), BytesIO()
    if not listed:
        raise Refusal("nothing_saved", _("저장한 파일이 없습니다."))
    if len(listed) > MOST_ZIPPED:
        message = _("한 번에 {limit:,}개까지 묶을 수 있습니다. 대화별로 내려받아 주세요.")
        raise Refusal("too_many_files", message.format(limit=MOST_ZIPPED))
    write_zip(listed, archive)
    archive.seek(0)
    audit.record(user, "export", SavedFile())
    return FileResponse(archive, as_attachment=True, filename=f"insuregraph_{timezone.localtime():%Y%m%d_%H%M%S}.zip")


def write_zip(files: Iterable[SavedFile], target: IO[bytes]) -> None:
    """In the folders that storage has them in."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for saved in files:
            with open_saved(saved) as content, archive.open(str(saved.file).partition("/")[2], "w") as member:
                shutil.copyfileobj(content, member)


def open_saved(saved: SavedFile) -> IO[bytes]:
    try:
        return default_storage.open(str(saved.file))
    except Exception as error:  # each storage backend has errors of its own
        logger.exception("Saved file %s could not be read", saved.pk)
        raise Refusal(
            "storage_failed", _("저장소에서 파일을 읽지 못했습니다: {name}").format(name=saved.name)
        ) from error
