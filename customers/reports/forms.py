from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from customers.models import Customer
from customers.reports import actions
from customers.reports.models import PlannerCard, Report

_QUESTIONS_OFFERED = 10


class ReportForm(forms.ModelForm):
    """Its instance is the planner's card, which is kept for the next report."""

    questions = forms.TypedMultipleChoiceField(
        label=_("함께 넣을 답변"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    message = forms.CharField(
        label=_("인사말"), required=False, max_length=actions.LONGEST_MESSAGE, widget=forms.Textarea({"rows": 3})
    )
    days = forms.TypedChoiceField(
        label=_("열람 기간"),
        coerce=int,
        initial=actions.DEFAULT_DAYS,
        choices=[(days, f"{days}일") for days in (1, 7, actions.DEFAULT_DAYS, 30, actions.MOST_DAYS)],
    )
    pin = forms.CharField(
        label=_("열람 비밀번호"),
        required=False,
        help_text=_("숫자 4~8자리. 비워 두면 링크만으로 열립니다. 비밀번호는 링크와 따로 알려 주세요."),
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "maxlength": 8}),
    )
    email = forms.EmailField(label=_("이메일"), required=False, max_length=254)
    field_order = ["message", "days", "pin"]

    class Meta:
        model = PlannerCard
        fields = ["name", "phone", "email"]
        widgets = {"phone": forms.TextInput({"type": "tel"})}

    def __init__(self, customer: Customer, data: Any = None) -> None:
        super().__init__(data, instance=actions.card_of(customer.owner))
        self.customer = customer
        field = self.fields["questions"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [
            (each.pk, f"{each.text} ({timezone.localdate(each.asked_at)})")
            for each in actions.reportable(customer)[:_QUESTIONS_OFFERED]
        ]

    def create(self) -> Report:
        chosen = {name: self.cleaned_data[name] for name in ("questions", "message", "days", "pin")}
        return actions.create_report(self.customer, card=self.instance, **chosen)
