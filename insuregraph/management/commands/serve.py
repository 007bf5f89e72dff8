import errno
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from filelock import FileLock, Timeout
from waitress.server import create_server

from accounts.actions import FIRST_ADMINISTRATOR, create_first_administrator
from insuregraph.worker import Worker
from knowledge.actions import prepare_to_serve
from knowledge.graph.connection import graph_server
from knowledge.graph.errors import GraphUnavailable

HOST = "127.0.0.1"
USUAL_PORTS = range(8000, 8020)
LARGEST_REQUEST = 1024**3
THREADS = 8


class Command(BaseCommand):
    help = "Start the graph server, the worker and the web server. Ctrl-C stops them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, help="default: the first free port from 8000; 0 is any free port")

    def handle(self, *args: Any, port: int | None, **options: Any) -> None:
        address_file = settings.HOME / "address"
        try:
            running = FileLock(settings.HOME / "serve.lock").acquire(timeout=0)
        except Timeout:
            address = address_file.read_text() if address_file.exists() else ""
            raise CommandError(f"이 데이터 폴더로 이미 실행 중입니다. {address}") from None
        try:
            with running, _listen(port) as listener, graph_server(), suppress(KeyboardInterrupt):
                address = f"http://{HOST}:{listener.getsockname()[1]}/"
                address_file.write_text(address)
                self._serve(listener, address)
        except GraphUnavailable as error:
            raise CommandError(str(error)) from error
        self._say("InsureGraph를 멈췄습니다.")

    def _serve(self, listener: socket.socket, address: str) -> None:
        self._say("InsureGraph를 시작합니다…")
        prepare_to_serve()
        self._load_demo_once()
        server = create_server(
            get_wsgi_application(), sockets=[listener], threads=THREADS, max_request_body_size=LARGEST_REQUEST
        )
        with Worker(settings.HOME):
            self._say(f"\n  주소      {address}")
            # Last, so that a start that fails does not use up the one showing of the password.
            if password := create_first_administrator():
                self._say(f"  관리자    {FIRST_ADMINISTRATOR}\n  비밀번호  {password}  (이번에만 표시합니다)")
            self._say(f"  데이터    {settings.HOME}\n\n멈추려면 Ctrl-C를 누르세요.")
            server.run()

    def _load_demo_once(self) -> None:
        """Once, so that demo policies that were deleted stay deleted."""
        loaded = settings.HOME / "demo-loaded"
        if not loaded.exists():
            self._say("예시 약관을 불러옵니다…")
            try:
                call_command("load_demo", stdout=self.stdout)
                loaded.touch()
            except CommandError as error:  # not worth refusing to start; the next start tries again
                self.stderr.write(str(error))

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _listen(port: int | None) -> socket.socket:
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((HOST, candidate))
        except OverflowError:
            raise CommandError("포트는 0부터 65535까지의 수여야 합니다.") from None
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CommandError(f"{candidate}번 포트를 열 수 없습니다: {error.strerror}") from error
    taken = f"{USUAL_PORTS[0]}~{USUAL_PORTS[-1]}" if port is None else port
    raise CommandError(f"{taken}번 포트를 다른 프로그램이 쓰고 있습니다. --port로 다른 번호를 지정하세요.")
