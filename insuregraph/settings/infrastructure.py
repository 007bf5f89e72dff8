"""Where state lives: the database, files, jobs, the graph and logs."""

import os

from insuregraph.home import open_home, secret_key

HOME = open_home()
SECRET_KEY = secret_key(HOME)
DEBUG = False

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "insuregraph.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;",
        },
        # A file, so that the threads of a live test server each have a connection of their own.
        "TEST": {"NAME": HOME / "test.sqlite3"},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

MEDIA_ROOT = HOME / "files"  # never served directly: a view checks who may see each file
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_TEMP_DIR = HOME / "uploads"  # on the same disk, so that keeping an upload is a rename
FILE_UPLOAD_TEMP_DIR.mkdir(exist_ok=True)
DATA_UPLOAD_MAX_NUMBER_FILES = 300
INSURER_TEMPLATES = os.environ.get("INSUREGRAPH_TEMPLATES") != "off"

JOB_SECONDS = 6 * 60 * 60  # enough to read the longest accepted file by OCR
Q_CLUSTER = {
    "name": "insuregraph",
    "label": "작업",
    "orm": "default",
    "workers": 2,
    "timeout": JOB_SECONDS,
    # A task is locked from when it is fetched, and may wait behind two others before it starts.
    "retry": 3 * JOB_SECONDS + 60,
    "queue_limit": 1,
    "ack_failures": True,
    "max_attempts": 1,
    "catch_up": False,
    "daemonize_workers": False,  # jobs read files in child processes
    "recycle": 50,
    "poll": 0.5,
    "log_level": "WARNING",
}

NEO4J_URL = os.environ.get("NEO4J_URL", "")
GRAPH_MEMORY = os.environ.get("INSUREGRAPH_GRAPH_MEMORY", "1g")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {name: {"level": "ERROR"} for name in ("django.request", "neo4j", "pypdf", "waitress.queue")},
}
