"""The launcher as a user runs it: real processes on a data folder of their own."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import httpx
import psutil
import pytest
from django.core.management import CommandError, call_command

from insuregraph.home import CHECKOUT

WORKER, WEB = "insuregraph.launcher.worker", "insuregraph.launcher.web"


@dataclass
class Launched:
    process: subprocess.Popen
    printed: str

    @property
    def address(self):
        return re.search(r"http://127\.0\.0\.1:\d+", self.printed)[0]

    def child(self, role):
        children = psutil.Process(self.process.pid).children()
        return next((each for each in children if role in each.cmdline()), None)

    def family(self):
        """Once the django-q2 cluster has forked its own children."""
        launcher = psutil.Process(self.process.pid)
        assert eventually(lambda: sum(WORKER in each.cmdline() for each in launcher.children(recursive=True)) > 4)
        return launcher.children(recursive=True)


def eventually(check):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        with suppress(psutil.Error):
            if check():
                return True
        time.sleep(0.2)
    return False


def gone(processes):
    return eventually(lambda: not any(each.is_running() and each.status() != "zombie" for each in processes))


@contextmanager
def launch(home, installed):
    command = [installed] if installed else [sys.executable, str(CHECKOUT / "manage.py"), "serve"]
    environment = {**os.environ, "INSUREGRAPH_HOME": str(home), "DJANGO_SETTINGS_MODULE": "insuregraph.settings"}
    with subprocess.Popen(
        [*command, "--port", "0"],
        cwd=home,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            printed = ""
            while "Ctrl-C" not in printed and (line := process.stdout.readline()):
                printed += line
            yield Launched(process, printed)
        finally:
            process.kill()


def catalogue(address, password):
    with httpx.Client(base_url=address, trust_env=False, timeout=120) as browser:
        token = browser.get("/accounts/login/").cookies["csrftoken"]
        browser.post("/accounts/login/", data={"login": "admin", "password": password, "csrfmiddlewaretoken": token})
        assert browser.get("/static/insuregraph/base.css").is_success
        assert browser.get("/").is_success
        return set(re.findall(r'href="/policies/(\d+)/"', browser.get("/policies/").raise_for_status().text))


def test_first_start_then_a_kill_then_ctrl_c(tmp_path, pytestconfig):
    installed = pytestconfig.getoption("installed")
    with launch(tmp_path, installed) as first:
        password = re.search(r"비밀번호 +(\w+)", first.printed)[1]
        demo = catalogue(first.address, password)
        assert len(demo) >= 2

        with launch(tmp_path, installed) as rival:
            assert rival.process.wait() == 1
            assert f"이미 실행 중입니다. {first.address}" in rival.printed

        for role in (WEB, WORKER):
            dead = first.child(role)
            dead.kill()
            assert eventually(lambda role=role, dead=dead: first.child(role) not in (None, dead))
        assert catalogue(first.address, password) == demo

        left_behind = first.family()
        first.process.kill()

    with launch(tmp_path, installed) as second:
        assert "비밀번호" not in second.printed
        assert catalogue(second.address, password) == demo
        family = second.family()
        second.process.send_signal(signal.SIGINT)
        assert second.process.wait() == 0
    assert gone(left_behind + family)


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"{port}번 포트를 다른 프로그램이"):
            call_command("serve", port=port)


def test_an_impossible_port_is_refused():
    with pytest.raises(CommandError, match="65535"):
        call_command("serve", port=70000)
