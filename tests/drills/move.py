"""Back up, wipe and restore; then move to other servers, and run there as three hosts with a data folder each."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection
from django.urls import reverse

from answers.demo.catalogue import suggested_questions
from policies.models import Document
from tests.api.clients import secret_for
from tests.drills.site import begin, command, eventually, serving
from tests.drills.work import Ingestion, Reviewing, answered, ask, demo_edition, new_planner

CUSTOMER = {"name": "가상고객", "birth_date": "1980-02-03", "phone": "010-0000-0000", "consent": True}
CONTRACT = {
    "insurer": "가온누리생명",
    "product": "무배당 한아름 암보험",
    "contract_date": "2025-04-10",
    "riders": [{"name": "주계약", "insured_won": 30_000_000}],
}


def run(options):
    begin()
    with TemporaryDirectory() as folder:
        backup = Path(folder, "backup.zip")
        with serving() as site:
            user = User(site)
            expected = user.sees(site)
            print(command("backup", backup))
        connection.close()
        shutil.rmtree(settings.HOME)
        print(command("restore", backup).splitlines()[0])
        with serving("--workers", "0") as site:
            assert user.sees(site) == expected
            print(command("audit"))
        print(f"After the wipe, all {len(expected)} responses are the same.")
        if options.servers:
            _move(backup, options.servers, user, expected)


def _move(backup, servers, user, expected):
    shared = servers | {"INSUREGRAPH_SECRET_KEY": settings.SECRET_KEY}
    hosts = [shared | {"INSUREGRAPH_HOME": str(backup.with_name(name))} for name in ("a", "b", "c")]
    if "INSUREGRAPH_S3_URL" not in servers:  # then as if a network folder were mounted on each
        for host in hosts:
            backup.with_name("files").mkdir(exist_ok=True)
            Path(host["INSUREGRAPH_HOME"]).mkdir()
            Path(host["INSUREGRAPH_HOME"], "files").symlink_to(backup.with_name("files"))
    print(command("restore", backup, environment=hosts[0]).splitlines()[0])
    with ExitStack() as stack:
        first = stack.enter_context(serving("--workers", "0", environment=hosts[0]))
        second = stack.enter_context(serving("--workers", "0", "--web", "2", environment=hosts[1]))
        stack.enter_context(serving("--web", "0", environment=hosts[2]))
        assert user.sees(first) == user.sees(second) == expected
        job, program = Ingestion(first).upload(first.program(user.key)), second.program(user.key)
        eventually(lambda: program.get(f"/api/v1/uploads/{job}/").json()["state"] == "finished", "the upload", pause=1)
        (file,) = program.get(f"/api/v1/uploads/{job}/").json()["files"]
        assert ask(program, file["edition"])["citations"]
        print(command("audit", environment=hosts[2]))
    print(f"On {', '.join(servers)} they are the same on both web hosts, and an upload crosses all three hosts.")


class User:
    """A planner with an upload, a customer and a past answer, in a catalogue that an expert has corrected."""

    def __init__(self, site):
        planner, reviewing, ingestion = new_planner(), Reviewing(site), Ingestion(site)
        self.key, self.edition = secret_for(planner), demo_edition()
        program = site.program(self.key)
        ingestion.upload(program)
        ingestion.check()
        reviewing.once()
        past = ask(program, self.edition)
        reviewing.correct(site.browser(reviewing.expert), "면책기간을 늘림", days=400)
        assert ask(program, self.edition)["verdict"] != past["verdict"]
        customer = answered(program.post("/api/v1/customers/", json=CUSTOMER), 201).json()["id"]
        answered(program.post(f"/api/v1/customers/{customer}/contracts/", json=CONTRACT), 200, 201)
        paths = [
            "editions/",
            f"answers/{past['answer_id']}/",
            f"customers/{customer}/",
            f"customers/{customer}/analysis/",
        ]
        self.addresses = [f"/api/v1/{path}" for path in paths]
        document = Document.objects.get(edition__agency=planner.agency).pk
        self.files = [reverse("policies:original", args=[document]), reverse("policies:page_image", args=[document, 1])]
        self.cookies = site.browser(planner).cookies
        editions = dict(Document.objects.values_list("name", "edition"))
        self.questions = [
            {"question": each.text, "editions": [editions[policy.file_name] for policy in each.policies]}
            for each in suggested_questions()
        ]

    def sees(self, site):
        program, browser = site.program(self.key), site.client(cookies=self.cookies)
        answers = [answered(program.post("/api/v1/answers/", json=each), 200, 201).json() for each in self.questions]
        return [
            *([each[name] for name in ("status", "verdict", "amount_won", "text")] for each in answers),
            *(answered(program.get(each), 200).text.replace(site.address, "") for each in self.addresses),
            *(answered(browser.get(each), 200).content for each in self.files),
        ]
