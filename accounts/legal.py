"""The terms of service and the privacy notice, and who accepted which version."""

from collections.abc import Iterable
from pathlib import Path

from accounts.models import Acceptance, LegalText, User

MUST_ACCEPT = "must_accept"  # in the session, from signing in until the texts are accepted


def current_text(kind: str) -> LegalText:
    return LegalText.objects.filter(kind=kind).latest("pk")


def current_texts() -> list[LegalText]:
    return [current_text(kind) for kind in LegalText.Kind]


def unaccepted(user: User) -> list[LegalText]:
    """Administrators and experts speak for the operator, so they have nothing to accept."""
    return [] if user.is_expert else [text for text in current_texts() if not _has_accepted(user, text.kind)]


def accept(user: User, texts: Iterable[LegalText]) -> None:
    Acceptance.objects.bulk_create([Acceptance(user=user, text=text) for text in texts], ignore_conflicts=True)


def seed_texts() -> None:
    for kind in LegalText.Kind:
        if not LegalText.objects.filter(kind=kind).exists():
            body = (Path(__file__).parent / f"seeds/{kind}.txt").read_text(encoding="utf-8")
            LegalText.objects.create(kind=kind, body=body)


def _has_accepted(user: User, kind: str) -> bool:
    last_major = LegalText.objects.filter(kind=kind, ask_again=True).first()
    return user.acceptances.filter(text__kind=kind, text__gte=last_major.pk if last_major else 0).exists()
