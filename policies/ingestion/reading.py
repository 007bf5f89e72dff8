"""The first stage: a job's files are read into spools, two at a time."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path

from django.utils.translation import gettext as _

from common.refusal import Refusal
from policies import hooks
from policies.ingestion import parsing, sandbox
from policies.ingestion.intake import state_for
from policies.ingestion.progress import READING, Progress
from policies.insurer_templates import active_templates
from policies.models import JobFile
from policies.reading.pages import Origin
from policies.structure.identity import DocumentKind

SECONDS_A_PAGE = 300  # enough for an OCR service that has to be asked several times
_REPORT_SECONDS = 0.3


def read_files(files: Sequence[JobFile], progress: Progress) -> list[JobFile]:
    """Return those that are policy terms. The rest are marked with their cause."""
    read = dict.fromkeys(files, 0)
    sources = {file: _source(file) for file in files}  # looked up here: the threads leave the database alone
    accepted: set[JobFile] = set()
    # Pages read by OCR are kept with the job, so that a killed one need not pay for them twice.
    environment = {"INSUREGRAPH_OCR_CACHE": str(progress.job.folder / "ocr"), **os.environ}
    templates = active_templates()
    stopping = threading.Event()

    def read_one(file: JobFile) -> None:
        def note(done: int, total: int) -> None:
            if stopping.is_set():
                raise InterruptedError
            read[file] = file.page_count * done // max(total, 1)

        if not file.spool_path.exists():
            arguments = sources[file], file.name, file.kind, file.spool_path, environment, templates
            sandbox.run(parsing.read_to_spool, *arguments, seconds=SECONDS_A_PAGE, progress=note)
        # A file that was accepted once is not thrown out by a later parser.
        identity = parsing.spooled_identity(file.spool_path)
        if identity.kind is not DocumentKind.TERMS and not file.document_id:
            code = "not_a_policy" if identity.kind is DocumentKind.OTHER else f"{identity.kind}_not_terms"
            raise Refusal(code, identity.reason)

    pool = ThreadPoolExecutor(sandbox.PROCESSES)
    try:
        # The longest go first, so that both parsers finish together.
        pending = {pool.submit(read_one, file): file for file in sorted(files, key=lambda file: -file.page_count)}
        total = sum(file.page_count for file in files)
        while pending:
            progress.report(READING, next(iter(pending.values())).name, sum(read.values()), total)
            for future in wait(pending, _REPORT_SECONDS, FIRST_COMPLETED).done:
                file = pending.pop(future)
                read[file] = file.page_count
                try:
                    future.result()
                    _check_nothing_lost(file)
                except Refusal as refusal:
                    turn_away(file, refusal, READING)
                    continue
                if not accepted:
                    hooks.tree_expected()
                accepted.add(file)
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
    return [file for file in files if file in accepted]


def _check_nothing_lost(file: JobFile) -> None:
    """Reading again without OCR must not throw away what OCR once read."""
    if file.document:
        unread = [page.number for page in parsing.Spool.read(file.spool_path).pages if page.origin == Origin.UNREAD]
        if file.document.pages.filter(number__in=unread, origin=Origin.OCR).exists():
            message = _(
                "문자 인식(OCR)으로 읽었던 쪽이 있는데 지금은 OCR을 쓸 수 없습니다. 읽어 둔 내용을 그대로 둡니다."
            )
            raise Refusal("ocr_needed", message)


def _source(file: JobFile) -> Path:
    if file.document:
        return file.document.readable_path
    return file.unlocked_path or file.path


def turn_away(file: JobFile, refusal: Refusal, stage: object) -> None:
    file.twins().update(state=state_for(refusal), stage=str(stage), code=refusal.code, message=refusal.message)
