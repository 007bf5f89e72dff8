import unicodedata

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from customers.models import Contract, Customer
from customers.scripts.actions import settled_questions
from customers.scripts.composing import wording
from customers.scripts.models import Purpose
from knowledge.llm.client import configured

LONGEST_TEXT = 20_000


class ProseField(forms.CharField):
    def to_python(self, value: object) -> str:
        """Marks are places in the text, so it has one spelling of each letter and line break."""
        return unicodedata.normalize("NFC", super().to_python(value) or "").replace("\r\n", "\n")


class ContractField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Contract) -> str:
        return f"{obj} {obj.contract_date or ''}"


class ScriptForm(forms.Form):
    """Has only the fields that its purpose needs."""

    def __init__(self, customer: Customer, purpose: Purpose, data: QueryDict | None) -> None:
        super().__init__(data)
        if purpose == Purpose.OBJECTION:
            choices = [(key, each["label"]) for key, each in wording()["objections"].items()]
            self.fields["objection"] = forms.ChoiceField(label=_("고객이 한 말"), choices=choices)
        if purpose in (Purpose.CLAIM, Purpose.APPEAL):
            questions = settled_questions(customer).only("text")
            self.fields["question"] = forms.ModelChoiceField(questions, label=_("바탕이 될 질문"), empty_label=None)
        if purpose == Purpose.APPEAL:
            contracts = customer.contracts.filter(edition__isnull=False)
            self.fields["contract"] = ContractField(contracts, label=_("지급을 거절한 계약"), empty_label=None)
            self.fields["reason"] = ProseField(
                label=_("보험사가 밝힌 사유"), max_length=1000, required=False, widget=forms.Textarea({"rows": 3})
            )
        if configured():
            self.fields["by_model"] = forms.TypedChoiceField(
                label=_("말투"),
                choices=[("", _("기본 문안")), ("on", _("AI로 다듬기"))],
                coerce=bool,
                required=False,
                help_text=_("AI에는 이름과 연락처를 가린 문장만 보냅니다. 금액과 꼭 알릴 점은 바꾸지 않습니다."),
            )


class TextForm(forms.Form):
    text = ProseField(label=_("고객에게 전할 글"), max_length=LONGEST_TEXT, widget=forms.Textarea({"rows": 10}))
