"""The one transaction that writes an edition's files, pages and clauses."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import PurePath

from django.core.files.storage import default_storage
from django.db import transaction

from common.storage import store
from policies.catalogue import UNKNOWN_INSURER, find_product
from policies.ingestion import albums
from policies.ingestion.parsing import Built, Spool
from policies.ingestion.planning import Part, audience
from policies.models import Document, DocumentName, Edition, Job, JobFile, Page
from policies.reading import VERSION as READING_VERSION
from policies.structure.build import VERSION as STRUCTURE_VERSION
from policies.structure.grouping import product_key
from policies.trees import save_tree

PARSER_VERSION = f"{READING_VERSION}.{STRUCTURE_VERSION}"
_ORIGINALS = "originals"
_UNLOCKED = "-unlocked"
_SUFFIXES = {"pdf": ".pdf", "text": ".txt", "hwpx": ".hwpx", albums.KIND: ".zip"}


@transaction.atomic
def save_edition(job: Job, edition: Edition | None, parts: Sequence[Part], built: Built) -> Edition:
    if edition is None:
        edition = Edition(shared=job.user is None, uploaded_by=job.user, agency=job.user.agency if job.user else None)
    else:
        edition.refresh_from_db()  # its names may have been corrected while the files were read
    if parts[0].document is None or parts[0].document.position:  # another file leads now
        _name_after(job, edition, parts)
    edition.analysed = False
    edition.complete = not built.quality.pages_unread
    edition.quality = asdict(built.quality)
    edition.template = built.template
    edition.save()
    for position, part in enumerate(parts):
        document = part.document or Document(edition=edition, name=part.name)
        document.position = position
        if part.file:
            _save_reading(document, part.file)
        else:
            document.save(update_fields=["position"])
    save_tree(edition, built.tree)
    return edition


def _name_after(job: Job, edition: Edition, parts: Sequence[Part]) -> None:
    main = parts[0].identity
    edition.name = (main.product or PurePath(parts[0].name).stem)[:300]
    edition.version = main.edition
    insurer = next((part.identity.insurer for part in parts if part.identity.insurer), "")
    if not insurer:  # some print only their logo, but another edition of the product may have named them
        namesakes = audience(job).filter(product__key=product_key(edition.name))
        insurers = set(namesakes.values_list("product__insurer__name", flat=True))
        insurer = insurers.pop() if len(insurers) == 1 else str(UNKNOWN_INSURER)
    edition.product = find_product(insurer, edition.name)


def _save_reading(document: Document, file: JobFile) -> None:
    spool = Spool.read(file.spool_path)
    is_new = document.pk is None
    if is_new:
        document.kind, document.sha256, document.size = file.kind, file.sha256, file.path.stat().st_size
        document.original = store(file.path, _kept_name(file))
        if unlocked := file.unlocked_path:
            document.unlocked = store(unlocked, _kept_name(file, _UNLOCKED))
    document.page_count = len(spool.pages)
    document.parser_version = PARSER_VERSION
    document.title, document.bookmarks, document.identity = spool.title, spool.bookmarks, asdict(spool.identity)
    document.save()
    document.pages.all().delete()
    Page.objects.bulk_create(Page(document_id=document.pk, **page._asdict()) for page in spool.pages)
    if is_new:
        remember_names(file, document)
    file.twins().update(state=JobFile.State.SAVED, document=document, page_count=document.page_count)


def _kept_name(file: JobFile, mark: str = "") -> str:
    """Named after the job, so that what a killed job left can be found, and no user's file name reaches the disk."""
    return f"{_ORIGINALS}/{file.job_id.hex}-{file.pk}{mark}{_SUFFIXES.get(file.kind, '')}"


def remove_strays(job: Job) -> None:
    """Originals that were copied for a transaction that never committed."""
    kept = set(
        Document.objects.filter(original__startswith=f"{_ORIGINALS}/{job.pk.hex}-").values_list("original", flat=True)
    )
    for file in job.files.all():
        if _kept_name(file) not in kept:
            default_storage.delete(_kept_name(file))
            default_storage.delete(_kept_name(file, _UNLOCKED))


def remember_names(file: JobFile, document: Document) -> None:
    """Written afresh, so that the file last brought in under a name is the one found by it."""
    names = sorted({name for pair in file.twins().values_list("name", "archive") for name in pair if name})
    document.names.filter(name__in=names).delete()
    DocumentName.objects.bulk_create(DocumentName(document=document, name=name) for name in names)
