import errno
import json
import logging
import socket
import sqlite3
import threading

import boto3
import psycopg
import pytest
from botocore.config import Config
from django.test import Client
from django.urls import reverse

from common.outages import outage_behind
from insuregraph.operations import health
from insuregraph.operations.logs import JsonFormatter
from knowledge.graph.errors import GraphUnavailable
from policies.views import catalogue


@pytest.fixture
def probes(transactional_db, monkeypatch):
    monkeypatch.setitem(health.PROBES, "graph", lambda: None)
    return lambda name, probe: monkeypatch.setitem(health.PROBES, name, probe)


@pytest.fixture
def log_lines(caplog):
    caplog.handler.setFormatter(JsonFormatter())
    caplog.set_level(logging.INFO, "insuregraph")
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


@pytest.fixture
def failing_page(owner, monkeypatch):
    def visit(error):
        def fail(*arguments, **options):
            raise error

        monkeypatch.setattr(catalogue, "render", fail)
        client = Client(raise_request_exception=False)
        client.force_login(owner)
        return client.get(reverse("policies:catalogue"), {"q": "홍길동"})

    return visit


def test_liveness_needs_no_database_host_name_or_https(client, settings):
    settings.SECURE_SSL_REDIRECT = True

    assert client.get("/healthz", HTTP_HOST="pod.invalid").json() == {"alive": True}


def test_readiness_names_what_is_down(client, probes):
    assert client.get("/readyz").status_code == 200
    probes("graph", lambda: 1 / 0)

    response = client.get("/readyz")

    assert response.status_code == 503
    assert response.json() == {"database": True, "graph": False, "storage": True, "queue": True}
    assert client.get("/readyz/database").status_code == 200


def test_a_server_that_hangs_is_down_and_is_asked_only_once(client, probes, monkeypatch):
    calls, release = [], threading.Event()
    probes("graph", lambda: (calls.append(1), release.wait()))
    monkeypatch.setattr(health, "PROBE_SECONDS", 0.05)

    statuses = [client.get("/readyz/graph").status_code for _ in range(3)]
    release.set()

    assert (statuses, calls) == ([503] * 3, [1])


def test_metrics_need_their_token(client, probes, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "fictional"
    assert client.get("/metrics", headers={"Authorization": "Bearer 틀림"}).status_code == 401
    client.get(reverse("policies:edition", args=[987654]))

    text = client.get("/metrics", headers={"Authorization": "Bearer fictional"}).text

    assert 'insuregraph_requests_total{method="GET",route="/policies/<int:pk>/",status="302"}' in text
    assert 'insuregraph_up{server="database"} 1.0' in text
    assert 'insuregraph_reviews{state="open"} 0.0' in text


def test_a_failure_is_logged_with_its_request_and_nothing_personal(failing_page, log_lines):
    response = failing_page(ValueError("홍길동의 위암 진단"))

    failure, access = log_lines()
    assert response.status_code == access["status"] == 500
    assert failure["request"] == access["request"] == response["X-Request-ID"]
    assert (failure["message"], failure["errors"][0]["type"]) == ("500 at /policies/", "builtins.ValueError")
    assert "catalogue_page" in str(failure["errors"][0]["frames"])
    assert "홍길동" not in str(log_lines())


def test_contact_details_and_task_errors_stay_out_of_the_log(log_lines):
    logging.getLogger("accounts").warning("No mail to %s, %s", "kim@example.com", "010-1234-5678")
    logging.getLogger("django-q").error("Failed 'send' (one-two) - 홍길동 : Traceback")

    assert [line["message"] for line in log_lines()] == ["No mail to [이메일], [전화번호]", "Failed 'send' (one-two)"]


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.ENOSPC, "No space"), "저장 공간이 부족"),
        (GraphUnavailable("그래프가 멈췄습니다"), "그래프가 멈췄"),
    ],
)
def test_an_outage_is_named_on_the_page(failing_page, error, cause):
    response = failing_page(error)

    assert (response.status_code, response["Retry-After"]) == (503, "30")
    assert cause in response.text


def fill_sqlite(_port):
    database = sqlite3.connect(":memory:")
    database.executescript("PRAGMA max_page_count = 2; CREATE TABLE t (x); INSERT INTO t VALUES (zeroblob(99999))")


def call_postgresql(port):
    psycopg.connect(host="127.0.0.1", port=port)


def call_s3(port):
    keys = {"aws_access_key_id": "fictional", "aws_secret_access_key": "fictional", "region_name": "ap-northeast-2"}
    config = Config(retries={"total_max_attempts": 1}, proxies={})
    boto3.client("s3", endpoint_url=f"http://127.0.0.1:{port}", config=config, **keys).head_bucket(Bucket="files")


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (fill_sqlite, "disk_full"),
        (call_postgresql, "database_unavailable"),
        (call_s3, "storage_unavailable"),
        (lambda _port: sqlite3.connect(":memory:").execute("SELECT * FROM nothing"), None),
    ],
)
def test_the_drivers_own_errors_are_recognised(call, code):
    with socket.socket() as deaf, pytest.raises(Exception) as raised:  # noqa: PT011, PT012
        deaf.bind(("127.0.0.1", 0))
        call(deaf.getsockname()[1])

    assert getattr(outage_behind(raised.value), "code", None) == code
