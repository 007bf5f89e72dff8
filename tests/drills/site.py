"""A running installation, and its users' browsers and programs."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx
import psutil
from django.conf import settings
from django.test import Client

from accounts.models import User
from insuregraph.home import CHECKOUT
from insuregraph.operations.installation import prepare_database

PATIENCE = 300  # seconds
MANAGE = [sys.executable, str(CHECKOUT / "manage.py")]


def eventually(check, what, pause=0.2):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(psutil.Error, httpx.TransportError):
            if found := check():
                return found
        time.sleep(pause)
    raise AssertionError(f"Waited in vain for {what}")


def begin():
    prepare_database()
    assert not User.objects.exists(), "A drill needs an empty database"


def command(*arguments, environment=None, succeeds=True):
    """Returns what it printed."""
    done = subprocess.run(
        [*MANAGE, *map(str, arguments)], env=os.environ | (environment or {}), capture_output=True, text=True
    )
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    return (done.stdout + done.stderr).strip()


class Site:
    def __init__(self, process, printed):
        self.launcher = psutil.Process(process.pid)
        self.address = "".join(re.findall(r"http://127\.0\.0\.1:\d+", printed)[:1])

    def client(self, **options):
        return httpx.Client(base_url=self.address, trust_env=False, timeout=PATIENCE, **options)

    def program(self, key):
        return self.client(headers={"Authorization": f"Bearer {key}"})

    def browser(self, user):
        signed_in = Client()
        signed_in.force_login(user)
        token = "0" * 32
        cookies = {"sessionid": signed_in.cookies[settings.SESSION_COOKIE_NAME].value, "csrftoken": token}
        return self.client(cookies=cookies, headers={"X-CSRFToken": token})

    def ready(self):
        with self.client() as client:
            return client.get("/readyz").is_success

    def child(self, role):
        return next((each for each in self.launcher.children() if _runs(each, role)), None)


def _runs(process, role):
    return process.status() != psutil.STATUS_ZOMBIE and f"insuregraph.launcher.{role}" in process.cmdline()


@contextmanager
def serving(*options, environment=None):
    """Its log goes to this process's standard error."""
    arguments = [*MANAGE, "serve", "--port", "0", *options]
    with subprocess.Popen(
        arguments, env=os.environ | (environment or {}), stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            printed = ""
            while "Ctrl-C" not in printed:
                printed += (line := process.stdout.readline())
                assert line, f"It did not start: {printed}"
            yield Site(process, printed)
        finally:
            process.terminate()
            process.communicate()
