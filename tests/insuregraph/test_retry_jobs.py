from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from insuregraph.models import FailedJob
from insuregraph.operations import upkeep

SWEEP = "insuregraph.operations.upkeep.sweep"
FAILED = "admin:insuregraph_failedjob_changelist"


def test_an_administrator_sees_why_a_job_failed_and_runs_it_again(client, expert, monkeypatch):
    now, runs = timezone.now(), []
    monkeypatch.setattr(upkeep, "sweep", lambda: runs.append(1))
    job = FailedJob.objects.create(id="1", func=SWEEP, result="<디스크>", success=False, started=now, stopped=now)
    client.force_login(expert)
    assert client.get(reverse(FAILED)).status_code == 403
    client.force_login(User.objects.create_superuser("root"))
    assert "&lt;디스크&gt;" in client.get(reverse("admin:insuregraph_failedjob_change", args=[job.pk])).text
    page = client.post(reverse(FAILED), {"action": "retry", "_selected_action": job.pk}, follow=True)
    assert "1개를 다시 실행합니다" in page.text
    assert (runs, FailedJob.objects.count()) == ([1], 0)
