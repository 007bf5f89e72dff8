import ctypes
import os
import signal
import subprocess
import sys
import time
from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from django_q.signals import post_spawn

from common import outages
from common.outages import Outage
from common.storage import stored_names
from policies import hooks
from policies.ingestion import actions, intake, jobs, sandbox
from policies.models import Edition, Job
from tests.policies.samples import MAIN, OTHER_MAIN, RIDER, binding_titles, leftovers, pdf, upload

KILLED_WORKER = """
import os, signal, sys
import django
from django.conf import settings

database, settings.MEDIA_ROOT, job, moment = sys.argv[1:]
settings.DATABASES["default"]["NAME"] = database
django.setup()
from policies import hooks
from policies.ingestion import jobs, saving

def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)

hooks.tree_expected.receivers = [die] if moment == "read" else []
hooks.tree_saved.receivers = [die]
if moment == "saving":
    saving.save_tree = die
jobs.run_job(job)
"""


@pytest.fixture
def queued(media, owner, folder_of):
    def queue(files, target=None):
        job = Job(user=owner, target=target)
        intake.take_in(job, [intake.Incoming.from_path(folder_of(files) / name) for name in files])
        return job

    return queue


def run_and_kill(job, media, moment):
    arguments = [str(connection.settings_dict["NAME"]), str(media), str(job.pk), moment]
    worker = subprocess.run([sys.executable, "-c", KILLED_WORKER, *arguments], check=False)
    assert worker.returncode == -signal.SIGKILL


@pytest.mark.parametrize(
    ("call", "bounds", "code"),
    [
        ((ctypes.string_at, 0), {"seconds": 30}, "parser_crashed"),
        ((time.sleep, 60), {"seconds": 0.5}, "parser_timeout"),
        ((time.sleep, 60), {"seconds": 30, "memory": 1}, "parser_memory"),
        ((int, "not a number"), {"seconds": 30}, "parser_error"),
    ],
)
def test_a_parser_that_goes_wrong_costs_only_its_call(call, bounds, code):
    with pytest.raises(sandbox.Failure) as failure:
        sandbox.run(*call, **bounds)

    assert failure.value.code == code
    assert sandbox.run(os.getpid, seconds=30) == sandbox.run(os.getpid, seconds=30) != os.getpid()


@pytest.mark.parametrize("moment", ["read", "saving", "analysis"])
def test_a_killed_job_shows_nothing_and_resumes_when_a_worker_starts(queued, media, owner, moment):
    job = queued({"main.pdf": pdf(MAIN), "rider.txt": RIDER})

    run_and_kill(job, media, moment)
    assert not Edition.objects.visible_to(owner).exists()
    post_spawn.send(sender="django_q", proc_name="worker")

    assert len(binding_titles(Edition.objects.visible_to(owner).get())) == 2
    assert [file.state for file in job.files.all()] == ["done", "done"]
    assert Edition.objects.count() == 1
    assert len([path for path in media.rglob("*") if path.is_file()]) == 2


def test_a_job_killed_every_time_fails_with_its_cause_and_takes_its_edition_back(queued, media, owner_client):
    job = queued({"main.txt": MAIN})
    Job.objects.update(attempts=jobs.MAX_ATTEMPTS - 1)
    run_and_kill(job, media, "analysis")

    page = owner_client.get(reverse("policies:job", args=[job.pk]))

    assert "3번 중단" in page.text
    assert leftovers(media) == [job, job.files.get()]


def test_a_job_that_is_running_is_not_started_again(ingest, queued):
    job = queued({"main.txt": MAIN})
    runs = []

    def redeliver(edition, tree, announce):
        runs.append(edition)
        jobs.revive(Job.objects.all())
        jobs.run_job(job.pk)

    hooks.tree_saved.register(redeliver)

    jobs.run_job(job.pk)

    assert runs == [Edition.objects.get()]


def test_a_failed_analysis_costs_only_its_own_edition(ingest, media):
    removed = []
    hooks.tree_saved.register(lambda edition, tree, announce: 1 / ("별빛" not in edition.name))
    hooks.edition_removed.register(lambda edition: removed.append(edition.name))

    files = ingest({"a.txt": MAIN, "b.txt": OTHER_MAIN})

    assert [(file.state, file.code) for file in files] == [("failed", "stage_failed"), ("done", "")]
    assert removed == ["무배당 별빛암보험"]
    assert Edition.objects.count() == len(list(media.glob("originals/*"))) == 1


def test_a_rider_whose_analysis_fails_is_taken_out_again(private_edition, owner_client):
    hooks.tree_saved.register(lambda edition, tree, announce: 1 / 0)

    assert "오류가 났습니다" in upload(owner_client, {"rider.txt": RIDER}, private_edition).text

    assert private_edition.documents.count() == len(binding_titles(private_edition)) == 1
    assert "분석이 끝나지 않아" in owner_client.get(private_edition.get_absolute_url()).text


def test_a_failed_rereading_keeps_the_edition_and_its_file(private_edition, owner, owner_client):
    hooks.tree_saved.register(lambda edition, tree, announce: 1 / 0)

    owner_client.post(reverse("policies:reread", args=[private_edition.pk]))

    assert Edition.objects.visible_to(owner).get().documents.get().readable_path.exists()


def test_an_interrupted_command_leaves_nothing(ingest, media):
    def interrupt(edition, tree, announce):
        raise KeyboardInterrupt

    hooks.tree_saved.register(interrupt)

    with pytest.raises(KeyboardInterrupt):
        ingest({"a.txt": MAIN})

    assert leftovers(media) == []


def test_a_password_that_never_comes_is_given_up_after_a_day(media, owner_client):
    upload(owner_client, {"a.pdf": pdf(MAIN, password="1234")})
    Job.objects.update(updated_at=timezone.now() - timedelta(hours=25))

    jobs.tidy()

    assert leftovers(media) == []


def test_an_upload_waits_out_an_outage_however_often_it_meets_it(queued, owner, monkeypatch):
    def graph_is_down(edition, tree, announce):
        raise Outage("graph_unavailable", "그래프 서버에 연결할 수 없습니다.")

    job = queued({"main.txt": MAIN})
    hooks.tree_saved.register(graph_is_down)
    for _ in range(jobs.MAX_ATTEMPTS + 1):
        jobs.run_job(job.pk)
    job.refresh_from_db()
    assert (job.state, job.stage) == ("queued", "서버가 복구되면 이어서 처리")
    hooks.tree_saved.receivers.clear()
    Job.objects.update(updated_at=timezone.now() - timedelta(minutes=1))

    jobs.recover()

    assert job.files.get().state == "done"
    assert Edition.objects.visible_to(owner).count() == 1


def test_a_job_goes_on_at_a_host_that_has_only_the_storage(queued, media, owner, settings, tmp_path):
    settings.STORAGES = {**settings.STORAGES, "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"}}
    job = queued({"main.pdf": pdf(MAIN, password="1234")})
    settings.SCRATCH = tmp_path

    actions.give_password(job.files.get(), "1234")

    document = Edition.objects.visible_to(owner).get().documents.get()
    assert sorted(stored_names()) == sorted([document.original.name, document.unlocked.name])
    assert document.readable_path.read_bytes().startswith(b"%PDF")


def test_an_upload_is_refused_whole_when_the_disk_is_nearly_full(media, owner_client, monkeypatch):
    monkeypatch.setattr(outages, "SPARE_BYTES", 2**62)
    owner_client.raise_request_exception = False

    response = upload(owner_client, {"main.txt": MAIN})

    assert (response.status_code, "저장 공간이 부족" in response.text) == (503, True)
    assert leftovers(media) == []
