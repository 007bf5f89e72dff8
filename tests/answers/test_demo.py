from io import StringIO

import pytest
from django.core.management import call_command

from answers.demo.catalogue import demo_policies, suggested_questions
from answers.demo.typesetting import FICTION_NOTICE, write_pdf
from answers.engine import answer
from answers.result import Status, Verdict
from answers.wording import status_of
from knowledge.graph.reader import open_readers
from knowledge.ontology.seed import seed_ontology
from policies.models import Document, Edition
from policies.reading.files import read_file
from policies.structure.build import build_tree


@pytest.mark.parametrize("policy", demo_policies(), ids=lambda policy: policy.key)
def test_policy_is_marked_fictional_and_the_same_every_time(policy, tmp_path):
    first, second = (write_pdf(policy, tmp_path / name) for name in ("first.pdf", "second.pdf"))
    assert first.read_bytes() == second.read_bytes()
    assert b"/FontFile2" in first.read_bytes()
    reading = read_file(first, name=policy.file_name)
    assert all(FICTION_NOTICE in page.text for page in reading.pages)
    assert all(reference.targets for reference in build_tree([reading]).references)


def test_demo_loads_once_and_answers_its_suggested_questions(transactional_db, graph):
    for _ in range(2):
        call_command("load_demo", stdout=StringIO())
    assert sorted(
        (each.product.insurer.name, each.name, each.version) for each in Edition.objects.catalogue()
    ) == sorted((policy.insurer, policy.product, policy.edition) for policy in demo_policies())
    results = []
    for question in suggested_questions():
        editions = [Document.objects.get(name=policy.file_name).edition for policy in question.policies]
        given = answer(question.text, open_readers(editions), seed_ontology())
        assert status_of(given) in (Status.ANSWERED, Status.CAUTION), question.text
        results.append((given.verdict, given.amount_won))
    assert results == [
        (Verdict.PAYABLE, 15_000_000),
        (Verdict.PAYABLE, None),
        (Verdict.DISPUTED, None),
        (Verdict.PAYABLE, 20_000_000),
        (Verdict.PAYABLE, 1_520_000),
        (None, None),
    ]
