"""Bringing the database to the state that this release and this host's key can work with."""

from cryptography.fernet import InvalidToken
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from common.encryption import decrypt, encrypt
from common.locks import lock
from insuregraph.models import Installation


def migrations_pending() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def prepare_database() -> None:
    """Every command works on a new, empty database, and after an upgrade."""
    with lock("migrate"):
        if migrations_pending():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        check_key()


def check_key() -> None:
    # Earlier releases kept this mark in the data folder.
    first = {"sealed": encrypt("InsureGraph"), "demo_loaded": (settings.HOME / "demo-loaded").exists()}
    try:
        decrypt(Installation.objects.get_or_create(pk=1, defaults=first)[0].sealed)
    except InvalidToken:
        raise ImproperlyConfigured(
            "비밀 키가 이 데이터베이스를 암호화한 키와 다릅니다. "
            "처음 설치한 곳의 secret_key 파일 내용을 INSUREGRAPH_SECRET_KEY로 지정하세요."
        ) from None
