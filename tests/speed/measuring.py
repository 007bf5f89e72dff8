"""Timing one installation over HTTP, through the real launcher."""

import secrets
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import bm25s
import httpx
import numpy as np
import psutil
from django.conf import settings

from accounts.models import Agency, Plan, User
from knowledge.search.embedders import LocalEmbedder
from policies.models import Edition, Job
from policies.trees import load_tree
from tests.api.clients import secret_for
from tests.drills.site import eventually, serving
from tests.speed import rows
from tests.speed.catalogue import long_policy
from tests.speed.steps import RETRIEVAL, WARM_UP

PLANNERS = 20
EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2"


def measure(requests, crowd):
    """Seconds for each row's requests, and other figures as text, by their titles."""
    Plan.objects.filter(code="enterprise").update(requests_per_minute=10**6, analyses_per_month=None)
    editions = list(Edition.objects.catalogue().order_by("pk").values_list("pk", flat=True))
    users = [_new_user() for _ in range(PLANNERS + 1)]
    times, figures, started = {}, {}, time.perf_counter()
    with serving() as site:

        def planner(number):
            user, key = users[number]
            return rows.Planner(site.program(key), site.browser(user), editions, number)

        alone = planner(PLANNERS)
        rows.simple(alone)
        figures["Start to first answer"] = f"{time.perf_counter() - started:.1f} s"
        figures["Memory at rest, after the first answer"] = _memory(site)
        for title, row in rows.ROWS.items():
            times[title] = [_timed(row, alone) for _ in range(WARM_UP + requests)]
            print(f"{title}: median {np.median(times[title]) * 1000:.0f} ms", file=sys.stderr)
        times[RETRIEVAL] = _retrieval(alone, WARM_UP + requests)
        figures["Memory at rest, after all rows"] = _memory(site)
        if crowd:
            figures |= _crowd([planner(number) for number in range(PLANNERS)], alone.program)
            figures["Memory at rest, after that"] = _memory(site)
    return times, figures


def _new_user():
    name = f"planner-{secrets.token_hex(4)}"
    user = User.objects.create_user(name, agency=Agency.objects.create(name=name))
    return user, secret_for(user)


def _timed(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def _memory(site):
    """Resident sets, added up, count the pages that processes share in each; proportional sets count them once."""
    time.sleep(2)
    held = []
    for process in (site.launcher, *site.launcher.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            held.append(process.memory_full_info())
    resident, proportional = (sum(getattr(each, name, 0) for each in held) / 10**9 for name in ("rss", "pss"))
    return f"{resident:.2f} ({proportional:.2f}) GB"


def _retrieval(planner, count):
    """In this process, with the index of one edition's articles ready: the least that plain RAG has to do."""
    tree = load_tree(Edition.objects.get(pk=planner.editions[0]))
    texts = [article.full_text for section in tree.sections for article in section.clauses]
    embedder, index = LocalEmbedder(EMBEDDING_MODEL, download=True), bm25s.BM25()
    index.index(bm25s.tokenize(texts, show_progress=False), show_progress=False)

    def retrieve(question):
        embedder.question(question)
        index.retrieve(bm25s.tokenize(question, show_progress=False), k=5, show_progress=False)

    return [_timed(retrieve, planner.simple_question()) for _ in range(count)]


def _crowd(planners, uploader):
    times, errors, done = [], [], threading.Event()

    def keep_asking(planner):
        while not done.is_set():
            try:
                times.append(_timed(planner.random.choice((rows.simple, rows.multi_hop)), planner))
            except (httpx.HTTPError, AssertionError) as error:
                errors.append(error)

    content = long_policy(settings.HOME.parent).read_bytes()
    started = time.perf_counter()
    with ThreadPoolExecutor(len(planners)) as pool:
        asking = [pool.submit(keep_asking, each) for each in planners]
        try:
            upload = uploader.post("/api/v1/uploads/", files={"files": ("long.pdf", content)}).raise_for_status()
            job = Job.objects.filter(pk=upload.json()["id"], state=Job.State.FINISHED)
            eventually(job.exists, "the long file", pause=1)
        finally:
            done.set()
    seconds = time.perf_counter() - started
    for each in asking:
        each.result()
    file = job.get().files.get()
    assert Edition.objects.filter(documents=file.document_id, ready=True).exists(), file.message
    title = f"{len(planners)} planners while {file.page_count} pages are read"
    return {
        f"{title}: answers a second": f"{len(times) / seconds:.1f}",
        f"{title}: p95": f"{np.percentile(times, 95) * 1000:,.0f} ms",
        f"{title}: errors": f"{len(errors)} in {len(times) + len(errors):,}" + (f" ({errors[0]})" if errors else ""),
        f"{title}: the reading took": f"{seconds:.0f} s",
    }
