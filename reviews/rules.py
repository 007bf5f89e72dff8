"""What a decision on a queued rule does."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import notify
from common.refusal import Refusal
from knowledge.corrections.actions import Correctable, correct, save_correction
from knowledge.graph.errors import GraphUnavailable
from knowledge.models import Correction, Rule
from reviews.models import Review


def rule_under(review: Review) -> Rule | None:
    key = review.correction.key if review.correction else review.key
    return Rule.objects.filter(edition=review.edition_id, key=key).select_related("edition__product__insurer").first()


def decide_rule(user: User, review: Review, *, accepted: bool) -> None:
    """A model's rule becomes an expert's, or is switched off. An agency's becomes everyone's, or stays its own."""
    correction = review.correction
    if correction is None or not correction.active:
        return
    correction._history_user = user  # type: ignore[attr-defined]
    if correction.agency_id:
        if accepted:
            _adopt(user, review, correction)
        if correction.author and correction.author.agency_id == correction.agency_id:
            title = (
                _("고친 규칙이 공용 약관에 반영되었습니다") if accepted else _("고친 규칙은 대리점 안에서만 적용됩니다")
            )
            notify([correction.author], title, reverse("admin:knowledge_correction_changelist"), correction.name)
    elif correction.origin == Correction.Origin.MODEL:  # or an expert has corrected it since, and that stands
        if accepted:
            correction.origin, correction.author = Correction.Origin.EXPERT, user
        correction.active = accepted
        save_correction(correction)


def _adopt(user: User, review: Review, correction: Correction) -> None:
    rule = rule_under(review)
    if rule is None or not correction.attached:
        raise Refusal("rule_gone", _("약관을 다시 읽은 뒤로 이 담보나 근거 조항을 찾을 수 없습니다."))
    try:
        shared = Correctable(rule)
        correct(user, shared, shared.with_correction(shared.current, correction), correction.note)
    except GraphUnavailable as error:
        raise Refusal("graph_unavailable", str(error)) from error
    correction.active = False  # from now on the agency follows the shared rule
    save_correction(correction)
