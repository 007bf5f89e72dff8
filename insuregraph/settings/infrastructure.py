"""Where state lives: the database, files, jobs, the graph and logs."""

import os
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from insuregraph.home import open_home, secret_key

HOME = open_home()
SCRATCH = HOME / "scratch"  # this host's own, and never backed up
SCRATCH.mkdir(exist_ok=True)
DEBUG = False

SECRET_KEY = os.environ.get("INSUREGRAPH_SECRET_KEY", "").strip() or secret_key(HOME)
if len(SECRET_KEY) < 32:
    raise ImproperlyConfigured("INSUREGRAPH_SECRET_KEY는 32자 이상이어야 합니다.")


def _database(url: str) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": HOME / "insuregraph.sqlite3",
            "CONN_MAX_AGE": 600,  # a new connection parses the whole schema
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;",
            },
            # A file, so that the threads of a live test server each have a connection of their own.
            "TEST": {"NAME": HOME / "test.sqlite3"},
        }
    try:
        parsed = dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    except ValueError:
        parsed = {}
    if parsed.get("ENGINE") != "django.db.backends.postgresql" or not parsed.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL은 postgres://사용자:비밀번호@호스트:5432/이름 꼴이어야 합니다.")
    return {**parsed, "OPTIONS": {"connect_timeout": 5, **parsed.get("OPTIONS", {})}}


def _storage(url: str) -> dict[str, Any]:
    """Files are never served directly: a view checks who may see each."""
    if not url:
        return {"BACKEND": "common.storage.LocalStorage"}
    from botocore.config import Config  # slow to import

    address = urlsplit(url)
    if address.scheme != "s3" or not address.netloc:
        raise ImproperlyConfigured("INSUREGRAPH_S3_URL은 s3://버킷/폴더 꼴이어야 합니다.")
    options = {
        "bucket_name": address.netloc,
        "location": address.path.strip("/"),
        "file_overwrite": False,
        "max_memory_size": 8 * 1024**2,
        "client_config": Config(connect_timeout=3, read_timeout=30, retries={"mode": "standard", "max_attempts": 2}),
    }
    return {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": options}


def _broker(url: str) -> dict[str, Any]:
    if not url:
        return {"orm": "default", "broker_class": "insuregraph.brokers.DatabaseBroker"}
    if not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL은 redis://호스트:6379/0 꼴이어야 합니다.")
    return {"redis": url, "broker_class": "insuregraph.brokers.RedisBroker"}


DATABASES = {"default": _database(os.environ.get("DATABASE_URL", "").strip())}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

S3_URL = os.environ.get("INSUREGRAPH_S3_URL", "").strip()
STORAGES = {
    "default": _storage(S3_URL),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_ROOT = HOME / "files"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_TEMP_DIR = SCRATCH  # on the same disk, so that keeping an upload is a rename
DATA_UPLOAD_MAX_NUMBER_FILES = 300
INSURER_TEMPLATES = os.environ.get("INSUREGRAPH_TEMPLATES") != "off"

JOB_SECONDS = 6 * 60 * 60  # enough to read the longest accepted file by OCR
Q_CLUSTER = {
    "name": "insuregraph",
    "label": "작업",
    **_broker(os.environ.get("REDIS_URL", "").strip()),
    "cache": "local",  # or its statistics would be written to the database twice a second
    "timeout": JOB_SECONDS,
    "retry": JOB_SECONDS + 60,  # django-q2 insists on it; our brokers do not read it
    "queue_limit": 1,
    "ack_failures": True,
    "max_attempts": 1,
    "catch_up": False,
    "daemonize_workers": False,  # jobs read files in child processes
    "recycle": 50,
    "poll": 0.5,
}

NEO4J_URL = os.environ.get("NEO4J_URL", "")
GRAPH_MEMORY = os.environ.get("INSUREGRAPH_GRAPH_MEMORY", "1g")

METRICS_TOKEN = os.environ.get("INSUREGRAPH_METRICS_TOKEN", "").strip()

_LEVEL = os.environ.get("INSUREGRAPH_LOG_LEVEL", "").strip().upper() or "WARNING"
if _LEVEL not in ("INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured("INSUREGRAPH_LOG_LEVEL은 info, warning, error 중 하나여야 합니다.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "insuregraph.operations.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    # Libraries stay at WARNING: at INFO they log addresses and payloads.
    "root": {"handlers": ["stderr"], "level": "ERROR" if _LEVEL == "ERROR" else "WARNING"},
    "loggers": {
        "insuregraph": {"level": _LEVEL},
        "django": {"handlers": [], "level": "WARNING"},
        **{name: {"level": "ERROR"} for name in ("django.request", "neo4j", "pypdf", "waitress.queue")},
    },
}
