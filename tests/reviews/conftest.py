import pytest
from django.db import connection, transaction
from django.test import Client

from answers.actions import ask
from policies.models import Edition
from reviews.models import Review
from tests.reviews.fictional import DOUBTFUL, ingest, reviewer_of


@pytest.fixture(scope="module")
def edition_id(django_db_setup, django_db_blocker, graph, tmp_path_factory):
    with django_db_blocker.unblock(), transaction.atomic():
        yield ingest(tmp_path_factory.mktemp("terms")).pk
        transaction.set_rollback(True)


@pytest.fixture
def edition(edition_id, db, monkeypatch):
    """Old generations stay in the graph, since rolling a test back points at them again."""
    monkeypatch.setattr("knowledge.graph.projection.remove_unused", lambda: None)
    return Edition.objects.get(pk=edition_id)


@pytest.fixture
def commit():
    """Runs what waits for the commit, which a test never reaches."""

    def run():
        while connection.run_on_commit:
            connection.run_on_commit.pop(0)[1]()

    return run


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def expert_client(expert):
    return signed_in(expert)


@pytest.fixture
def reviewer(owner):
    return reviewer_of(owner.agency)


@pytest.fixture
def reviewer_client(reviewer):
    return signed_in(reviewer)


@pytest.fixture
def queued(edition, owner, expert):
    return Review.objects.get(question=ask(owner, DOUBTFUL, [edition.pk]))
