"""What users do during a drill. Each kind of work notes what the service acknowledged, and checks it afterwards."""

import hashlib
import threading
import time
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags
from django_q.tasks import async_task

from accounts.billing.models import Payment, State, Subscription
from accounts.billing.tasks import run_billing
from accounts.models import Agency, Analysis, Plan, Role, User
from accounts.plans import plan_of
from answers.demo.catalogue import demo_policy
from answers.demo.typesetting import write_pdf
from answers.models import Question
from knowledge.models import Correction, Rule
from policies.models import Document, Job, JobFile
from reviews.models import Review
from tests.api.clients import secret_for
from tests.drills.site import eventually
from tests.reviews.fictional import _Fields

_numbers = count(1)


class Unavailable(Exception):
    """The service said, in so many words, that it cannot do this now."""


def answered(response, *statuses):
    if response.status_code == 503:
        raise Unavailable(response.text)
    assert response.status_code in statuses, (
        f"{response.request.url}: {response.status_code} {_words(response.text)[:2000]}"
    )
    return response


def _words(page):
    return " ".join(strip_tags(page).split())


def new_planner():
    number = next(_numbers)
    return User.objects.create_user(f"planner{number}", agency=Agency.objects.create(name=f"가상대리점 {number}"))


def new_policy():
    number = next(_numbers)
    policy = replace(demo_policy("general-cancer"), product=f"무배당 훈련{number}호 암보험")
    with TemporaryDirectory() as folder:
        return f"drill-{number}.pdf", write_pdf(policy, Path(folder, "policy.pdf")).read_bytes()


def demo_edition(key="life-cancer-2025"):
    return Document.objects.get(name=demo_policy(key).file_name).edition_id


def ask(program, edition, months=8):
    body = {"question": f"가입금액 3천만원, 가입 {months}개월째 위암이면 얼마?", "editions": [edition]}
    return answered(program.post("/api/v1/answers/", json=body), 200, 201).json()


class Work:
    def __init__(self, site):
        self.site = site
        self.under_way = threading.Event()  # set at each moment that is worth a kill


class Ingestion(Work):
    def __init__(self, site):
        super().__init__(site)
        self.accepted = {}  # by job, the file's hash

    def upload(self, program):
        name, content = new_policy()
        job = answered(program.post("/api/v1/uploads/", files={"files": (name, content)}), 202).json()["id"]
        self.accepted[job] = hashlib.sha256(content).hexdigest()
        return job

    def once(self):
        with self.site.program(secret_for(new_planner())) as program:
            job = self.upload(program)

            def finished():
                state = program.get(f"/api/v1/uploads/{job}/").json().get("state")
                if state == Job.State.RUNNING:
                    self.under_way.set()
                return state == Job.State.FINISHED

            eventually(finished, f"job {job}", pause=0.5)

    def check(self):
        eventually(lambda: not Job.objects.exclude(state=Job.State.FINISHED).exists(), "the jobs to finish")
        for job, sha256 in self.accepted.items():
            file = JobFile.objects.get(job=job)
            assert file.state == JobFile.State.DONE, (job, file.state, file.stage, file.code)
            assert Document.objects.get(sha256=sha256).edition.ready
        return f"{len(self.accepted)} uploads"


class Reviewing(Work):
    def __init__(self, site):
        super().__init__(site)
        Plan.objects.update(own_review_queue=False)  # so that every item comes to this expert
        self.expert = User.objects.create_user("expert", role=Role.EXPERT)
        self.answers, self.flagged, self.decided, self.notes = [], [], [], []

    def once(self):
        number = next(_numbers)
        with self.site.program(secret_for(new_planner())) as program, self.site.browser(self.expert) as browser:
            question = ask(program, demo_edition(), months=4 + number % 90)["answer_id"]
            self.answers.append(question)
            answered(program.post(f"/api/v1/answers/{question}/feedback/", json={"reason": "금액이 이상합니다"}), 202)
            self.flagged.append(question)
            address = Review.objects.open().get(question=question).get_absolute_url()
            self._send(browser, address, reject="1", verdict="payable", amount_won=str(number), text="약관에 따릅니다.")
            self.decided.append((question, number))
            self.correct(browser, f"훈련 {number}", days=30 + number)

    def correct(self, browser, note, days):
        """Changes the waiting period of a coverage in the shared catalogue."""
        waits = set(Rule.objects.filter(edition=demo_edition(), kind="wait").values_list("number", flat=True))
        rule = next(each for each in Rule.objects.filter(edition=demo_edition()) if waits & set(each.parts))
        address = reverse("admin:reviews_coveragerule_change", args=[rule.pk])
        self._send(browser, address, note=note, **{"waits-0-period": f"{days}일"})
        self.notes.append(note)

    def _send(self, browser, address, **typed):
        form = _Fields(answered(browser.get(address), 200).text)
        self.under_way.set()
        answered(browser.post(address, data=form.values | typed), 302)

    def check(self):
        eventually(lambda: not Correction.objects.filter(pending=True).exists(), "corrections to reach the graph")
        assert Question.objects.filter(pk__in=self.answers).count() == len(self.answers)
        assert Analysis.objects.filter(finished=True).count() <= Question.objects.count()
        assert all(Review.objects.filter(question=question).exists() for question in self.flagged)
        for question, amount in self.decided:
            assert Question.objects.get(pk=question).record.answer.amount_won == amount
        assert set(self.notes) <= set(Correction.history.values_list("note", flat=True))
        return f"{len(self.answers)} answers, {len(self.decided)} review decisions, {len(self.notes)} corrections"


class Billing(Work):
    """The first month is charged by the web server, and the second by the worker."""

    def __init__(self, site, toss):
        super().__init__(site)
        self.toss, self.subscribed, self.months_due = toss, [], {}

    def _charged_but_not_told(self):
        self.under_way.set()
        time.sleep(0.5)

    def once(self):
        user = new_planner()
        with self.site.browser(user) as browser:
            answered(browser.get(reverse("billing:checkout", args=["pro"])), 200)
            subscription = Subscription.objects.get(user=user)
            self.months_due[subscription.pk] = 1
            self.toss.inject("charge", self._charged_but_not_told)
            card = {
                "customerKey": str(subscription.customer_key),
                "authKey": self.toss.authorize(subscription.customer_key),
            }
            answered(browser.get(reverse("billing:card"), params=card), 302)
        self.subscribed.append(user)
        self.months_due[subscription.pk] = 2
        self.toss.inject("charge", self._charged_but_not_told)
        a_moment_ago = timezone.now() - timedelta(seconds=1)
        Subscription.objects.filter(pk=subscription.pk).update(paid_until=a_moment_ago, charge_at=a_moment_ago)
        async_task(run_billing)  # as its schedule would, within five minutes
        eventually(lambda: subscription.payments.filter(state=State.DONE).count() > 1, "a renewal")

    def check(self):
        async_task(run_billing)
        eventually(lambda: not Payment.objects.filter(state=State.PENDING).exists(), "payments to settle")
        done = Payment.objects.filter(state=State.DONE)
        assert {str(each.key): (each.won, 0) for each in done} == self.toss.charges()
        paid = Counter(done.values_list("subscription", flat=True))
        assert all(months <= self.months_due[subscription] for subscription, months in paid.items())
        payers = User.objects.filter(pk__in=done.values("subscription__user"))
        assert set(self.subscribed) <= set(payers)
        assert {plan_of(user).code for user in payers} <= {"pro"}
        return f"{len(done)} card charges"
