"""The form over every kind of rule that the demo policies hold."""

from django.urls import reverse

from answers.actions import ask
from knowledge.corrections.patches import Changes, Patch
from knowledge.models import Correction, Rule
from tests.demo_editions import demo, ingested  # noqa: F401
from tests.reviews.fictional import submit


def url_of(rule):
    return reverse("admin:reviews_coveragerule_change", args=[rule.pk])


def test_saving_a_form_untouched_changes_no_rule(demo, reviewer_client):  # noqa: F811
    rules = Rule.objects.filter(edition__in=[demo.life, demo.general, demo.indemnity]).exclude(key="")
    for rule in rules:
        assert submit(reviewer_client, url_of(rule)).status_code == 302
    assert [Patch.from_json(each.patch).changes for each in Correction.objects.all()] == [Changes()] * len(rules)


def test_a_copayment_and_a_cap_are_corrected(demo, owner, reviewer_client):  # noqa: F811
    def paid():
        return ask(owner, "맹장염 입원비 중 급여 본인부담금이 120만원이에요. 실손 얼마?", [demo.indemnity])

    before = paid()
    url = url_of(Rule.objects.get(edition=demo.indemnity, key=before.reliances.get().key))
    assert before.record.answer.amount_won == 960_000
    submit(reviewer_client, url, {"copays-0-ratio": "10%"})
    assert paid().record.answer.amount_won == 1_080_000
    caps = reviewer_client.get(url).context["groups"][1].rows
    total = next(form for form, _source in caps if form.rule.kind == "보상한도")
    submit(reviewer_client, url, {f"{total.prefix}-size": "100만원"})
    assert paid().record.answer.amount_won == 1_000_000
