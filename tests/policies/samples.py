"""Fictional policies for the ingestion tests. Insurers, products and wording are invented."""

import io
import zipfile
from importlib import resources

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from policies.models import Article, Document, Edition, Insurer, Job, JobFile, Page, Product, Section

MAIN = """무배당 별빛암보험
새봄생명보험주식회사
2025년 4월 개정
\f무배당 별빛암보험 약관
제1조(목적)
이 보험계약은 계약자와 회사가 피보험자의 암을 보장하려고 맺습니다.
제2조(보험금의 지급사유)
① 회사는 피보험자가 암으로 진단되면 보험수익자에게 보험금을 지급합니다.
② 제1항의 보험금은 <b>한 번</b>만 지급합니다.
\f제3조(보험금의 청구)
보험수익자는 제2조(보험금의 지급사유)의 보험금을 서류를 갖추어 청구합니다.
제4조(보험료의 납입)
계약자는 제40조(없는 조항)에 따라 보험료를 냅니다.
"""
RIDER = """무배당 별빛입원특약 약관
새봄생명보험주식회사
제1조(보험금의 지급사유)
회사는 피보험자가 입원하면 보험수익자에게 보험금을 지급합니다.
제2조(특약의 보험료)
계약자는 이 특약의 보험료를 주계약의 보험료와 함께 냅니다.
제3조(주계약 약관의 준용)
이 특약에서 정하지 않은 사항은 주계약 약관을 따릅니다.
"""
OTHER_MAIN = MAIN.replace("별빛암", "달무리건강")
STRAY_RIDER = RIDER.replace("별빛입원", "수술")
BANK_TERMS = (
    "가상은행 예금 약관\n제1조(적용)\n이 약관은 예금에 적용합니다.\n제2조(이자)\n예금의 이자는 만기에 줍니다.\n"
)


def pdf(text, password=None, scanned_pages=0):
    if "Sample" not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont("Sample", str(resources.files("answers.demo") / "fonts/Pretendard-Regular.ttf")))
    data = io.BytesIO()
    canvas = Canvas(data, invariant=True, encrypt=password)
    for page in text.split("\f"):
        canvas.setFont("Sample", 10)
        for row, line in enumerate(page.splitlines()):
            canvas.drawString(60, 680 - 18 * row, line)
        canvas.showPage()
    for _ in range(scanned_pages):
        canvas.drawInlineImage(Image.effect_noise((60, 80), 90), 0, 0, 595, 842)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def upload(client, files, edition=None):
    """Sends {name: content} and returns the page of the job, which has already run."""
    address = reverse("policies:upload") + (f"?edition={edition.pk}" if edition else "")
    sent = [SimpleUploadedFile(name, as_bytes(content)) for name, content in files.items()]
    return client.post(address, {"files": sent}, follow=True)


def leftovers(media):
    """Every row and file that ingestion can make."""
    models = (Insurer, Product, Edition, Document, Page, Section, Article, Job, JobFile)
    return [*(row for model in models for row in model.objects.all()), *filter(lambda p: p.is_file(), media.rglob("*"))]


def binding_titles(edition):
    return [section.title for section in edition.sections.all() if section.binding]
