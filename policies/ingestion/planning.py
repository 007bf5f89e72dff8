"""Which of a job's files are known already, and which editions the others make or join."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePath

from django.utils.translation import gettext as _

from common.refusal import Refusal
from policies.ingestion.parsing import Spool, spooled_identity
from policies.ingestion.progress import READING
from policies.ingestion.reading import turn_away
from policies.main_contracts import edition_named_by
from policies.models import Document, Edition, Job, JobFile
from policies.models.catalogue import EditionQuerySet
from policies.packing import PackedPage
from policies.structure.grouping import group_files, product_key
from policies.structure.identity import Identity


@dataclass(frozen=True, slots=True)
class Plan:
    """One edition to save: a new one when `edition` is None."""

    files: list[JobFile]
    edition: Edition | None = None


@dataclass(frozen=True, slots=True)
class Part:
    """A file of a planned edition: newly read, stored already, or both when it is read again."""

    name: str
    spool: Path
    identity: Identity
    file: JobFile | None
    document: Document | None


def audience(job: Job) -> EditionQuerySet:
    return Edition.objects.visible_to(job.user) if job.user else Edition.objects.catalogue()


def known_document(file: JobFile) -> Document | None:
    """The same rider may serve several editions, so a file being added is looked for in its edition alone."""
    job = file.job
    documents = job.target.documents.all() if job.target else Document.objects.filter(edition__in=audience(job))
    return documents.filter(sha256=file.sha256).order_by("edition__shared", "-id").first()


def plan_editions(job: Job, fresh: Sequence[JobFile], known: dict[JobFile, Document]) -> list[Plan]:
    """A known file that belongs with fresh ones is planned too, unless they can join its edition."""
    if job.target:
        files = [file for file in fresh if file.document_id or _may_join(file, job.target)]
        return [Plan(files, job.target)] if files else []
    files = sorted([*fresh, *known], key=lambda file: file.pk)
    identities = [known[file].found if file in known else spooled_identity(file.spool_path) for file in files]
    plans = []
    # Those that name their insurer go first: the others may learn theirs from them.
    for group in sorted(group_files(identities), key=lambda group: not identities[group[0]].insurer):
        members = [files[at] for at in group]
        main = known.get(members[0])
        if main and _may_grow(job, main.edition):
            missing = [file for file in members if not main.edition.documents.filter(sha256=file.sha256).exists()]
            plans += [Plan(missing, main.edition)] if missing else []
        elif any(file not in known for file in members):
            plans.append(Plan(members, _edition_to_join(job, identities[group[0]])))
    return _one_for_each_edition(plans)


def _edition_to_join(job: Job, lead: Identity) -> Edition | None:
    """A rider that came without its main contract joins the edition that it names, if this job may change that."""
    if not lead.riders_only:
        return None
    edition = edition_named_by(lead, audience(job))
    return edition if edition and _may_grow(job, edition) else None


def _one_for_each_edition(plans: Sequence[Plan]) -> list[Plan]:
    """An edition that gains several riders is built once."""
    merged: dict[Edition | int, Plan] = {}
    for at, plan in enumerate(plans):
        merged.setdefault(plan.edition or at, Plan([], plan.edition)).files.extend(plan.files)
    return list(merged.values())


def _may_grow(job: Job, edition: Edition) -> bool:
    return job.user is None or (not edition.shared and edition.uploaded_by_id == job.user.pk)


def _may_join(file: JobFile, edition: Edition) -> bool:
    new = spooled_identity(file.spool_path)
    present = [document.found for document in edition.documents.all()]
    insurers = {each.insurer for each in present if each.insurer}
    mains = {product_key(each.product) for each in present if not each.riders_only}
    if new.insurer and insurers and new.insurer not in {*insurers, edition.insurer.name}:
        message = _("다른 보험사({name})의 약관입니다. 새 약관으로 올려 주세요.").format(name=new.insurer)
    elif not new.riders_only and mains and product_key(new.product) not in {*mains, edition.product.key, ""}:
        message = _("특약이 아니라 다른 상품({name})의 약관입니다. 새 약관으로 올려 주세요.").format(name=new.product)
    else:
        return True
    turn_away(file, Refusal("other_product", message), READING)
    return False


def parts_of(job: Job, plan: Plan) -> list[Part]:
    """Every file of the planned edition, main contract first, each with its pages in a spool."""
    files = {file.sha256: file for file in plan.files}
    parts = []
    for document in Document.objects.filter(edition=plan.edition) if plan.edition else []:
        file = files.pop(document.sha256, None)
        spool = file.spool_path if file else _spool_stored(document, job.folder / f"{document.pk}.stored")
        parts.append(Part(document.name, spool, spooled_identity(spool), file, document))
    for file in files.values():
        name = free_name(file.name, {part.name for part in parts})
        parts.append(Part(name, file.spool_path, spooled_identity(file.spool_path), file, None))
    return sorted(parts, key=lambda part: part.identity.riders_only)


def _spool_stored(document: Document, path: Path) -> Path:
    pages = [PackedPage(*row) for row in document.pages.values_list(*PackedPage._fields)]
    Spool(document.found, document.title, document.bookmarks, pages).write(path)
    return path


def free_name(name: str, taken: set[str]) -> str:
    path = PurePath(name)
    numbered = (f"{path.stem} ({number}){path.suffix}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
