from contextlib import nullcontext
from datetime import timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import transaction
from django.utils import timezone
from django_q.conf import Conf
from django_q.models import OrmQ

from insuregraph import brokers
from insuregraph.operations import doctor
from insuregraph.operations.installation import check_key
from insuregraph.settings import infrastructure
from tests.drills.site import command


@pytest.mark.parametrize(
    ("read", "written", "named"),
    [
        (infrastructure._database, "mysql://user:hidden@localhost/name", "DATABASE_URL"),
        (infrastructure._database, "postgres://user:hidden@localhost:port/name", "DATABASE_URL"),
        (infrastructure._database, "localhost", "DATABASE_URL"),
        (infrastructure._storage, "bucket/hidden", "INSUREGRAPH_S3_URL"),
        (infrastructure._broker, "localhost:6379", "REDIS_URL"),
    ],
)
def test_a_malformed_address_is_named_but_not_repeated(read, written, named):
    with pytest.raises(ImproperlyConfigured, match=named) as error:
        read(written)

    assert "hidden" not in str(error.value)


def test_doctor_tells_set_from_missing_from_broken_and_shows_no_secret(db, graph, settings, monkeypatch):
    monkeypatch.setattr(doctor, "graph_server", nullcontext)  # the tests' server goes on running
    settings.TOSS_CLIENT_KEY = settings.TOSS_SECRET_KEY = "hidden"
    check_key()
    call_command("doctor", stdout=(healthy := StringIO()))
    settings.SECRET_KEY = "hidden, and not the key of this database"

    with pytest.raises(CommandError, match="1가지"):
        call_command("doctor", stdout=(broken := StringIO()))

    for line in ("[정상] 그래프", "[정상] 비밀 키", "[설정됨] 카드 결제", "[없음] 메일", "[주의] 작업자"):
        assert line in healthy.getvalue()
    assert "[문제] 비밀 키" in broken.getvalue()
    assert "hidden" not in broken.getvalue()


def test_a_task_stays_with_a_living_worker_and_leaves_a_dead_one(db, monkeypatch):
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    monkeypatch.setattr(Conf, "POLL", 0)
    monkeypatch.setattr(brokers.DatabaseBroker, "_keep_renewing", lambda self: None)
    first, second = brokers.DatabaseBroker(), brokers.DatabaseBroker()
    first.enqueue("task")
    now[0] += timedelta(seconds=1)
    assert len(first.dequeue()) == 1

    for _ in range(4):
        now[0] += brokers.LEASE / 2
        first.renew()
        assert second.dequeue() == []
    now[0] += brokers.LEASE * 2

    assert second.dequeue() == [(OrmQ.objects.get().pk, "task")]


def test_redis_gets_a_task_only_when_its_transaction_commits(transactional_db, monkeypatch):
    sent = []
    server = SimpleNamespace(rpush=lambda _queue, task: sent.append(task))
    monkeypatch.setattr(brokers.RedisBroker, "get_connection", lambda *_: server)

    for task in ("rolled back", "committed"):
        with transaction.atomic():
            brokers.RedisBroker().enqueue(task)
            assert sent == []
            transaction.set_rollback(task == "rolled back")

    assert sent == ["committed"]


def test_the_project_loads_with_redis_as_its_queue(tmp_path):
    assert "no issues" in command(
        "check",
        environment={
            "DJANGO_SETTINGS_MODULE": "insuregraph.settings",
            "INSUREGRAPH_HOME": str(tmp_path),
            "REDIS_URL": "redis://127.0.0.1:1/0",
        },
    )
