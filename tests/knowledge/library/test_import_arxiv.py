"""Against a local server that follows the arXiv API's manual. The papers are invented."""

import io
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.core.management import call_command
from django.db import connection

from common.refusal import Refusal
from knowledge.library import arxiv
from knowledge.library.actions import import_from_arxiv
from knowledge.library.models import Reference
from knowledge.library.search import search_library
from tests.local_server import LocalServer, QuietHandler

FEED = '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">{}</feed>'
ENTRY = """<entry><id>http://arxiv.org/abs/{}v2</id><published>2024-01-05T18:00:00Z</published>
<title>Spotting Invented\n  Insurance Fraud</title><summary>  We detect claims\nthat never happened. </summary>
<author><name>A. Example</name></author><author><name>B. Sample</name></author>
<category term="stat.ML"/><arxiv:primary_category term="cs.LG"/></entry>"""
ERROR = """<entry><id>http://arxiv.org/api/errors#bad</id><title>Error</title>
<summary>incorrect id format</summary></entry>"""


class Handler(QuietHandler):
    def do_GET(self):
        began, query = time.monotonic(), dict(parse_qsl(urlsplit(self.path).query))
        time.sleep(0.03)
        ids = query["id_list"].split(",") if "id_list" in query else ["2401.00001", "2401.00002"]
        status, body = self.server.reply or (200, FEED.format("".join(map(ENTRY.format, ids))))
        self.server.requests.append((began, time.monotonic(), query))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())


@pytest.fixture
def server(db, settings, monkeypatch):
    server = LocalServer(Handler)
    server.requests, server.reply = [], None
    settings.ARXIV_URL = f"{server.url}/api/query"
    assert arxiv.INTERVAL >= 3
    monkeypatch.setattr(arxiv, "INTERVAL", 0.15)
    with server:
        yield server


def test_paper_is_imported_once_by_any_form_of_its_id_and_found_in_korean(server, owner_client, owner, outsider):
    html = owner_client.post("/library/arxiv/", {"query": "arXiv:2401.00001v1", "limit": 10}, follow=True).text
    [(paper, added)] = import_from_arxiv(owner, "https://arxiv.org/pdf/2401.00001.pdf")

    assert "1편을 새로" in html
    assert (added, len(server.requests)) == (False, 1)
    assert (paper.title, paper.abstract) == (
        "Spotting Invented Insurance Fraud",
        "We detect claims that never happened.",
    )
    assert [value for _, value in paper.facts()][1:] == [
        *("A. Example, B. Sample", "2024-01-05", "cs.LG", "https://arxiv.org/abs/2401.00001")
    ]
    assert [found.reference for found in search_library(owner, ["보험사기"])] == [paper]
    assert search_library(outsider, ["보험사기"]) == []


@pytest.mark.parametrize(
    ("wanted", "sent"),
    [
        ("insurance (fraud)", {"search_query": "all:insurance AND all:fraud", "max_results": "2"}),
        ('ti:"fraud" AND cat:cs.LG', {"search_query": 'ti:"fraud" AND cat:cs.LG'}),
        ("2401.00001, math.PR/0309136", {"id_list": "2401.00001,math.PR/0309136"}),
    ],
)
def test_command_adds_to_the_shared_library(server, wanted, sent):
    call_command("import_arxiv", wanted, "--limit", "2", stdout=io.StringIO())

    assert sent.items() <= server.requests[0][2].items()
    assert Reference.objects.visible_to(None).count() == 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((400, FEED.format(ERROR)), "incorrect id format"),
        ((200, FEED.format("<entry><id>http://arxiv.org/api/x</id></entry>")), "찾지 못했습니다"),
        ((429, "Rate exceeded."), "HTTP 429"),
        ((200, "<html></html>"), "읽지 못했습니다"),
        ((200, FEED.format(ENTRY)[:90]), "읽지 못했습니다"),
    ],
)
def test_failure_is_named_and_not_remembered(server, owner_client, owner, reply, cause):
    server.reply = reply

    response = owner_client.post("/library/arxiv/", {"query": "2401.00009", "limit": 10})

    assert response.status_code == 400
    assert cause in response.text
    assert 'value="2401.00009"' in response.text
    server.reply = None
    assert import_from_arxiv(owner, "2401.00009")[0][1]
    assert server.requests[1][0] - server.requests[0][1] >= arxiv.INTERVAL


def test_slow_server_times_out(server, monkeypatch):
    monkeypatch.setattr(arxiv, "_TIMEOUT", 0.001)

    with pytest.raises(Refusal, match="응답이 늦습니다"):
        import_from_arxiv(None, "2401.00001")


def test_parallel_imports_take_turns(transactional_db, server):
    def fetch(number):
        try:
            return import_from_arxiv(None, f"2401.0000{number}")
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(fetch, range(3)))

    assert Reference.objects.count() == 3
    assert all(later[0] - earlier[1] >= arxiv.INTERVAL for earlier, later in pairwise(server.requests))
