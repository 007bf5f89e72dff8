"""Child processes that are restarted when they die, and never outlive the launcher.

Each runs in a process group of its own, and reads a pipe whose only writing end the launcher holds. However the
launcher ends, the pipe closes and the child kills its group. A job may run for hours, so there is no waiting for it:
jobs are written to survive being killed.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from insuregraph.home import PACKAGE

logger = logging.getLogger(__name__)

RESTART_SECONDS = 3  # the least between two starts
STOP_SECONDS = 10


def python_environment() -> dict[str, str]:
    """Lets `python -P -m insuregraph` find this very copy of the project, from any folder."""
    paths = [str(PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}


def run_command(name: str) -> bool:
    """In a process of its own, which reads the settings afresh and takes its memory along when it ends."""
    return subprocess.run([sys.executable, "-P", "-m", "insuregraph", name], env=python_environment()).returncode == 0


class Child:
    def __init__(
        self, role: str, number: int, *, files: Sequence[int] = (), environment: Mapping[str, str] | None = None
    ) -> None:
        self._role = role
        self._command = [sys.executable, "-P", "-m", f"{__package__}.{role}", str(number)]
        self._files = files
        self._environment = {**python_environment(), **(environment or {})}
        self._process: subprocess.Popen[bytes] | None = None
        self._due = 0.0

    def keep_alive(self) -> None:
        if self._process and self._process.poll() is not None:
            logger.error("The %s process ended with status %s and is restarted", self._role, self._process.returncode)
            self.stop()
        if self._process is None and time.monotonic() >= self._due:
            self._due = time.monotonic() + RESTART_SECONDS
            self._process = subprocess.Popen(
                self._command,
                env=self._environment,
                stdin=subprocess.PIPE,
                pass_fds=self._files,
                start_new_session=True,
            )

    def stop(self) -> None:
        if (process := self._process) is None:
            return
        self._process = None
        with process:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(STOP_SECONDS)
            with suppress(ProcessLookupError, PermissionError):  # macOS gives the latter for a group of zombies
                os.killpg(process.pid, signal.SIGKILL)


def begin_child() -> int:
    """Ties this process to the launcher's life, sets Django up, and returns the number that the launcher passed."""
    import django

    pipe = os.dup(sys.stdin.fileno())

    def wait_and_die() -> None:
        os.read(pipe, 1)
        os.killpg(0, signal.SIGKILL)

    def watch() -> None:
        threading.Thread(target=wait_and_die, daemon=True).start()

    watch()
    os.register_at_fork(after_in_child=watch)
    django.setup()
    return int(sys.argv[1])
