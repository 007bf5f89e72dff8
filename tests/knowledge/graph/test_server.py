import subprocess
import sys
import time

import psutil
import pytest
from django.conf import settings

from insuregraph.home import CHECKOUT
from knowledge.graph.connection import cypher, engine
from knowledge.graph.engines import Neo4j
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.processes import find_process, name_process
from knowledge.graph.reader import open_readers
from knowledge.graph.server import LocalServer

JOIN_AND_WAIT = """
import pathlib, sys
from knowledge.graph.server import LocalServer
print(LocalServer(pathlib.Path(sys.argv[1])).join("128m"), flush=True)
input()
"""

local_only = pytest.mark.skipif(bool(settings.NEO4J_URL), reason="about the local server")


def stops(process):
    deadline = time.monotonic() + 60
    while find_process(process) and time.monotonic() < deadline:
        time.sleep(0.1)
    return find_process(process) is None


def test_the_server_is_shared_and_stops_even_if_its_last_user_is_killed(tmp_path):
    server = LocalServer(tmp_path)
    running = server.join("128m")
    command = [sys.executable, "-c", JOIN_AND_WAIT, tmp_path]
    with subprocess.Popen(command, cwd=CHECKOUT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        server.leave()
        assert server.running() == running
        other.kill()
    assert stops(running.process)


def test_a_server_that_cannot_start_points_to_its_log(tmp_path):
    server = LocalServer(tmp_path)
    with pytest.raises(GraphUnavailable, match=r"server\.log"):
        server.wait_until_ready(server.join("lots"))


@local_only
def test_a_killed_server_is_started_again_with_its_data(add_edition, rulebook):
    (reader,) = open_readers([add_edition()])
    running = engine().server.running()
    find_process(running.process).kill()
    assert stops(running.process)
    assert tuple(reader.coverages(["m", "r"])) == rulebook.coverages


@local_only
def test_the_server_listens_on_loopback_only(graph):
    cypher("RETURN 1")
    sockets = find_process(engine().server.running().process).net_connections()
    hosts = {each.laddr.ip.removeprefix("::ffff:") for each in sockets if each.status == psutil.CONN_LISTEN}
    assert hosts == {"127.0.0.1"}


def test_a_reused_process_id_is_not_taken_for_the_old_process():
    pid, started = name_process().split("-")
    assert find_process(f"{pid}-{started}") == psutil.Process()
    assert find_process(f"{pid}-{int(started) - 60}") is None


@pytest.mark.parametrize("url", ["localhost:7687", "bolt://localhost:7687", "http://neo4j:secret@localhost"])
def test_a_malformed_neo4j_url_is_explained(url):
    with pytest.raises(GraphUnavailable, match="NEO4J_URL"):
        Neo4j(url).open_driver()
