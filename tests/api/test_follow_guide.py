import re
from functools import partial
from pathlib import Path

import httpx

from accounts.partners import outbound, webhooks
from accounts.partners.models import Webhook
from answers.demo.catalogue import demo_policies
from answers.demo.typesetting import write_pdf
from policies.ingestion import jobs
from policies.models import Job
from tests.api.clients import secret_for

GUIDE = Path(__file__).parents[2] / "docs/api.md"


def test_the_guides_examples_run(demo, owner, application, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    write_pdf(demo_policies()[0], tmp_path / "약관.pdf")
    monkeypatch.setenv("API_URL", "http://localhost/api/v1/")
    monkeypatch.setenv("API_KEY", secret_for(owner))
    monkeypatch.setattr(httpx, "Client", partial(httpx.Client, transport=httpx.WSGITransport(application)))
    names = {"work": lambda: jobs.run_job(Job.objects.get().pk)}
    for example in re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL):
        exec(example.replace("time.sleep(2)", "work()"), names)
    assert names["file"]["edition"]

    sent = []
    monkeypatch.setattr(outbound, "post", lambda url, body, headers: sent.append((headers, body)) or 200)
    webhooks.send_now(Webhook.objects.create(user=owner, url="", secret="whsec_c2VjcmV0", events=[]))
    [(headers, body)] = sent
    assert names["is_genuine"]("whsec_c2VjcmV0", headers, body)
    assert not names["is_genuine"]("whsec_c2VjcmV0", headers, body + b" ")
