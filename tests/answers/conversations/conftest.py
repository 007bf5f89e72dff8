import pytest

from answers.conversations.actions import say
from knowledge.library.demo import load_demo_library
from tests.demo_editions import demo, graph_down, ingested, private  # noqa: F401
from tests.model_server import model  # noqa: F401


@pytest.fixture
def library(db):
    load_demo_library()


@pytest.fixture(autouse=True)
def own_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    return settings.MEDIA_ROOT


@pytest.fixture
def talk(owner):
    """Says things in one conversation of the owner's, and gives the last turn."""
    turns = []

    def talk(*requests, **options):
        for request in requests:
            turns.append(say(owner, request, turns[-1].conversation if turns else None, **options))
        return turns[-1]

    return talk
