from django import forms
from django.utils.translation import gettext_lazy as _

from knowledge.library.arxiv import MOST_RESULTS
from knowledge.library.models import Reference

DETAILS = ["title", "category", "authors", "published_on", "url", "subject", "citation_count", "abstract"]


class UploadForm(forms.ModelForm[Reference]):
    upload = forms.FileField(
        label=_("파일"),
        help_text=_("PDF, HWPX 또는 텍스트. 30MB, 300쪽까지."),
        widget=forms.FileInput(attrs={"accept": ".pdf,.hwpx,.txt,.md"}),
    )
    title = forms.CharField(
        label=_("제목"), max_length=500, required=False, help_text=_("비워 두면 파일 이름을 씁니다.")
    )
    citation_count = forms.IntegerField(label=_("인용 수"), min_value=0, max_value=10_000_000, required=False)
    url = forms.URLField(label=_("원문 주소"), max_length=500, required=False, assume_scheme="https")
    field_order = ["upload"]

    class Meta:
        model = Reference
        fields = DETAILS
        widgets = {
            "published_on": forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
            "abstract": forms.Textarea(attrs={"rows": 4}),
        }

    def details(self) -> dict[str, object]:
        return {name: self.cleaned_data[name] for name in DETAILS}


class ArxivForm(forms.Form):
    query = forms.CharField(
        label=_("arXiv 번호 또는 영어 검색어"),
        max_length=1000,
        widget=forms.TextInput(attrs={"placeholder": _("예: 1706.03762 또는 insurance fraud")}),
    )
    limit = forms.IntegerField(label=_("검색어로 가져올 논문 수"), min_value=1, max_value=MOST_RESULTS, initial=10)
