"""A job from its files to answerable editions: recognise, read, plan, build, save, analyse, show.

Every stage can run again. The files' rows say how far each has come, so a killed job picks up from there.
"""

import logging
import shutil
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from django.db import transaction
from django.utils.translation import gettext as _

from common.locks import lock
from common.outages import check_room, raise_if_outage
from common.refusal import Refusal
from common.storage import delete_folder
from policies import hooks
from policies.catalogue import prune_products, remove_documents, remove_edition
from policies.ingestion import albums, parsing, sandbox
from policies.ingestion.parsing import Built
from policies.ingestion.planning import Part, Plan, known_document, parts_of, plan_editions
from policies.ingestion.progress import BUILDING, SAVING, Progress
from policies.ingestion.reading import read_files, turn_away
from policies.ingestion.saving import remember_names, remove_strays, save_edition
from policies.insurer_templates import active_templates
from policies.models import Document, Edition, Job, JobFile
from policies.structure.template import Template
from policies.structure.tree import Tree
from policies.trees import load_tree

logger = logging.getLogger(__name__)

EDITIONS_LOCK = "editions"
_BUILD_SECONDS = 600
State = JobFile.State


def process(job: Job, progress: Progress) -> None:
    job.folder.mkdir(parents=True, exist_ok=True)
    check_room(job.folder)
    for plan in _interrupted(job):
        _finish_edition(job, plan, progress, saved=True)
    waiting = list({file.sha256: file for file in reversed(job.files.filter(state=State.WAITING))}.values())[::-1]
    known = {file: document for file in waiting if not file.document_id and (document := known_document(file))}
    fresh = read_files([file for file in waiting if file not in known], progress)
    plans = plan_editions(job, fresh, known) if job.files.exists() else [Plan([], job.target)]
    wanted = [file for plan in plans for file in plan.files if file in known]
    unreadable = set(wanted) - set(read_files(wanted, progress))
    _finish_editions(job, [Plan([f for f in p.files if f not in unreadable], p.edition) for p in plans], progress)
    for file in known.keys() - wanted:
        _note_duplicate(file, known[file])


def _interrupted(job: Job) -> list[Plan]:
    """Editions whose clauses were saved when the job was killed."""
    saved = job.files.filter(state=State.SAVED)
    editions = Edition.objects.filter(pk__in=saved.values("document__edition"))
    return [Plan(list(saved.filter(document__edition=edition)), edition) for edition in editions]


def _finish_editions(job: Job, plans: Sequence[Plan], progress: Progress) -> None:
    """While one edition is saved and analysed here, a parser builds the next."""
    templates = active_templates()
    sizes = [sum(file.page_count for file in plan.files) for plan in plans]
    with ThreadPoolExecutor(1) as pool:
        ahead: dict[int, Future[Built]] = {}
        for at, plan in enumerate(plans):
            for coming, upcoming in enumerate(plans[at : at + 3], at):
                if coming not in ahead and upcoming.edition is None:
                    ahead[coming] = pool.submit(_build, parts_of(job, upcoming), templates)
            subject = plan.edition.name if plan.edition else plan.files[0].name
            progress.report(BUILDING, subject, sum(sizes[:at]), sum(sizes))
            _finish_edition(job, plan, progress, built=ahead.pop(at, None))


def _build(parts: Sequence[Part], templates: Sequence[Template]) -> Built:
    spools = [(part.name, part.spool) for part in parts]
    return sandbox.run(parsing.build_edition, spools, templates, seconds=_BUILD_SECONDS)


def _finish_edition(
    job: Job, plan: Plan, progress: Progress, *, built: Future[Built] | None = None, saved: bool = False
) -> None:
    edition = plan.edition
    try:
        result = built.result() if built else None
        # One at a time, so that two jobs neither change one edition nor bring in one file together.
        with lock(EDITIONS_LOCK):
            if edition and saved:
                tree = load_tree(edition)
            elif _overtaken(plan):
                return
            else:
                parts = parts_of(job, plan)
                result = result or _build(parts, active_templates())
                progress.announce(SAVING)
                edition, tree = save_edition(job, edition, parts, result), result.tree
            _analyse(job, edition, tree, progress)
    except Refusal as refusal:
        abandon(job, plan.files, refusal, progress.status.stage)
    except Exception as error:
        raise_if_outage(error)  # the job waits, and goes on from here
        logger.exception("Job %s failed at %s", job.pk, progress.status)
        message = _("‘{stage}’ 단계에서 오류가 났습니다. 다시 시도해도 같으면 관리자에게 알려 주세요.")
        failure = sandbox.Failure("stage_failed", message.format(stage=progress.status.stage))
        abandon(job, plan.files, failure, progress.status.stage)


def _overtaken(plan: Plan) -> bool:
    """Whether another job brought in all these files while they were being read."""
    documents = {file: document for file in plan.files if not file.document_id and (document := known_document(file))}
    editions = {document.edition_id for document in documents.values()}
    if len(documents) < len(plan.files) or len(editions) != 1 or (plan.edition and plan.edition.pk not in editions):
        return False
    for file, document in documents.items():
        _note_duplicate(file, document)
    return True


def _analyse(job: Job, edition: Edition, tree: Tree, progress: Progress) -> None:
    hooks.tree_saved(edition, tree, progress.announce)
    with transaction.atomic():
        Edition.objects.filter(pk=edition.pk).update(ready=True, analysed=True)
        seen = set()
        for file in job.files.filter(state=State.SAVED, document__edition=edition):
            file.state = State.DUPLICATE if file.sha256 in seen and file.kind != albums.KIND else State.DONE
            file.save(update_fields=["state"])
            seen.add(file.sha256)
        prune_products()
        Job.objects.filter(pk=job.pk).update(attempts=1)  # attempts are counted since the last finished edition


@transaction.atomic
def _note_duplicate(file: JobFile, document: Document) -> None:
    file.twins().update(state=State.DUPLICATE, document=document, page_count=document.page_count)
    # What an agency calls a shared file is its own business.
    if file.job.user is None or not document.edition.shared:
        remember_names(file, document)


def abandon(job: Job, files: Sequence[JobFile], cause: Refusal, stage: str) -> None:
    """Take back what these files added, and record why."""
    # The job's own copies are named after it; a document that it only read again is not its to remove.
    added = Document.objects.filter(
        pk__in=job.files.filter(pk__in=[file.pk for file in files], state=State.SAVED).values("document"),
        original__contains=job.pk.hex,
    )
    for edition in Edition.objects.filter(pk__in=added.values("edition")):
        _take_back(job, edition, {document.pk for document in added.filter(edition=edition)})
    for file in files:
        turn_away(file, cause, stage)
    if not job.files.exists():
        Job.objects.filter(pk=job.pk).update(problem=cause.message)


def _take_back(job: Job, edition: Edition, added: set[int]) -> None:
    job.folder.mkdir(parents=True, exist_ok=True)
    parts = [part for part in parts_of(job, Plan([], edition)) if part.document and part.document.pk not in added]
    if not parts:
        remove_edition(edition)
        return
    built = _build(parts, active_templates())
    with transaction.atomic():
        save_edition(job, edition, parts, built)
        remove_documents(Document.objects.filter(pk__in=added))


def close(job: Job) -> None:
    remove_strays(job)
    with transaction.atomic():
        if Job.objects.filter(pk=job.pk).exclude(state=Job.State.FINISHED).update(state=Job.State.FINISHED):
            job.refresh_from_db()
            hooks.job_finished(job)
    delete_folder(job.stored_folder)
    shutil.rmtree(job.folder, ignore_errors=True)
