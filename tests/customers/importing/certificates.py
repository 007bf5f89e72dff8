"""A fictional 증권, set in the ways that insurers set theirs."""

from io import BytesIO
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import PageBreak, SimpleDocTemplate, Spacer, Table

from answers.demo import typesetting

FACTS = [
    ["상 품 명", "무배당 새봄 암보험", "증권번호", "2025-0410-77"],
    ["계 약 자", "한도윤", "피보험자", "김가람 (850315-2******)"],
    ["보험기간", "2025.04.10 ~ 2085.04.10", "합계보험료", "41,500원"],
]
HEADER = ["번호", "가입담보", "보험가입금액", "보험료(원)", "납기/만기"]
RIDERS = [
    ["1", "암진단비(유사암제외)", "3,000만원", "31,000", "20년납 100세만기"],
    ["2", "유사암진단비", "600만원", "2,500", "20년납 100세만기"],
    ["3", "암입원일당(1-180일)", "5만원", "8,000", "20년납 80세만기"],
]
RULES = {"grid": [("GRID", (0, 0), (-1, -1), 0.5, "black")], "rows": [("LINEBELOW", (0, 0), (-1, -1), 0.5, "black")]}


def certificate(rules="grid", *, facts=FACTS, riders=RIDERS, title="보험증권", split=False, password=None):
    font = Path(typesetting.__file__).with_name("fonts") / "Pretendard-Regular.ttf"
    if typesetting.FONT not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(typesetting.FONT, str(font)))

    def table(rows, rules=rules, widths=None):
        return Table(rows, widths, style=[("FONT", (0, 0), (-1, -1), typesetting.FONT, 9), *RULES.get(rules, [])])

    widths = [35, 150, 85, 70, 110]
    total = ["", "합계", "", "41,500", ""]
    parts = [table([[title], ["도담화재해상보험주식회사 (가상)"]], ""), Spacer(1, 20)]
    parts += [table(facts, widths=[70, 155, 70, 155]), Spacer(1, 20)] if facts else []
    if split:
        parts += [table([HEADER, *riders[:2]], widths=widths), PageBreak(), table([*riders[2:], total], widths=widths)]
    else:
        parts.append(table([HEADER, *riders, total], widths=widths))
    parts += [Spacer(1, 20), table([["경과기간", "해약환급금"], ["1년", "120,000원"]])]
    SimpleDocTemplate(content := BytesIO(), encrypt=password).build(parts)
    return content.getvalue()
