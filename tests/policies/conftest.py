import pytest
from django.test import Client

from policies import hooks
from policies.ingestion.actions import ingest_paths
from policies.models import Edition
from tests.policies.samples import MAIN, as_bytes, pdf, upload


@pytest.fixture
def media(transactional_db, settings, tmp_path, monkeypatch):
    """An empty library without OCR, and with no higher app listening."""
    settings.MEDIA_ROOT = tmp_path / "media"
    monkeypatch.setenv("INSUREGRAPH_OCR", "off")
    for hook in vars(hooks).values():
        if isinstance(hook, hooks.Hook):
            monkeypatch.setattr(hook, "receivers", [])
    return settings.MEDIA_ROOT


@pytest.fixture
def folder_of(tmp_path):
    def write(files):
        for name, content in files.items():
            path = tmp_path / "in" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(as_bytes(content))
        return tmp_path / "in"

    return write


@pytest.fixture
def ingest(media, folder_of):
    return lambda files, **options: ingest_paths([folder_of(files) / name for name in files], **options)


@pytest.fixture
def private_edition(media, owner_client):
    upload(owner_client, {"별빛.pdf": pdf(MAIN)})
    return Edition.objects.get()


@pytest.fixture
def expert_client(media, expert):
    client = Client()
    client.force_login(expert)
    return client
