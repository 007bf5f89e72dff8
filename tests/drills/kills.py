"""SIGKILL for the worker, the graph server and the web server, during ingestion, review and billing."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import cycle, islice, product

import httpx
import psutil
from django.conf import settings

from knowledge.graph.processes import find_process
from knowledge.graph.server import LocalServer
from tests.drills.site import begin, command, eventually, serving
from tests.drills.work import Billing, Ingestion, Reviewing, Unavailable
from tests.toss_server import TossServer

LONGEST_DELAY = {Ingestion: 1.5, Reviewing: 0.5, Billing: 0.7}  # seconds, about as long as the work goes on


def run(options):
    begin()
    chance, outcomes = random.Random(options.seed), Counter()
    with TossServer() as toss, serving(environment=toss.environment) as site, ThreadPoolExecutor(3) as pool:
        works = [Ingestion(site), Reviewing(site), Billing(site, toss)]
        for work in works:
            work.once()
        victims = ["worker", "web"] if settings.NEO4J_URL else ["worker", "web", "graph"]
        plan = list(islice(cycle(product(victims, works)), options.count))
        chance.shuffle(plan)
        for number, (victim, during) in enumerate(plan, 1):
            delay, which = chance.uniform(0, LONGEST_DELAY[type(during)]), chance.random()
            eventually(site.ready, "the service to resume")
            eventually(partial(_process_of, site, victim, which), victim)
            during.under_way.clear()
            running = {work: pool.submit(_outcome, work) for work in works}
            while not (during.under_way.wait(0.01) or running[during].done()):
                pass
            time.sleep(delay)
            eventually(partial(_kill, site, victim, which), victim)
            killed = time.monotonic()
            results = [f"{type(work).__name__.lower()} {future.result()}" for work, future in running.items()]
            outcomes.update(results)
            moment = f"{delay:.2f} s into {type(during).__name__.lower()}"
            print(
                f"{number:2}. {victim}, {moment}: {', '.join(results)}, {time.monotonic() - killed:.0f} s", flush=True
            )
        eventually(site.ready, "the service to resume")
        print("Outcomes:", dict(outcomes))
        print("Acknowledged and kept:", ", ".join(work.check() for work in works))
        print(command("audit"))


def _outcome(work):
    try:
        work.once()
    except httpx.TransportError:
        return "cut off"
    except Unavailable:
        return "told to retry"
    return "done"


def _kill(site, victim, which):
    """False when it has just gone by itself, as the workers of a cluster that is being replaced do."""
    with suppress(psutil.NoSuchProcess):
        if process := _process_of(site, victim, which):
            process.kill()
            return True
    return False


def _process_of(site, victim, which):
    if victim == "graph":
        running = LocalServer(settings.HOME / "graph").running()
        return running and find_process(running.process)
    if (child := site.child(victim)) is None or victim == "web":
        return child
    cluster = [child, *child.children()]  # its guard, two workers, monitor and pusher
    return len(cluster) == 5 and cluster[int(which * len(cluster))]
