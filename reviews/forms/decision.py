"""The right answer, as a reviewer writes it."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from answers.models import VERDICT_NAMES, Question
from answers.record import Record
from knowledge.graph.errors import GraphUnavailable
from knowledge.graph.reader import GraphReader
from reviews.forms.fields import WonField
from reviews.writing import LONGEST_ANSWER, readers_for

MOST_FOUND = 20


class AnswerForm(forms.Form):
    verdict = forms.ChoiceField(
        label=_("판정"), required=False, choices=[("", _("판정 없음 (약관 내용 안내)")), *VERDICT_NAMES.items()]
    )
    amount_won = WonField(label=_("금액"))
    text = forms.CharField(
        label=_("답변"),
        max_length=LONGEST_ANSWER,
        widget=forms.Textarea({"rows": 4, "placeholder": _("약관 제N조에 따르면 … 것으로 해석됩니다.")}),
        help_text=_("같은 내용을 묻는 다른 설계사에게도 보입니다. 고객 정보는 적지 마세요."),
    )
    clauses = forms.MultipleChoiceField(label=_("근거 조항"), required=False, widget=forms.CheckboxSelectMultiple)
    search = forms.CharField(label=_("다른 조항 찾기"), required=False, max_length=100)

    def __init__(self, data: QueryDict | None, question: Question, draft: Record) -> None:
        """When the search button was pressed, what was typed is shown again without being checked."""
        cited = {f"{each.edition}:{each.clause}": (each.article, each.quote) for each in draft.answer.citations}
        initial: dict[str, Any] = {"verdict": draft.answer.verdict, "clauses": list(cited)}
        if data is not None:
            initial = {**data.dict(), "clauses": data.getlist("clauses")}
            cited |= _other_clauses(question, initial["clauses"], initial.get("search", "")[:100].split())
        super().__init__(
            None if data is None or "find" in data else data, initial=initial, use_required_attribute=False
        )
        choices = [(key, f"{place} {Truncator(quote).chars(70)}") for key, (place, quote) in cited.items()]
        self.fields["clauses"].choices = choices  # type: ignore[attr-defined]

    def clean_clauses(self) -> list[tuple[int, str]]:
        pairs = (each.partition(":") for each in self.cleaned_data["clauses"])
        return [(int(edition), clause) for edition, _colon, clause in pairs]


def _other_clauses(question: Question, chosen: list[str], words: list[str]) -> dict[str, tuple[str, str]]:
    clauses = {}
    try:
        for reader in readers_for(question):
            prefix = f"{reader.edition.id}:"
            ids = [each.removeprefix(prefix) for each in chosen if each.startswith(prefix)]
            for passage in filter(None, map(reader.passage, [*ids, *_matching(reader, words)])):
                place = f"{passage.section.title} {passage.place}"
                clauses[prefix + passage.clause.id] = place, passage.clause.full_text
    except GraphUnavailable:
        return {}
    return clauses


def _matching(reader: GraphReader, words: list[str]) -> list[str]:
    """Paragraphs that hold every word, in themselves or in the titles above them."""
    titles = {section.id: section.title for section in reader.sections()}

    def holds(*texts: str) -> bool:
        letters = "".join("".join(texts).split())
        return all(word in letters for word in words)

    found: list[str] = []
    for each in reader.article_texts() if words else ():
        if holds(titles[each.section], each.text) and (passage := reader.passage(each.id)):
            article = passage.article
            inner = [part.id for part in article.children if holds(titles[each.section], article.text, part.full_text)]
            found += inner or [article.id]
        if len(found) >= MOST_FOUND:
            break
    return found[:MOST_FOUND]
