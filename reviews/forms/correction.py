"""All of one coverage's rules as one form."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from knowledge.corrections.actions import Correctable
from knowledge.corrections.anchors import Benefit, digest
from knowledge.corrections.patches import doubts_of
from knowledge.display.sources import Source, Sources
from knowledge.indemnity.rules import IndemnityCover
from knowledge.records import clauses_of
from reviews.forms.parts import FIXED_SUM_FORMS, INDEMNITY_FORMS, PartForm

MOST_NEW_RULES = 50  # of one kind, at one time
_OPEN_UP_TO = 8  # a longer list starts folded


class _Parts(forms.BaseFormSet):
    rules: tuple[Any, ...]

    def initial_form_count(self) -> int:
        return len(self.rules)

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        rule = self.rules[index] if index is not None and index < len(self.rules) else None
        return {**self.form_kwargs, "rule": rule}

    def build(self) -> tuple[Any, ...]:
        kept = (form for form in self.forms if form not in self.deleted_forms and (form.rule or form.has_changed()))
        return tuple(form.build() for form in kept)


@dataclass(frozen=True)
class Group:
    title: Any
    formset: _Parts
    rows: list[tuple[PartForm, Source | None]]
    unfolded: bool


class CorrectionForm(forms.Form):
    version = forms.CharField(widget=forms.HiddenInput)
    harmless = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    settled = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    note = forms.CharField(
        label=_("메모"),
        required=False,
        max_length=1000,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("왜 고쳤는지 적어 두면 다른 검토자가 이력에서 봅니다. 고객 정보는 적지 마세요."),
    )

    def __init__(self, data: QueryDict | None, target: Correctable) -> None:
        current = self._current = target.current
        self.sources = Sources(target.anchors.reader)
        self._sentences = getattr(target.base, "unaccounted", ())
        self._conflicts = getattr(target.base, "conflicts", ())
        self._doubts = tuple(dict.fromkeys((*doubts_of(target.base), *doubts_of(current))))
        initial = {
            "version": digest(current),
            "harmless": [each for each in self._sentences if each not in getattr(current, "unaccounted", ())],
            "settled": [digest(each) for each in self._doubts if each not in doubts_of(current)],
        }
        super().__init__(data, initial=initial)
        self.fields["harmless"].choices = [(each, self.sources.words(each)) for each in self._sentences]  # type: ignore[attr-defined]
        self.fields["settled"].choices = [(digest(each), each) for each in self._doubts]  # type: ignore[attr-defined]
        self._kinds = INDEMNITY_FORMS if isinstance(current, IndemnityCover) else FIXED_SUM_FORMS
        shared = {"section": current.section, "clauses": self._clause_choices(target)}
        self._formsets = {name: self._formset(name, data, shared) for name in self._kinds}

    def _formset(self, name: str, data: QueryDict | None, shared: dict[str, Any]) -> _Parts:
        rules = getattr(self._current, name)
        least, most = len(rules), len(rules) + MOST_NEW_RULES
        factory = forms.formset_factory(
            self._kinds[name], _Parts, extra=0, can_delete=True, max_num=most, absolute_max=most, validate_max=True
        )
        if data is not None and not _at_least(data.get(f"{name}-TOTAL_FORMS", ""), least):
            data = QueryDict()  # rules that were not sent are not thereby deleted
        formset: Any = factory(data, prefix=name, form_kwargs=shared)
        formset.rules = rules
        return formset

    def cited(self) -> Iterator[str]:
        """The clauses behind the coverage, the most telling first."""
        yield from self._current.clauses[:1]
        yield from self._sentences
        for name in self._kinds:
            for rule in getattr(self._current, name):
                yield from clauses_of(rule)

    def _clause_choices(self, target: Correctable) -> list[tuple[str, str]]:
        articles = target.anchors.reader.articles(self._current.section)
        own = [clause.id for article in articles for clause in article.children or (article,)]
        found = filter(None, map(self.sources.get, dict.fromkeys([*self._sentences, *own, *self.cited()])))
        return [(each.clause, f"{each.place} {Truncator(each.quote[:200]).chars(45)}") for each in found]

    def groups(self) -> list[Group]:
        return [
            Group(
                self._kinds[name].title,
                formset,
                [(form, self._source_of(form.rule)) for form in formset],
                (len(formset.forms) <= _OPEN_UP_TO and name != "exclusions")
                or (self.is_bound and (formset.has_changed() or not formset.is_valid())),
            )
            for name, formset in self._formsets.items()
        ]

    def _source_of(self, rule: Any) -> Source | None:
        return next(filter(None, map(self.sources.get, clauses_of(rule))), None) if rule else None

    @property
    def is_stale(self) -> bool:
        return self.is_bound and self.data.get("version") != self.initial["version"]

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(each.is_valid() for each in self._formsets.values())]) and not self.is_stale

    def wanted(self) -> Benefit:
        current, data = self._current, self.cleaned_data
        changes: dict[str, Any] = {name: formset.build() for name, formset in self._formsets.items()}
        standing = [each for each in self._doubts if digest(each) not in data["settled"]]
        changes["gaps"] = tuple(each for each in standing if each not in self._conflicts)
        if not isinstance(current, IndemnityCover):
            changes["conflicts"] = tuple(each for each in standing if each in self._conflicts)
            changes["unaccounted"] = tuple(each for each in self._sentences if each not in data["harmless"])
        return replace(current, **changes)


def _at_least(written: str, least: int) -> bool:
    return written.isascii() and written.isdecimal() and int(written[:9]) >= least
