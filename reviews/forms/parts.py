"""One form for each kind of rule. A field is named after the attribute that it sets; other attributes are kept."""

from dataclasses import fields, replace
from decimal import Decimal
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from answers.reasoning.payout import FACT_NAMES
from knowledge.extraction.predicates import FIRST_CONTRACT, RENEWED_CONTRACT
from knowledge.extraction.windows import window
from knowledge.indemnity.rules import Cap, CapKind, Copay, Cost, CostExclusion, Facility, Setting
from knowledge.rules.conditions import Condition, Fact
from knowledge.rules.coverage import Exclusion, ExclusionKind, Limit, LimitKind, Payment, Wait
from knowledge.rules.diseases import DiseaseSet, Term
from reviews.forms.fields import DiseasesField, LettersField, PercentField, PeriodField, SomeOf, WonField, one_of, tick

_WORDED = {
    each.text: each
    for each in (
        FIRST_CONTRACT,
        RENEWED_CONTRACT,
        *(Condition(Fact.CAUSE, each, values=(each,)) for each in ("상해", "질병")),
        *(Condition(Fact.SEX, each, values=(each,)) for each in ("남성", "여성")),
        *(Condition(Fact.VARIANT, f"{n}{unit}", values=(f"{n}{unit}",)) for unit in "종형" for n in (1, 2, 3)),
        *(Condition(Fact.SURGERY_CLASS, f"{n}종 수술", values=(f"{n}종",)) for n in range(1, 6)),
    )
}
_COUNTED = {FACT_NAMES[each]: each for each in (Fact.AGE, Fact.STAY_DAYS, Fact.DISABILITY_RATE, Fact.CDR)}
_LIMITS = {
    LimitKind.ONCE: "최초 {}회만 지급",
    LimitKind.PER_YEAR: "연간 {}회 한도",
    LimitKind.DAYS: "1회 입원당 {}일 한도",
    LimitKind.UNPAID_DAYS: "입원 첫 {}일은 지급하지 않음",
}


def _choices(names: Any) -> list[tuple[str, str]]:
    return [("", "—"), *((name, name) for name in names)]


class PartForm(forms.Form):
    """Of a rule that is there, or of a new one, which has to name its clause."""

    builds: ClassVar[type]
    title: ClassVar[Any]
    only_when_new: ClassVar[tuple[str, ...]] = ()

    def __init__(self, *args: Any, rule: Any, section: str, clauses: list[Any], **options: Any) -> None:
        super().__init__(*args, **options)
        self.rule, self.section = rule, section
        if rule is None:
            self.fields["source"] = forms.ChoiceField(label=_("근거 조항"), choices=[("", "—"), *clauses])
            return
        for name in self.only_when_new:
            del self.fields[name]
        self.initial = {name: getattr(rule, name) for name in self.fields if hasattr(rule, name)}

    @property
    def caption(self) -> str:
        """What the rule says besides its fields."""
        return ""

    def build(self) -> Any:
        own = {field.name for field in fields(self.builds)}
        values = {name: value for name, value in self.cleaned_data.items() if name in own}
        if self.rule is not None:
            changed = {name: value for name, value in values.items() if name in self.changed_data}
            return replace(self.rule, **changed | self.derived()) if self.has_changed() else self.rule
        source = self.cleaned_data["source"]
        values |= {"clauses": (source,)} if "clauses" in own else {"clause": source}
        return self.builds(**values | self.derived())

    def derived(self) -> dict[str, Any]:
        return {}

    def clean(self) -> None:
        if not self.errors and self.has_changed() and (problem := self.problem(self.cleaned_data)):
            raise forms.ValidationError(problem)

    def problem(self, data: dict[str, Any]) -> Any:
        return None


class TermForm(PartForm):
    builds, title = Term, _("보장하는 질병")

    name = forms.CharField(label=_("약관의 용어"), max_length=200)
    diseases = DiseasesField(label=_("KCD 코드"), blank=DiseaseSet(), widget=forms.Textarea({"rows": 2}))
    complete = forms.BooleanField(label=_("빠진 코드가 없음"), required=False, initial=True)
    criteria = tick(_("코드 외에 임상 기준도 있음"))

    def problem(self, data: dict[str, Any]) -> Any:
        return data["complete"] and not data["diseases"] and _("KCD 코드를 적어 주세요.")

    def derived(self) -> dict[str, Any]:
        if self.rule is None:
            return {"section": self.section}
        # Its parts say which codes have criteria, and would now say it of the wrong ones.
        return {"parts": ()} if {"diseases", "criteria"} & set(self.changed_data) else {}


class ConditionForm(PartForm):
    builds, title = Condition, _("지급 조건")
    only_when_new = ("about", "low", "high")

    about = forms.ChoiceField(label=_("조건"), choices=_choices([*_WORDED, *_COUNTED]))
    low = forms.DecimalField(label=_("이상"), required=False, min_value=0, max_digits=6)
    high = forms.DecimalField(label=_("미만"), required=False, min_value=0, max_digits=6)

    @property
    def caption(self) -> str:
        return self.rule.text if self.rule else ""

    def problem(self, data: dict[str, Any]) -> Any:
        low, high = data.get("low"), data.get("high")
        if self.rule is None and (data["about"] in _COUNTED) == (low is None and high is None):
            return _("‘이상’과 ‘미만’은 숫자로 따지는 조건에만, 하나 이상 적어 주세요.")
        return low is not None and high is not None and low >= high and _("‘이상’이 ‘미만’보다 작아야 합니다.")

    def build(self) -> Condition:
        if self.rule is not None:
            return self.rule
        about, low, high, source = (self.cleaned_data[name] for name in ("about", "low", "high", "source"))
        if about in _WORDED:
            return replace(_WORDED[about], clause=source)
        bounds = [f"{bound} {side}" for bound, side in ((low, "이상"), (high, "미만")) if bound is not None]
        return Condition(_COUNTED[about], " ".join([about, *bounds]), source, low=low, high=high)


class WaitForm(PartForm):
    builds, title = Wait, _("면책기간")

    period = PeriodField(label=_("기간"), help_text=_("비우면 보험증권에 따름"))
    diseases = DiseasesField(label=_("이 질병에만"))
    waived_under_age = forms.IntegerField(label=_("이 나이 미만은 면제"), required=False, min_value=1, max_value=120)
    waived_on_renewal = tick(_("갱신계약은 면제"))
    waived_for_injury = tick(_("상해가 원인이면 면제"))


class PaymentForm(PartForm):
    builds, title = Payment, _("지급액과 감액")
    only_when_new = ("also",)

    since = PeriodField(label=_("가입 후 이 기간부터"))
    until = PeriodField(label=_("가입 후 이 기간 미만"))
    ratio = PercentField(label=_("가입금액 대비 비율"), most=10_000)
    won = WonField(label=_("또는 정해진 금액"))
    basis_won = WonField(label=_("그 금액의 기준 가입금액"))
    diseases = DiseasesField(label=_("이 질병에만"))
    also = forms.ChoiceField(label=_("그 밖의 조건"), choices=_choices(_WORDED), required=False)
    reduced = tick(_("감액 기간임"))
    per_unit = tick(_("1구좌당 금액"))
    times_disability_rate = tick(_("장해지급률을 곱함"))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        when = self.rule.when if self.rule else ()
        self._window, self._disease = (
            next((each for each in when if each.fact is fact and not each.negated), None)
            for fact in (Fact.ELAPSED, Fact.DISEASE)
        )
        self._others = [each for each in when if each not in (self._window, self._disease)]
        if self._window:
            self.initial = {**self.initial, "since": self._window.since, "until": self._window.until}
        if self._disease:
            self.initial = {**self.initial, "diseases": self._disease.diseases}

    @property
    def caption(self) -> str:
        return ", ".join(each.text for each in (self._disease, *self._others) if each)

    def problem(self, data: dict[str, Any]) -> Any:
        since, until = data["since"], data["until"]
        if (data["ratio"] is None) == (data["won"] is None):
            return _("비율과 정해진 금액 가운데 하나만 적어 주세요.")
        if data["won"] is None and (data["basis_won"] or data["per_unit"]):
            return _("기준 가입금액과 구좌는 정해진 금액에만 쓸 수 있습니다.")
        return since and until and since.nominal_days >= until.nominal_days and _("기간의 시작이 끝보다 늦습니다.")

    def derived(self) -> dict[str, Any]:
        data, period, disease = self.cleaned_data, self._window, self._disease
        if {"since", "until"} & set(self.changed_data):
            period = window(data["since"], data["until"]) if data["since"] or data["until"] else None
        if "diseases" in self.changed_data:
            disease = data["diseases"] and Condition(Fact.DISEASE, str(data["diseases"]), diseases=data["diseases"])
        return {"when": tuple(filter(None, (disease, *self._others, _WORDED.get(data.get("also", "")), period)))}


class LimitForm(PartForm):
    builds, title = Limit, _("횟수와 일수 한도")

    kind = one_of(LimitKind, _("종류"), {kind: text.format("N") for kind, text in _LIMITS.items()})
    count = forms.IntegerField(label=_("횟수 또는 일수 (N)"), min_value=1, max_value=9999)
    each = tick(_("질병마다 따로 셈"))

    def problem(self, data: dict[str, Any]) -> Any:
        return data["kind"] is LimitKind.ONCE and data["count"] != 1 and _("‘최초 N회만 지급’의 N은 1이어야 합니다.")

    def derived(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {"text": "각각 " * data["each"] + _LIMITS[data["kind"]].format(data["count"])}


class ExclusionForm(PartForm):
    builds, title = Exclusion, _("보상하지 않는 경우")

    text = LettersField(label=_("내용"), max_length=4000)
    diseases = DiseasesField(label=_("제외하는 질병"))
    exception = LettersField(label=_("단서 (다만, …)"), max_length=4000, required=False)
    lapses_after = PeriodField(label=_("이 기간이 지나면 보상"))

    def derived(self) -> dict[str, Any]:
        if self.rule is not None:
            return {}
        return {"kind": ExclusionKind.DISEASE if self.cleaned_data["diseases"] else ExclusionKind.CIRCUMSTANCE}


class CopayForm(PartForm):
    builds, title = Copay, _("자기부담금")

    costs = SomeOf(Cost, label=_("의료비"))
    settings = SomeOf(Setting, label=_("입원·통원"))
    facilities = SomeOf(Facility, label=_("의료기관 (비우면 모두)"), required=False)
    ratio = PercentField(label=_("자기부담 비율"), blank=Decimal(0))
    uncovered_ratio = PercentField(label=_("비급여 비율이 따로 있으면"))
    least_won = WonField(label=_("최소 공제금액"), blank=0)
    first_won = WonField(label=_("먼저 빼는 금액"), blank=0)
    plan = forms.CharField(label=_("가입 유형 (표준형 등)"), max_length=30, required=False)
    national_rate = tick(_("건강보험 본인부담률 이상"))
    per_act = tick(_("치료 행위마다 공제"))

    def derived(self) -> dict[str, Any]:
        return {"borrowed": False}


class CapForm(PartForm):
    builds, title = Cap, _("보상한도")

    kind = one_of(CapKind, _("종류"))
    size = WonField(label=_("금액 또는 횟수"), required=True)
    with_insured_won = WonField(label=_("이 가입금액일 때만"))
    chosen = tick(_("가입한 금액이 더 적을 수 있음"))
    costs = SomeOf(Cost, label=_("의료비 (비우면 모두)"), required=False)
    facilities = SomeOf(Facility, label=_("의료기관 (비우면 모두)"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.rule and self.rule.kind in (CapKind.COUNT, CapKind.UNPROVEN_COUNT):
            self.initial = {**self.initial, "size": str(self.rule.size)}  # times, not won


class CostExclusionForm(PartForm):
    builds, title = CostExclusion, _("보상하지 않는 의료비")

    text = LettersField(label=_("내용"), max_length=4000)
    diseases = DiseasesField(label=_("제외하는 질병"), blank=DiseaseSet())
    spared = DiseasesField(label=_("그래도 보상하는 질병"), blank=DiseaseSet())
    within = PeriodField(label=_("가입 후 이 기간 안에만"))
    uncovered_only = tick(_("비급여만 제외"))
    spared_if_covered = tick(_("예외는 급여만 보상"))


# By the attribute of the benefit that each edits.
FIXED_SUM_FORMS: dict[str, type[PartForm]] = {
    "terms": TermForm,
    "waits": WaitForm,
    "payments": PaymentForm,
    "limits": LimitForm,
    "conditions": ConditionForm,
    "exclusions": ExclusionForm,
}
INDEMNITY_FORMS: dict[str, type[PartForm]] = {"copays": CopayForm, "caps": CapForm, "exclusions": CostExclusionForm}
