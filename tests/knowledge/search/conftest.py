import json
import zlib

import pytest

from knowledge.graph.reader import open_readers
from knowledge.search.letters import letters, pairs
from policies.ingestion.actions import ingest_paths
from tests.answers.lookup.fictional import terms
from tests.local_server import LocalServer, QuietHandler


def toy_vector(text, size):
    vector = [0.01] * size
    for pair in pairs(letters(text)):
        vector[zlib.crc32(pair.encode()) % size] += 1
    return vector


class Endpoint(QuietHandler):
    """OpenAI's /embeddings with Upstage's limit on inputs. `server.replies` are sent first, one to a request."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({"path": self.path, "headers": self.headers, **body})
        if self.server.replies:
            status, reply = self.server.replies.pop(0)
        elif len(body["input"]) > 100 or not all(body["input"]):
            status, reply = 400, {"error": {"message": "bad input", "type": "invalid_request_error"}}
        else:
            size = 768 if body["model"].startswith("large") else 512
            rows = [{"index": at, "embedding": toy_vector(text, size)} for at, text in enumerate(body["input"])]
            status, reply = 200, {"object": "list", "model": body["model"], "data": rows[::-1]}
        data = json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(data)


@pytest.fixture
def endpoint(monkeypatch):
    server = LocalServer(Endpoint)
    server.requests, server.replies = [], []
    monkeypatch.setenv("INSUREGRAPH_EMBEDDING_BASE_URL", f"{server.url}/v1")
    monkeypatch.setenv("INSUREGRAPH_EMBEDDING_MODEL", "small-passage")
    monkeypatch.setenv("INSUREGRAPH_EMBEDDING_API_KEY", "test-key")
    with server:
        yield server


@pytest.fixture
def ingest(transactional_db, graph, tmp_path):
    def ingest(*replacements, name="약관.txt"):
        (tmp_path / name).write_text(terms(*replacements), "utf-8")
        (file,) = ingest_paths([tmp_path / name])
        return open_readers([file.document.edition])[0]

    return ingest
