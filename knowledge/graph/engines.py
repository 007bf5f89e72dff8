"""All that differs between the two graph servers. Everything else is the same Cypher over Bolt."""

from pathlib import Path
from typing import Protocol
from urllib.parse import unquote, urlsplit

from neo4j import Driver, GraphDatabase

from common.outages import Outage, check_room
from knowledge.graph import server
from knowledge.graph.errors import GraphUnavailable

CONNECT_SECONDS = 3


class Engine(Protocol):
    def start(self) -> None: ...

    def stop(self) -> None: ...

    def check_writable(self) -> None: ...

    def open_driver(self) -> Driver: ...


class ArcadeDB:
    def __init__(self, folder: Path, memory: str) -> None:
        self.server = server.LocalServer(folder)
        self._memory = memory

    def start(self) -> None:
        self.server.join(self._memory)

    def stop(self) -> None:
        self.server.leave()

    def check_writable(self) -> None:
        """The server is never left to meet a full disk in the middle of a commit."""
        try:
            check_room(self.server.folder.parent)
        except Outage as full:
            raise GraphUnavailable(full.message) from full

    def open_driver(self) -> Driver:
        running = self.server.join(self._memory)
        self.server.wait_until_ready(running)
        address = f"bolt://{server.HOST}:{running.bolt_port}"
        return GraphDatabase.driver(address, auth=(server.USER, self.server.password))


class Neo4j:
    """Run by someone else, so there is nothing to start or stop."""

    def __init__(self, url: str) -> None:
        self._url = url

    def start(self) -> None:
        pass

    def stop(self) -> None:
        pass

    def check_writable(self) -> None:
        pass

    def open_driver(self) -> Driver:
        scheme, _, rest = self._url.partition("://")
        credentials, _, address = rest.rpartition("@")
        user, _, password = credentials.partition(":")
        if not (scheme.startswith(("bolt", "neo4j")) and user and address) or urlsplit(f"//{address}").path.strip("/"):
            raise GraphUnavailable("NEO4J_URL은 bolt://사용자:비밀번호@호스트:7687 꼴이어야 합니다.")
        auth = unquote(user), unquote(password)
        return GraphDatabase.driver(f"{scheme}://{address}", auth=auth, connection_timeout=CONNECT_SECONDS)
