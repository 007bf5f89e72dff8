"""The `insuregraph` command: with no subcommand it serves, and otherwise it is `manage.py`."""

import os
import signal
import sys

import django
from django.conf import settings
from django.core.management import call_command, execute_from_command_line, get_commands
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

# These look at the schema or change it, so they must find it as it is.
_SCHEMA_COMMANDS = {"check", "makemigrations", "migrate", "showmigrations", "sqlmigrate", "squashmigrations"}


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    manage(["insuregraph", *arguments])


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "insuregraph.settings")
    django.setup()
    command = argv[1] if len(argv) > 1 else ""
    for stop in (signal.SIGINT, signal.SIGTERM):  # a shell starts background jobs with SIGINT ignored
        signal.signal(stop, signal.default_int_handler)
    try:
        if command in get_commands().keys() - _SCHEMA_COMMANDS and not {"-h", "--help"} & set(argv):
            _migrate()
        execute_from_command_line(argv)
    except KeyboardInterrupt:
        sys.exit(130)


def _migrate() -> None:
    """Every command works on a new, empty data folder, and after an upgrade."""
    with FileLock(settings.HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
