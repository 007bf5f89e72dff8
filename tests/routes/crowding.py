"""One more row for every list that is read from SQL, most of them copies of the samples in `classified/`."""

from copy import copy
from uuid import uuid4

from django.apps import apps
from django.core.files.base import ContentFile
from django.utils import timezone

from accounts.models import Role
from customers.matching import match_contracts
from customers.models import Match


def add_a_row_to_every_list(world):
    word, number = uuid4().hex[:12], next(world.numbers)
    person = _again(world.colleague, username=word, email=f"{word}@example.com", role=Role.PLANNER)
    edition = _policies(world, word, number)
    _accounts(world, word, person)
    _questions(world, word, number, edition)
    _customers(world, word, person, edition)
    for label in ("accounts.Agency", "accounts.LegalText", "answers.DisputeNote", "customers.Guideline"):
        _again(_first(label))
    for label in ("library.Term", "knowledge.DiseaseName"):
        _again(_first(label), name=word)
    for label in ("guards.ForbiddenPhrase", "guards.PreferredPhrase"):
        _again(_first(label), text=word)
    _again(world.reference.passages.first())
    _again(world.reference, origin=word, agency=None)
    _again(_first("django_q.Schedule"))
    _new("django_q.Task", id=word, func=word, success=False, started=timezone.now(), stopped=timezone.now())
    _new("llm.ModelCall", purpose=word, model=word, cost=0)


def _policies(world, word, number):
    """The new edition is only rows: it is not in the graph."""
    insurer = _again(world.shared.product.insurer, name=word)
    edition = _again(world.shared, name=word, product=_again(world.shared.product, insurer=insurer, key=word))
    _again(world.document, edition=edition)
    section = _again(world.edition.sections.first(), key=word, position=number)
    _again(world.edition.articles.first(), section=section, key=word, position=number, unresolved=1)
    _again(world.job_file, job=_again(world.job))
    _again(world.job_file)
    _new("policies.InsurerTemplate", name=word, definition="{}", enabled=False)
    _new(
        "knowledge.Correction",
        edition=edition,
        key=word,
        origin="expert",
        author=world.administrator,
        patch={},
        active=False,
    )
    return edition


def _accounts(world, word, person):
    _again(world.invitation, token_fingerprint=word, email=f"{word}@example.org")
    _again(_first("accounts.Notification", user=world.owner))
    _again(_first("accounts.AuditEntry"))
    _again(_first("accounts.Grant"), reference=word, plan=_again(_first("accounts.Plan", code="pro"), code=word))
    _again(world.payment.subscription, user=person, customer_key=uuid4())
    _again(world.payment, key=uuid4())
    _again(world.invoice)
    _again(world.api_key, digest=word)
    _again(world.webhook)
    _again(world.delivery)


def _questions(world, word, number, edition):
    question = _again(world.question, follows=world.question, outdated_at=timezone.now())
    question.editions.add(world.edition)
    for conversation in (world.conversation, _again(world.conversation)):
        turn = _again(world.saved_file.turn, conversation=conversation, number=number, question=None)
        _again(world.saved_file, turn=turn, file=ContentFile(b"text", f"{word}/{turn.pk}.md"))
    _again(world.review, question=question, agency=None, reviewer=world.administrator)
    _new("reviews.Review", reason="flagged", edition=edition, name=word)
    _new("reviews.UnlinkedTerm", word=word).questions.add(question)
    _again(_first("reviews.Rating"))


def _customers(world, word, person, edition):
    for customer in (world.customer, _again(world.customer)):
        _again(world.rider, contract=_again(world.contract, customer=customer))
    _again(world.rider)
    world.customer.contracts.update(edition=world.earlier, match=Match.CONFIRMED)
    match_contracts(world.customer)  # or the first visit would, with a write for each new row
    _again(world.claim)
    _again(world.report, token_hash=word)
    _again(world.script)
    _again(world.watch, product=edition.product)
    _again(world.alert, edition=edition)
    _again(world.checkup)
    _again(world.proposal, planner=person)


def _again(row, **changes):
    twin = copy(row)
    twin.pk, twin._state.adding = row._meta.pk.get_default(), True
    for name, value in changes.items():
        setattr(twin, name, value)
    return type(row)._base_manager.bulk_create([twin])[0]


def _first(label, **having):
    return apps.get_model(label)._base_manager.filter(**having).first()


def _new(label, **fields):
    return apps.get_model(label)._base_manager.create(**fields)
