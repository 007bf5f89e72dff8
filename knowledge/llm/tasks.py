"""Asking a model about the clauses that extraction left unread. An edition answers without it in the meantime."""

from collections import Counter
from datetime import timedelta
from pathlib import Path

from django.utils import timezone
from django_q.tasks import async_task

from knowledge.corrections.actions import approved_examples, propose, report_conflict
from knowledge.diseases import load_ontology
from knowledge.graph.reader import open_readers
from knowledge.llm.client import available, complete
from knowledge.llm.ledger import forget_replies
from knowledge.llm.models import ProposalProgress
from knowledge.llm.planted import addresses_a_model
from knowledge.llm.prompts import MODEL_LABEL, load_prompt
from knowledge.llm.proposals import Proposal, UnreadClause
from knowledge.records import Record
from policies.models import Edition

SLICE = 10  # coverages for one task, so that an upload never waits long for a worker
_CLAIM = timedelta(minutes=30)
_EXAMPLES = 5
_LONGEST_EXAMPLE = 600  # characters


def read_unread_clauses() -> None:
    """Periodic. It takes one slice of one edition, and queues itself again while the model answers."""
    if not available():
        return
    new = Edition.objects.filter(analysed=True, proposal_progress=None).values_list("pk", flat=True)
    ProposalProgress.objects.bulk_create((ProposalProgress(edition_id=pk) for pk in new), ignore_conflicts=True)
    due = ProposalProgress.objects.filter(due_at__lte=timezone.now(), edition__analysed=True)
    progress = due.select_related("edition__product__insurer").order_by("due_at").first()
    # The claim lapses by itself, so the work of a worker that died is taken up again.
    if progress is None or not due.filter(pk=progress.pk).update(due_at=timezone.now() + _CLAIM):
        return
    last, tally = propose_slice(progress.edition, progress.after)
    if available() or not tally["unanswered"]:
        ProposalProgress.objects.filter(pk=progress.pk).update(after=last, due_at=timezone.now() if last else None)
        async_task(f"{__name__}.read_unread_clauses")


def start_over(edition: Edition, *_: object) -> None:
    ProposalProgress.objects.filter(edition=edition).delete()


def propose_slice(edition: Edition, after: str = "") -> tuple[str, Counter[str]]:
    """The next coverages in the order of their ids. Gives the last id, or "" at the end, and what became of them."""
    (reader,) = open_readers([edition])
    coverages = reader.coverages([section.id for section in reader.sections()])
    waiting = sorted((each for each in coverages if each.unaccounted and each.id > after), key=lambda each: each.id)
    ontology, examples = load_ontology([edition.pk]), _examples(edition)
    proposals, tally = [], Counter[str]()
    for before in waiting[:SLICE]:
        coverage, applied, doubts = before, list[str](), list[str]()
        for passage in filter(None, map(reader.passage, before.unaccounted)):
            unread = UnreadClause(coverage, passage, reader, ontology)
            if (asked := _ask(unread, examples, edition)) is None:
                tally["unanswered"] += 1
                continue
            proposal, model = asked
            verified = unread.verify(proposal)
            note = f"{MODEL_LABEL} ({model})\n{unread.note(proposal, verified.conflicts)}"
            (doubts if verified.coverage == coverage else applied).append(note)
            tally["queued" if verified.coverage == coverage else "applied"] += 1
            coverage = verified.coverage
        note = "\n\n".join([*applied, *doubts])
        if applied:
            proposals.append((before, coverage, note))
        elif doubts:
            report_conflict(edition, before, note)
    propose(edition, proposals)
    return waiting[SLICE - 1].id if len(waiting) > SLICE else "", tally


def forget_edition_replies(edition: Edition) -> None:
    forget_replies([_subject(edition)])


def _ask(unread: UnreadClause, examples: list[dict[str, str]], edition: Edition) -> tuple[Proposal, str] | None:
    if addresses_a_model(unread.passage.clause.full_text):
        return None
    reply = complete(
        load_prompt(Path(__file__).with_name("extraction.yaml"), "propose_rules"),
        unread.data(examples),
        Proposal,
        about=[_subject(edition)],
        confidence=lambda proposal: unread.verify(proposal).confidence,
        background=True,
    )
    return (reply.value, reply.model) if reply else None


def _examples(edition: Edition) -> list[dict[str, str]]:
    return [
        {"clause": text[:_LONGEST_EXAMPLE], "kind": kind.value, "rule": Record(0, kind, rule, "").name}
        for text, kind, rule in approved_examples(edition.product.insurer_id, _EXAMPLES)
    ]


def _subject(edition: Edition) -> str:
    return f"edition:{edition.pk}"
