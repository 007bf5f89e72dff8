"""Questions that a newcomer can click, for those demo policies that are loaded."""

from collections.abc import Collection
from dataclasses import dataclass

from accounts.models import User
from answers.demo.catalogue import demo_policies, suggested_questions
from policies.models import Document, Edition


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str
    editions: tuple[Edition, ...]


def suggestions_for(user: User, chosen: Collection[int]) -> list[Suggestion]:
    """Once products are `chosen`, only the questions about them."""
    names = [policy.file_name for policy in demo_policies()]
    documents = Document.objects.visible_to(user).filter(name__in=names, edition__shared=True)
    editions = {document.name: document.edition for document in documents.select_related("edition")}
    loaded = (
        Suggestion(question.text, tuple(editions[policy.file_name] for policy in question.policies))
        for question in suggested_questions()
        if all(policy.file_name in editions for policy in question.policies)
    )
    return [each for each in loaded if not chosen or any(edition.pk in chosen for edition in each.editions)]
