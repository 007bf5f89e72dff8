"""The disk fills to its last byte while a file is being read, stays full through a restart, and is freed."""

from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import connection
from django.urls import reverse

from accounts.models import Analysis, Plan
from answers.models import Question
from policies.models import Job
from tests.api.clients import secret_for
from tests.drills.site import begin, command, eventually, serving
from tests.drills.work import Ingestion, Reviewing, Unavailable, answered, ask, demo_edition, new_planner, new_policy

CAUSE = "저장 공간이 부족"


@contextmanager
def full(disk):
    filler = disk / "filler"
    try:
        with filler.open("wb", buffering=0) as stream, suppress(OSError):
            while True:
                stream.write(bytes(1024**2))
        yield
    finally:
        filler.unlink()


def attempt(what, action):
    """It works, or it names the cause."""
    try:
        action()
    except Unavailable as refusal:
        assert CAUSE in str(refusal), refusal  # noqa: PT017
        print(f"{what}: refused, naming the full disk")
        return False
    print(f"{what}: worked")
    return True


def run(options):
    begin()
    with serving() as site:
        ingestion, reviewing, planner = Ingestion(site), Reviewing(site), new_planner()
        reviewing.once()
        Plan.objects.update(requests_per_minute=1000)
        key, edition = secret_for(planner), demo_edition("general-cancer")
        program, browser, expert = site.program(key), site.browser(planner), site.browser(reviewing.expert)
        before = ask(program, edition, months=100)
        job = ingestion.upload(program)
        eventually(lambda: Job.objects.get(pk=job).state != Job.State.QUEUED, "the job to start", pause=0.02)
        with full(options.disk):
            assert not attempt("An upload through the API", lambda: ingestion.upload(program))
            page = reverse("policies:upload")
            assert not attempt(
                "An upload from the page", lambda: answered(browser.post(page, files={"files": new_policy()}))
            )
            attempt("The catalogue", lambda: answered(browser.get("/policies/"), 200))
            attempt("A correction", lambda: reviewing.correct(expert, "디스크가 찬 동안", days=45))
            for _ in range(500):  # until the database's log has no room left either
                try:
                    reviewing.answers.append(ask(program, edition)["answer_id"])
                except Unavailable:
                    break
            assert not attempt("A question", lambda: ask(program, edition))
            assert program.get("/readyz").json()["storage"] is False
            for arguments in (["backup", options.disk / "backup.zip"], ["doctor"]):
                assert "공간" in command(*arguments, succeeds=False)
            assert not list(options.disk.glob("*backup*"))
            for role in ("web", "worker"):
                eventually(lambda role=role: site.child(role), role).kill()
            eventually(lambda: program.get("/healthz").is_success, "the web server")
            assert not attempt("A question after a restart", lambda: ask(program, edition))
        eventually(site.ready, "the service to resume")
        after = ask(program, edition, months=100)
        assert (after["verdict"], after["amount_won"]) == (before["verdict"], before["amount_won"])
        print("Acknowledged and kept:", ingestion.check(), reviewing.check(), sep="\n  ")
        assert (
            Analysis.objects.filter(user=planner, finished=True).count()
            <= Question.objects.filter(user=planner).count()
        )
        print(command("audit"))
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)], settings.HOME
