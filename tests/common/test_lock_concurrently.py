import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import connection

from common.locks import lock

HOLD = """
import pathlib, sys
from django.conf import settings
from common.locks import lock

settings.HOME, settings.DATABASES["default"]["NAME"] = pathlib.Path(sys.argv[1]), sys.argv[2]
with lock("shared"):
    print("held", flush=True)
    input()
"""


def test_threads_take_turns(db):
    inside, most = [], []

    def enter(_):
        with lock("turns"):
            inside.append(1)
            time.sleep(0.01)
            most.append(len(inside))
            inside.pop()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(enter, range(6)))

    assert most == [1] * 6


def test_a_lock_is_held_against_other_processes_until_its_holder_is_killed(db):
    command = [sys.executable, "-c", HOLD, str(settings.HOME), str(connection.settings_dict["NAME"])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"held\n"
        with lock("shared", seconds=0) as same, lock("another", seconds=0) as other:
            assert (same, other) == (False, True)
        holder.kill()
    with lock("shared", seconds=60) as freed:
        assert freed


def test_a_lock_outlasts_the_closing_of_the_database_connection(transactional_db):
    with lock("kept"):
        connection.close()
        with lock("kept", seconds=0) as again:
            assert not again
