"""The django-q2 cluster that runs beside the web server, and never outlives it.

The launcher holds the only writing end of a pipe to a keeper process, which runs the cluster in its own process group.
However the launcher ends, the pipe closes and the keeper kills that group. A job may run for hours, so there is no
waiting for it: jobs are written to survive being killed.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from insuregraph.home import PACKAGE

RESTART_SECONDS = 2


class Worker:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_running, daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._thread.join()

    def _keep_running(self) -> None:
        while not self._stopping.is_set():
            _release_tasks()
            with subprocess.Popen(
                [sys.executable, "-m", __name__],
                cwd=PACKAGE.parent,
                env={**os.environ, "INSUREGRAPH_HOME": str(self._home)},
                stdin=subprocess.PIPE,
                start_new_session=True,
            ) as keeper:
                while keeper.poll() is None and not self._stopping.wait(RESTART_SECONDS):
                    pass


def _release_tasks() -> None:
    """No worker is running, so the tasks that are locked would only wait for their locks to expire."""
    from django.utils import timezone  # imported here, because the keeper runs this file without Django
    from django_q.models import OrmQ

    OrmQ.objects.update(lock=timezone.now())


def _keep() -> None:
    def kill_group_after(wait: Callable[[], object]) -> None:
        wait()
        os.killpg(os.getpid(), signal.SIGKILL)

    cluster = subprocess.Popen([sys.executable, "-m", "insuregraph", "qcluster"], stdin=subprocess.DEVNULL)
    threading.Thread(target=kill_group_after, args=[cluster.wait]).start()
    kill_group_after(sys.stdin.read)


if __name__ == "__main__":
    _keep()
