"""The local ArcadeDB server. All processes on one data folder share it, and it runs for as long as any of them does."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict, dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from importlib.metadata import distribution
from pathlib import Path

import psutil
from filelock import FileLock

from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.processes import find_process, name_process

HOST = "127.0.0.1"
DATABASE = "g"
USER = "root"
START_SECONDS = 180
STOP_SECONDS = 30
_PAGE_CACHE_MB = 160  # the operating system caches the rest of its files

_JAVA_OPTIONS = [
    "--add-exports=java.management/sun.management=ALL-UNNAMED",
    "--add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED",
    "--add-opens=java.base/java.nio.channels.spi=ALL-UNNAMED",
    "--add-modules=jdk.incubator.vector",
    "-XX:+UseSerialGC",
    # The heap grows with what is in use, and shrinks again, whatever its ceiling.
    "-Xms128m",
    "-Xmn64m",
    "-XX:MinHeapFreeRatio=15",
    "-XX:MaxHeapFreeRatio=30",
    "-XX:TieredStopAtLevel=1",
    "-XX:+ExitOnOutOfMemoryError",
]


@dataclass(frozen=True, slots=True)
class Running:
    process: str
    bolt_port: int
    http_port: int


class LocalServer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._users = folder / "users"
        self._state = folder / "server.json"
        self._password = folder / "password"
        self._log = folder / "server.log"

    @property
    def password(self) -> str:
        return self._password.read_text()

    def join(self, memory: str) -> Running:
        """Count this process as a user, and start the server unless it runs. Does not wait for it."""
        self._users.mkdir(parents=True, exist_ok=True)
        with self._lock():
            (self._users / name_process()).touch()
            return self.running() or self._start(memory)

    def leave(self) -> None:
        (self._users / name_process()).unlink(missing_ok=True)
        self.stop_if_unused()

    def running(self) -> Running | None:
        with suppress(OSError, ValueError):
            running = Running(**json.loads(self._state.read_text()))
            if find_process(running.process):
                return running
        return None

    def wait_until_ready(self, running: Running) -> None:
        deadline = time.monotonic() + START_SECONDS
        while find_process(running.process) and time.monotonic() < deadline:
            # Bolt listens before the database is open, so ask over HTTP.
            with suppress(OSError, HTTPException), closing(HTTPConnection(HOST, running.http_port, timeout=5)) as http:
                http.request("GET", "/api/v1/ready")
                if http.getresponse().status == HTTPStatus.NO_CONTENT:
                    return
            time.sleep(0.05)
        raise GraphUnavailable(f"그래프 서버를 시작하지 못했습니다. 원인은 {self._log}에 있습니다.")

    def stop_if_unused(self) -> None:
        if not self._users.exists():
            return
        with self._lock():
            for user in self._users.iterdir():
                if find_process(user.name):
                    return
                user.unlink(missing_ok=True)
            if running := self.running():
                _stop(running.process)

    def _lock(self) -> FileLock:
        return FileLock(self.folder / "server.lock")

    def _start(self, memory: str) -> Running:
        if not self._password.exists() or not self.password:
            self._password.touch(mode=0o600)
            self._password.write_text(secrets.token_hex(16))
        bolt_port, http_port = _free_ports(2)
        settings = {
            "server.rootPath": self.folder,
            "server.rootPasswordPath": self._password,
            "server.mode": "production",
            "server.httpIncomingHost": HOST,
            "server.httpIncomingPort": http_port,
            "server.defaultDatabases": f"{DATABASE}[{USER}]",
            "server.plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin",
            "maxPageRAM": _PAGE_CACHE_MB,
            "serverMetrics": "false",
            "bolt.host": HOST,
            "bolt.port": bolt_port,
            "bolt.defaultDatabase": DATABASE,
        }
        package = Path(str(distribution("arcadedb-embedded").locate_file("arcadedb_embedded")))
        jars = sorted(str(jar) for jar in package.glob("jars/*.jar") if not jar.name.startswith("arcadedb-mcp"))
        server = self._spawn(
            str(package / "jre" / "bin" / "java"),
            f"-Xmx{memory}",
            *_JAVA_OPTIONS,
            *(f"-Darcadedb.{name}={value}" for name, value in settings.items()),
            *("-cp", os.pathsep.join(jars)),
            "com.arcadedb.server.ArcadeDBServer",
        )
        running = Running(server, bolt_port, http_port)
        try:
            self._state.write_text(json.dumps(asdict(running)))
        except OSError:  # nobody could find it again
            _stop(server)
            raise
        self._spawn(sys.executable, "-m", __name__, str(self.folder), server, cwd=Path(__file__).parents[2])
        return running

    def _spawn(self, *command: str, cwd: Path | None = None) -> str:
        """In a session of its own: Ctrl-C must not take the server from under its other users."""
        with self._log.open("ab") as log:
            child = subprocess.Popen(
                command,
                cwd=cwd or self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        _children.append(child)
        return name_process(child.pid)


_children: list[subprocess.Popen[bytes]] = []  # kept, since Python warns about a dropped child that still runs


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


def _stop(name: str) -> None:
    with suppress(psutil.NoSuchProcess):
        if process := find_process(name):
            process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        while process := find_process(name):
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.05)


def _watch(folder: Path, name: str) -> None:
    """Stop the server when its last user was killed before it could."""
    while find_process(name):
        if folder.exists():
            LocalServer(folder).stop_if_unused()
        else:
            _stop(name)
        time.sleep(1)


if __name__ == "__main__":
    _watch(Path(sys.argv[1]), sys.argv[2])
