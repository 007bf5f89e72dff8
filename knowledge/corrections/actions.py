"""Correcting a coverage. An agency's correction is laid over the graph; the others are projected into it."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django_q.tasks import async_task

from accounts.models import User
from common.refusal import Refusal
from knowledge import hooks
from knowledge.corrections.anchors import Anchors, Benefit
from knowledge.corrections.patches import Changes, Patch, bind, changes_between, corrected, make_patch
from knowledge.graph.connection import exclusively
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.projection import current_generation, project_saved
from knowledge.graph.reader import anchors_of, edition_info
from knowledge.models import Correction, Rule
from knowledge.records import Kind, clauses_of, restore_records
from policies.models import Edition

Origin = Correction.Origin


class Correctable:
    """One coverage, as `agency` has it; with no agency, as the shared catalogue has it."""

    def __init__(self, rule: Rule, agency: int | None = None) -> None:
        self.rule, self.agency = rule, agency
        self.anchors = _anchors(rule.edition)
        rows = Rule.objects.filter(edition=rule.edition_id, number__in=[*rule.parts, rule.number])
        as_read = restore_records(rows.values("number", "kind", "data", "parts", "listed"))[-1].rule
        held = {each.agency_id: each for each in Correction.objects.filter(edition=rule.edition_id, key=rule.key)}
        self.correction = held.get(agency)
        self.base: Benefit = self.with_correction(as_read, held.get(None)) if agency else as_read
        self.current: Benefit = self.with_correction(self.base, self.correction)

    def with_correction(self, benefit: Benefit, correction: Correction | None) -> Any:
        """One that has lost its clauses is left out, so that it can be made again."""
        bound = bind(Patch.from_json(correction.patch), self.anchors) if correction and correction.active else None
        return corrected(benefit, [bound]) if bound and not bound.detached else benefit

    def drafted(self, wanted: Benefit, origin: str, note: str) -> Correction:
        patch = make_patch(self.base, wanted, self.anchors)
        if patch is None:
            raise Refusal("clause_unknown", _("근거 조항을 이 약관에서 찾을 수 없습니다. 화면을 새로 고쳐 주세요."))
        rule = self.rule
        correction = self.correction or Correction(edition=rule.edition, key=rule.key, agency_id=self.agency)
        correction.name, correction.patch, correction.origin, correction.note = rule.name, patch.to_json(), origin, note
        correction.active = correction.attached = True
        return correction


def _anchors(edition: Edition) -> Anchors:
    return anchors_of(edition_info(edition), current_generation(edition))


def agency_of(user: User) -> int | None:
    """Whom this reviewer's decisions hold for: everyone, or only their agency."""
    return None if user.is_expert else user.agency_id


def correct(user: User, target: Correctable, wanted: Benefit, note: str = "") -> Correction:
    """With no change at all, it records that an expert has checked the rules as they were read."""
    correction = target.drafted(wanted, Origin.EXPERT, note)
    with transaction.atomic():
        _check_unchanged(target)
        correction.author = correction._history_user = user  # type: ignore[attr-defined]
        save_correction(correction)
        if target.agency and target.rule.edition.shared and changes_between(target.base, wanted) != Changes():
            hooks.rule_doubted(target.rule, note, correction)
    return correction


def _check_unchanged(target: Correctable) -> None:
    Edition.objects.select_for_update().get(pk=target.rule.edition_id)
    held = Correction.objects.filter(edition=target.rule.edition_id, key=target.rule.key, agency=target.agency)
    if held.values_list("updated_at", flat=True).first() != (target.correction and target.correction.updated_at):
        raise Refusal("rule_changed", _("그 사이에 다른 사람이 이 규칙을 고쳤습니다. 화면을 새로 고쳐 확인해 주세요."))


@transaction.atomic
def save_correction(correction: Correction) -> None:
    """Also for one that was switched off, or restored from its history."""
    stored = Correction.objects.select_for_update().filter(pk=correction.pk).first()
    changed = _in_force(stored) != _in_force(correction)
    correction.pending = correction.agency_id is None and (changed or bool(stored and stored.pending))
    correction.save()
    if changed:
        hooks.rules_changed(correction.edition, [correction.key], correction.agency_id)
    if correction.pending:
        transaction.on_commit(lambda: _project_now(correction.edition_id))


def _in_force(correction: Correction | None) -> Patch | None:
    patch = Patch.from_json(correction.patch) if correction and correction.active else None
    return patch if patch and patch.changes != Changes() else None


def _project_now(edition: int) -> None:
    """The expert is waiting to see the effect, and the worker may be busy with uploads."""
    try:
        project_corrections(edition)
    except GraphUnavailable:
        queue_projection(edition)


def queue_projection(edition: int) -> None:
    async_task(f"{__name__}.project_corrections", edition)


def project_pending() -> None:
    """On a schedule, for whatever a crash left behind."""
    for edition in set(Correction.objects.filter(pending=True).values_list("edition", flat=True)):
        project_corrections(edition)


def project_corrections(edition: int) -> None:
    with exclusively():
        if Correction.objects.filter(edition=edition, pending=True, edition__analysed=True).exists():
            project_saved(Edition.objects.get(pk=edition))


def propose(edition: Edition, proposals: Iterable[tuple[Benefit, Benefit, str]]) -> list[Correction]:
    """A model's rules, each as (before, after, note). They take effect, and are queued for an expert.

    A coverage that an expert has corrected, or whose proposal was turned down, is left alone.
    """
    drafts = []
    for before, after, note in proposals:
        if (rule := rule_of(edition, before)) is None:
            continue
        target = Correctable(rule)
        earlier = target.correction
        wanted = changes_between(before, after).applied_to(target.current)
        if wanted != target.current and (earlier is None or (earlier.active and earlier.origin == Origin.MODEL)):
            drafts.append((target, target.drafted(wanted, Origin.MODEL, note)))
    saved = []
    with transaction.atomic():
        for target, correction in drafts:
            try:
                _check_unchanged(target)
            except Refusal:
                continue
            save_correction(correction)
            hooks.rule_doubted(target.rule, correction.note, correction)
            saved.append(correction)
    return saved


def report_conflict(edition: Edition, benefit: Benefit, note: str) -> None:
    """A model read a figure or code otherwise than the rules did. The rule stands until an expert says otherwise."""
    if rule := rule_of(edition, benefit):
        with transaction.atomic():
            hooks.rule_doubted(rule, note, None)


def rule_of(edition: Edition, benefit: Benefit) -> Rule | None:
    key = _anchors(edition).keys.get(benefit.id)
    return Rule.objects.filter(edition=edition, key=key).select_related("edition").first() if key else None


def approved_examples(insurer: int, limit: int) -> list[tuple[str, Kind, Any]]:
    """The newest rules that platform experts settled in an insurer's shared editions, each with its clause's text."""
    settled = Correction.objects.filter(
        edition__product__insurer=insurer, edition__shared=True, agency=None, active=True, origin=Origin.EXPERT
    )
    examples = []
    for correction in settled.select_related("edition__product__insurer").order_by("-updated_at")[:limit]:
        anchors = _anchors(correction.edition)
        bound = bind(Patch.from_json(correction.patch), anchors)
        for kind, rule in bound.changes.rules() if bound else ():
            if passage := next(filter(None, map(anchors.reader.passage, clauses_of(rule))), None):
                examples.append((passage.clause.full_text, kind, rule))
    return examples[:limit]
