import json
import shutil
import zipfile
from datetime import date

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import Agency, User
from common.refusal import Refusal
from customers.actions import save_customer
from customers.models import Customer
from insuregraph.home import serving_lock
from insuregraph.operations import backups, tables
from insuregraph.operations.installation import check_key
from policies.models import Document
from tests.policies.conftest import folder_of, ingest, media  # noqa: F401
from tests.policies.samples import MAIN


@pytest.fixture
def backup(ingest, owner, tmp_path, settings):  # noqa: F811
    settings.HOME = tmp_path
    check_key()
    ingest({"별빛.txt": MAIN})
    customer = Customer(owner=owner, name="가상고객", birth_date=date(1980, 2, 3), health_notes="가상의 병력")
    save_customer(customer, consent=True, health_consent=True)
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def everything():
    """Of the models that hold rows; a restore adds the seed rows that the tests' database lacks."""
    seeded = {"accounts_plan", "django_q_schedule"}
    models = [model for model in tables.stored_models(apps) if model._meta.db_table not in seeded]
    return {model: rows for model in models if (rows := list(model._base_manager.order_by("pk").values()))}


def rewritten(backup, changes):
    copy = backup.with_name("changed.zip")
    with zipfile.ZipFile(backup) as source, zipfile.ZipFile(copy, "w") as target:
        for name, content in ({name: source.read(name) for name in source.namelist()} | changes).items():
            target.writestr(name, content)
    return copy


def manifest_of(backup):
    with zipfile.ZipFile(backup) as archive:
        return json.loads(archive.read("manifest.json"))


def test_a_wiped_installation_with_another_key_comes_back_whole(backup, settings, tmp_path):
    deleted = Agency.objects.create(name="없어진 대리점").pk
    Agency.objects.filter(pk=deleted).delete()
    call_command("backup", later := tmp_path / "later.zip")
    before, key = everything(), settings.SECRET_KEY
    with connection.constraint_checks_disabled():
        tables.drop_tables(connection.introspection.table_names())
    shutil.rmtree(settings.MEDIA_ROOT)
    settings.SECRET_KEY = "another key, as a new installation makes it"

    backups.restore(later, replace=False)

    after = everything()
    assert {model: after[model] for model in before} == before
    assert Customer.objects.get().health_notes == "가상의 병력"
    assert Document.objects.get().readable_path.read_text() == MAIN
    assert (tmp_path / "secret_key").read_text() == key
    assert Agency.objects.create(name="새 대리점").pk > deleted


def test_a_backup_is_private_and_keeps_encrypted_columns_encrypted(backup):
    with zipfile.ZipFile(backup) as archive:
        assert "가상의 병력" not in archive.read("tables/customers_customer.jsonl").decode()
    assert backup.stat().st_mode & 0o077 == 0
    with pytest.raises(CommandError, match="이미 있습니다"):
        call_command("backup", backup)


def test_a_refused_restore_changes_nothing(backup, monkeypatch, tmp_path):
    def refused(path, *, replace=True):
        with pytest.raises(Refusal) as refusal:
            backups.restore(path, replace=replace)
        return refusal.value.code

    User.objects.create_user("newcomer")
    before = everything()
    content = backup.read_bytes()
    (cut := tmp_path / "cut.zip").write_bytes(content[:-500])
    (flipped := tmp_path / "flipped.zip").write_bytes(content.replace("보험금".encode(), "보험료".encode(), 1))
    newer = manifest_of(backup) | {"migrations": [["accounts", "9999_future"]]}
    with zipfile.ZipFile(backup) as archive:
        twice = {"tables/accounts_user.jsonl": archive.read("tables/accounts_user.jsonl") * 2}

    assert refused(backup, replace=False) == "not_empty"
    assert refused(cut) == refused(flipped) == refused(rewritten(backup, {"files/../out": "x"})) == "backup_damaged"
    assert refused(rewritten(backup, {"manifest.json": json.dumps(newer)})) == "backup_too_new"
    assert refused(rewritten(backup, twice)) == "row_refused"
    monkeypatch.setenv("INSUREGRAPH_SECRET_KEY", "set")
    other = manifest_of(backup) | {"secret_key": "other"}
    assert refused(rewritten(backup, {"manifest.json": json.dumps(other)})) == "other_key"
    with serving_lock(tmp_path), pytest.raises(CommandError, match="먼저 멈춘"):
        call_command("restore", backup, replace=True)
    assert everything() == before


def test_a_missing_file_fails_the_command_but_the_rest_is_kept(backup, tmp_path):
    default_storage.delete(Document.objects.get().original.name)
    default_storage.save("library/other.txt", ContentFile(b"kept"))

    with pytest.raises(CommandError, match="1개가 빠졌습니다"):
        call_command("backup", tmp_path / "second.zip")

    with zipfile.ZipFile(tmp_path / "second.zip") as archive:
        assert archive.read("files/library/other.txt") == b"kept"
