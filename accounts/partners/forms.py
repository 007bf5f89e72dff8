from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.partners.models import Event, Scope

_NONE_CHOSEN = {"required": _("하나 이상 골라 주세요.")}


class KeyForm(forms.Form):
    name = forms.CharField(label=_("이름"), max_length=60, help_text=_("어디에 쓰는 키인지 적어 두세요."))
    scopes = forms.MultipleChoiceField(
        label=_("권한"), choices=Scope.choices, widget=forms.CheckboxSelectMultiple, error_messages=_NONE_CHOSEN
    )


class WebhookForm(forms.Form):
    url = forms.CharField(label=_("받을 주소"), max_length=500, widget=forms.URLInput({"placeholder": "https://"}))
    events = forms.MultipleChoiceField(
        label=_("보낼 때"),
        choices=Event.choices,
        initial=Event.values,
        widget=forms.CheckboxSelectMultiple,
        error_messages=_NONE_CHOSEN,
    )
