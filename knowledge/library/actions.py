"""Adding to the library. Pages, admin, API and commands all come through here."""

import hashlib
import uuid
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.files import File
from django.db import IntegrityError, transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from common.refusal import Refusal
from knowledge.library import arxiv
from knowledge.library.models import LONGEST_ABSTRACT, Passage, Reference
from knowledge.library.query import searched
from knowledge.library.text import pack, read_passages
from knowledge.library.vectors import queue_embedding
from policies.ingestion import sandbox

MOST_BYTES = 30 * 1024 * 1024
ADDITIONS_PER_HOUR = 60
_READING_SECONDS = 60


def upload_reference(user: User | None, file: "File[Any]", details: dict[str, Any]) -> Reference:
    """`details` are fields of `Reference`."""
    _check_rate(user)
    if file.size > MOST_BYTES:
        message = _("파일 크기가 참고 자료의 한도인 {limit}MB를 넘습니다.")
        raise Refusal("file_too_large", message.format(limit=MOST_BYTES >> 20))
    name, content = Path(file.name or ""), b"".join(file.chunks())
    origin = f"sha256:{hashlib.sha256(content).hexdigest()}"
    if known := _known(user, origin):
        raise Refusal("reference_exists", _("이미 있는 자료입니다: {title}").format(title=known.title))
    with TemporaryDirectory() as folder:
        (path := Path(folder, "reference")).write_bytes(content)
        body = sandbox.run(read_passages, path, name.name, seconds=_READING_SECONDS)
    reference = Reference(**details, origin=origin)
    reference.title = reference.title or Truncator(name.stem or body[0][1]).chars(200)
    suffix = name.suffix.lower() if name.suffix.lower() in (".pdf", ".hwpx") else ".txt"
    try:
        reference.file.save(f"{uuid.uuid4().hex}{suffix}", file, save=False)
    except Exception as error:  # each storage backend has errors of its own
        raise Refusal("storage_failed", _("저장소에 쓰지 못했습니다. 잠시 뒤에 다시 올려 주세요.")) from error
    kept, added = add_reference(user, reference, body)
    if not added:
        reference.file.delete(save=False)
    return kept


def import_from_arxiv(user: User | None, wanted: str, limit: int = 10) -> list[tuple[Reference, bool]]:
    """Each paper, and whether it is new. Only the metadata is taken: arXiv's PDFs may not be served again."""
    _check_rate(user)
    entries = arxiv.fetch(wanted, limit)
    if not entries:
        raise Refusal("arxiv_empty", _("arXiv에서 찾지 못했습니다. 번호나 영어 검색어를 확인해 주세요."))
    references = (
        Reference(
            title=Truncator(entry.title).chars(500),
            authors=Truncator(entry.authors).chars(1000),
            published_on=entry.published_on,
            url=f"https://arxiv.org/abs/{entry.id}",
            subject=entry.subject[:100],
            abstract=entry.abstract[:LONGEST_ABSTRACT],
            origin=f"arxiv:{entry.id}",
        )
        for entry in entries
    )
    return [add_reference(user, reference) for reference in references]


def add_reference(
    user: User | None, reference: Reference, body: Sequence[tuple[int, str]] = ()
) -> tuple[Reference, bool]:
    """Shared when an expert or a command adds it, and otherwise the agency's. One already in view is kept instead."""
    if known := _known(user, reference.origin):
        return known, False
    reference.added_by, reference.agency = user, None if user is None or user.is_expert else user.agency
    try:
        with transaction.atomic():
            reference.save()
            index(reference, body)
    except IntegrityError:
        return Reference.objects.get(origin=reference.origin, agency=reference.agency), False
    return reference, True


@transaction.atomic
def index(reference: Reference, body: Sequence[tuple[int | None, str]] | None = None) -> None:
    """Without `body`, keeps the one that it has: for when its title or abstract was edited."""
    if body is None:
        body = list(reference.passages.exclude(page=None).values_list("page", "text"))
    heading = searched(f"{reference.title} {reference.authors}")
    texts = [*((None, each) for each in pack(reference.abstract)), *body] or [(None, reference.title)]
    reference.passages.all().delete()
    Passage.objects.bulk_create(
        Passage(reference=reference, page=page, text=text, searched=f"{heading} {searched(text)}")
        for page, text in texts
    )
    queue_embedding()


def _known(user: User | None, origin: str) -> Reference | None:
    return Reference.objects.visible_to(user).filter(origin=origin).first()


def _check_rate(user: User | None) -> None:
    if user is not None:
        throttle.limit(f"library:{user.pk}", ADDITIONS_PER_HOUR, 3600)
