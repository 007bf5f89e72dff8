"""The `insuregraph` command: with no subcommand it serves, and otherwise it is `manage.py`."""

import os
import signal
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands

from common.outages import outage_behind

# These look at the database or change its schema, so they must find it as it is.
_SCHEMA_COMMANDS = {
    *("check", "dbshell", "doctor", "restore"),
    *("makemigrations", "migrate", "showmigrations", "sqlmigrate", "squashmigrations"),
}


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    manage(["insuregraph", *arguments])


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "insuregraph.settings")
    for stop in (signal.SIGINT, signal.SIGTERM):  # a shell starts background jobs with SIGINT ignored
        signal.signal(stop, signal.default_int_handler)
    try:
        _execute(argv)
    except KeyboardInterrupt:
        sys.exit(130)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except Exception as error:
        if outage := outage_behind(error):
            sys.exit(f"{outage.message} 원인은 doctor 명령이 알려 줍니다.")
        raise


def _execute(argv: list[str]) -> None:
    django.setup()
    from insuregraph.operations.installation import prepare_database

    command = argv[1] if len(argv) > 1 else ""
    if command in get_commands().keys() - _SCHEMA_COMMANDS and not {"-h", "--help"} & set(argv):
        prepare_database()
    execute_from_command_line(argv)
