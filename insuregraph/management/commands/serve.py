import errno
import logging
import socket
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from filelock import Timeout

from accounts.actions import FIRST_ADMINISTRATOR, create_first_administrator
from common.locks import lock
from common.outages import outage_behind
from common.storage import drop_unused_copies
from insuregraph.home import serving_lock
from insuregraph.launcher.children import Child, run_command
from insuregraph.models import Installation
from knowledge.actions import prepare_to_serve
from knowledge.graph.connection import engine, graph_server

logger = logging.getLogger(__name__)

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8000, 8020)
MOST_PROCESSES = 64
_UPKEEP_SECONDS = 3


class Command(BaseCommand):
    help = "Start the graph server, the worker and the web server, and restart any that dies. Ctrl-C stops them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=LOOPBACK, help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, help="default: the first free port from 8000; 0 is any free port")
        parser.add_argument("--web", type=int, default=1, metavar="N", help="web processes (default: 1)")
        parser.add_argument("--workers", type=int, default=2, metavar="N", help="jobs run at once (default: 2)")

    def handle(self, *args: Any, host: str, port: int | None, web: int, workers: int, **options: Any) -> None:
        if not (0 <= web <= MOST_PROCESSES and 0 <= workers <= MOST_PROCESSES and web + workers):
            raise CommandError(f"--web과 --workers는 0부터 {MOST_PROCESSES}까지이고, 둘 다 0일 수는 없습니다.")
        address_file = settings.HOME / "address"
        with ExitStack() as stack, suppress(KeyboardInterrupt):
            try:
                stack.enter_context(serving_lock(settings.HOME))
            except Timeout:
                address = address_file.read_text() if address_file.exists() else ""
                raise CommandError(f"이 데이터 폴더로 이미 실행 중입니다. {address}") from None
            children, address = [Child("worker", workers)] if workers else [], ""
            if web:
                listener = stack.enter_context(_listen(host, port))
                address = _address_of(listener)
                address_file.write_text(address)
                shared = {"PROMETHEUS_MULTIPROC_DIR": stack.enter_context(_metrics_folder())} if web > 1 else {}
                children += [
                    Child("web", listener.fileno(), files=[listener.fileno()], environment=shared) for _ in range(web)
                ]
            self._say("InsureGraph를 시작합니다…")
            stack.enter_context(graph_server())
            for child in children:  # they get ready while the graph server does
                stack.callback(child.stop)
                child.keep_alive()
            self._prepare(address)
            _supervise(children)
        self._say("InsureGraph를 멈췄습니다.")

    def _prepare(self, address: str) -> None:
        self._despite_outages(prepare_to_serve)
        if address:
            with lock("first-start"):
                self._despite_outages(self._load_demo_once)
                self._say(f"\n  주소      {address}")
                # Last, so that a start that fails does not use up the one showing of the password.
                if password := create_first_administrator():
                    self._say(f"  관리자    {FIRST_ADMINISTRATOR}\n  비밀번호  {password}  (이번에만 표시합니다)")
        self._say(f"  데이터    {settings.HOME}\n\n멈추려면 Ctrl-C를 누르세요.")
        connection.close()

    def _despite_outages(self, step: Callable[[], None]) -> None:
        """Pages that do not need what is down still work, and the others say why they do not."""
        try:
            step()
        except Exception as error:
            if not (outage := outage_behind(error)):
                raise
            self.stderr.write(outage.message)

    def _load_demo_once(self) -> None:
        """Once, so that demo policies that were deleted stay deleted. After a failure the next start tries again."""
        if not Installation.objects.get().demo_loaded:
            self._say("예시 약관을 불러옵니다…")
            if run_command("load_demo"):
                Installation.objects.update(demo_loaded=True)

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _supervise(children: list[Child]) -> None:
    due = 0.0
    while True:
        try:
            for child in children:
                child.keep_alive()
            if time.monotonic() > due:
                due = time.monotonic() + _UPKEEP_SECONDS
                engine().start()
                drop_unused_copies()
        except OSError:
            logger.exception("A process could not be restarted")
        time.sleep(0.2)


def _metrics_folder() -> "TemporaryDirectory[str]":
    """In memory where possible: counters are mapped files, and writing to one on a full disk kills the process."""
    return TemporaryDirectory(prefix="insuregraph-metrics-", dir="/dev/shm" if Path("/dev/shm").is_dir() else None)


def _address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _listen(host: str, port: int | None) -> socket.socket:
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OverflowError:
            raise CommandError("포트는 0부터 65535까지의 수여야 합니다.") from None
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CommandError(f"{host}의 {candidate}번 포트를 열 수 없습니다: {error.strerror}") from error
    taken = f"{USUAL_PORTS[0]}~{USUAL_PORTS[-1]}" if port is None else port
    raise CommandError(f"{taken}번 포트를 다른 프로그램이 쓰고 있습니다. --port로 다른 번호를 지정하세요.")
