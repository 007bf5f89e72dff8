"""When rules or disease names change, the answers that relied on them are flagged and their precedents dropped."""

from collections.abc import Collection, Sequence

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Replace
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import notify
from answers.models import Precedent, Question, Reliance
from answers.result import Status
from knowledge.diseases import load_ontology
from policies.models import Edition
from reviews.models import UnlinkedTerm

_NAMES_AT_ONCE = 200  # SQLite limits the depth of an expression


def flag_reliant_answers(edition: Edition, keys: Collection[str], agency: int | None) -> None:
    reliant = Question.objects.filter(pk__in=Reliance.objects.filter(edition=edition, key__in=keys).values("question"))
    _outdate(reliant.filter(user__agency=agency) if agency else reliant)


def flag_answers_naming(names: Collection[str]) -> None:
    squeezed = sorted({"".join(name.split()) for name in names})
    letters = Replace("text", Value(" "), Value(""), output_field=TextField())
    asked = Question.objects.filter(contextual=False).exclude(user=None).annotate(letters=letters)
    sealed = Question.objects.filter(contextual=True).values_list("pk", "text").iterator()
    found = {pk for pk, text in sealed if any(name in text.replace(" ", "") for name in squeezed)}
    for start in range(0, len(squeezed), _NAMES_AT_ONCE):
        batch = squeezed[start : start + _NAMES_AT_ONCE]
        naming = Q(*(Q(letters__icontains=name) for name in batch), _connector=Q.OR)
        found.update(asked.filter(naming).values_list("pk", flat=True))
        UnlinkedTerm.objects.filter(word__in=batch).delete()
    _outdate(Question.objects.filter(pk__in=found).with_follow_ups())


def _outdate(questions: QuerySet[Question]) -> None:
    Precedent.objects.filter(question__in=questions).delete()
    # Only those who were given something that they may have passed on need to hear, and only once.
    given = questions.filter(outdated_at=None, awaits_review=False, status__in=[Status.ANSWERED, Status.CAUTION])
    askers = list(User.objects.filter(pk__in=given.values("user")))
    questions.update(outdated_at=timezone.now())
    notify(askers, _("지난 답변의 근거가 바뀌었습니다"), reverse("reviews:outdated"))


def collect_unlinked_terms(question: Question) -> None:
    if question.user_id is None or question.contextual or question.status == Status.ANSWERED:
        return
    ontology = load_ontology(edition.id for edition in question.record.editions)
    for word in dict.fromkeys(each.word[:100] for each in ontology.unknown_words(question.text)):
        UnlinkedTerm.objects.get_or_create(word=word)[0].questions.add(question)


def forget_unlinked_terms(questions: Sequence[Question]) -> None:
    """A word that only these questions used says something about them."""
    others = UnlinkedTerm.questions.through.objects.exclude(question__in=questions)
    UnlinkedTerm.objects.filter(questions__in=questions).exclude(pk__in=others.values("unlinkedterm")).delete()
