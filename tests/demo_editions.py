"""Fixtures over the fictional demo policies, ingested as real PDFs once, and put back for each module that asks."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from answers.demo.catalogue import demo_policies
from answers.demo.typesetting import write_pdf
from knowledge.graph import reader
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.projection import current_generations
from knowledge.models import Projection
from policies.ingestion.actions import ingest_paths
from policies.models import Document, Edition

DOWN = "그래프 서버가 응답하지 않습니다."


@pytest.fixture(scope="module")
def ingested(django_db_setup, django_db_blocker, graph):
    with django_db_blocker.unblock():
        rows = _ingested_rows()
        with transaction.atomic():
            for model, instances in rows.items():
                model.objects.bulk_create(instances)
            # Another module's ingestion sweeps these editions out of the graph, which no rollback restores.
            current_generations(list(Edition.objects.values_list("pk", flat=True)))
            rows[Projection] = list(Projection.objects.all())
            yield {policy.key: Document.objects.get(name=policy.file_name).edition_id for policy in demo_policies()}
            transaction.set_rollback(True)


@cache
def _ingested_rows():
    with TemporaryDirectory() as folder, transaction.atomic():
        paths = [Path(folder, policy.file_name) for policy in demo_policies()]
        for policy, path in zip(demo_policies(), paths, strict=True):
            write_pdf(policy, path)
        ingest_paths(paths)
        models = (model for app in ("policies", "knowledge") for model in apps.get_app_config(app).get_models())
        rows = {model: list(model.objects.all()) for model in models}
        transaction.set_rollback(True)
    return rows


@pytest.fixture
def demo(ingested, db):
    """The ids of the editions."""
    return SimpleNamespace(
        old=ingested["life-cancer-2010"],
        life=ingested["life-cancer-2025"],
        general=ingested["general-cancer"],
        brain=ingested["brain-heart"],
        indemnity=ingested["indemnity"],
    )


@pytest.fixture
def private(demo, owner):
    """The non-life cancer policy, as if the owner's agency had uploaded it."""
    Edition.objects.filter(pk=demo.general).update(shared=False, agency=owner.agency, uploaded_by=owner)
    return demo.general


@pytest.fixture
def graph_down(monkeypatch):
    def unavailable(editions):
        raise GraphUnavailable(DOWN)

    monkeypatch.setattr(reader, "current_generations", unavailable)
    return DOWN


def queries_for(client, url):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)
