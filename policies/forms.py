import re
import unicodedata

from django import forms
from django.utils.translation import gettext_lazy as _

from common.text import printable
from policies.models import Edition

# 2011 alone could be a year or November 2020.
_VERSION = re.compile(r"(?!(?:19|20)[0-9]{2}\Z)((?:19|20)?[0-9]{2})\s*[-./년]?\s*(0?[1-9]|1[0-2])\s*[월.]?")


class IdentityForm(forms.Form):
    insurer = forms.CharField(label=_("보험사"), max_length=100)
    name = forms.CharField(label=_("상품명"), max_length=300)
    version = forms.CharField(
        label=_("판매 시기"), max_length=20, required=False, help_text=_("예: 2025-04. 모르면 비워 두세요.")
    )

    @staticmethod
    def initial_for(edition: Edition) -> dict[str, str]:
        return {"insurer": edition.insurer.name, "name": edition.name, "version": edition.version}

    def clean_insurer(self) -> str:
        return _tidy(self.cleaned_data["insurer"])

    def clean_name(self) -> str:
        return _tidy(self.cleaned_data["name"])

    def clean_version(self) -> str:
        """Takes 2025-04, 2025.4, 2025년 4월 and the industry's 2504."""
        typed = unicodedata.normalize("NFKC", self.cleaned_data["version"])
        if not typed:
            return ""
        if not (found := _VERSION.fullmatch(typed)):
            raise forms.ValidationError(_("2025-04처럼 연도와 월을 적어 주세요."))
        year = int(found[1])
        if year < 100:
            year += 1900 if year >= 70 else 2000
        return f"{year}-{int(found[2]):02}"


def _tidy(text: str) -> str:
    return " ".join(printable(text).split())
