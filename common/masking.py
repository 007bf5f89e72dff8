"""Personal details are replaced by labels before text leaves for a model or an export."""

import re
import unicodedata
from collections.abc import Iterable

NAME = "[이름]"
SURNAME = (
    "(?:남궁|황보|제갈|선우|독고|사공|[김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구"
    "민진나지엄채원천방공현함변염여추도소석선설마길연위표명기반라왕금옥육인맹제모탁국어은편용])"
)
# Words that stand where a name does and begin like a surname.
_NO_NAME = re.compile(
    r"기존|신규|우리|이번|지난|지난번|지인|여성|남성|여자|남자|고령|고령자|소개|어떤|모든|주부|임산부|유병자|노인|성인|어린이|"
    r"남편|배우자|어머|어머니|장모|장인|부모|고객|선생|원장|이모|고모|조카|손자|손녀|주계약|진단|진단금|진단비|방문|신청|문의|"
    r"오늘|어제|현재|최근|지금|이미|정말|진짜|한분|한명|나이|성별|명의|정보|기준|안내|유지|전화|연락처|주소|변경|지정|고지|"
    r"이름|성명|성함|서명|구분|모두|명단|유형|전용|한정|고의|차트|임신|장해|장애|신장|심장|유방|방광|전이|양성|마음|"
    r"지정.|.*(?:하여|에|만원|암|증|염|병|종|술|보험|[하되]는|[했됐]던|에서|에게|으로|인데|[을를는된한의])"
)
_TITLE = r"(?:고객|환자|회원|계약자|피보험자|수익자|설계사|선생|사장|대표|팀장|과장|부장|원장|어르신)"
_PARTICLE = r"(?:께서|에게|한테|입니다|인데|이고|[은는이가의을를께도와과])?(?![가-힣])"
_NAMES = [
    re.compile(rf"(?<![가-힣\d])(?P<name>{SURNAME}[가-힣]{{1,2}}) ?(?:님|씨)(?={_PARTICLE})"),
    re.compile(
        rf"(?<![가-힣\d])(?P<name>{SURNAME}[가-힣]{{2}}) ?(?={_TITLE}|\( ?(?:만 ?)?(?:\d{{1,3}} ?세|[남여][,/ )]))"
    ),
    re.compile(
        rf"(?:(?:이름|성명|성함|고객명|환자명)[은는이]? ?[:=]?|{_TITLE} ?:) ?"
        rf"(?P<name>{SURNAME}[가-힣]{{1,2}})(?={_PARTICLE})"
    ),
    # After a title only the commonest surnames count: "고객 부담금" and "피보험자 나이는" hold no name.
    re.compile(rf"(?:고객|환자|계약자|피보험자|수익자) (?P<name>[김이박최정강조윤][가-힣]{{2}})(?={_PARTICLE})"),
]
_GAP = r" ?[-–.) ]? ?"
_DAY = r"(?:(?:19|20)?\d\d ?[년./-] ?\d{1,2} ?[월./-] ?\d{1,2} ?일?|\d{8}|\d{6})"
_DETAILS = [
    ("[이메일]", r"(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]{1,64}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"),
    ("[카드번호]", r"(?<!\d)\d{4}(?:[- ]\d{4}){3}(?!\d)"),
    ("[주민등록번호]", r"(?<!\d)\d\d[01]\d[0-3]\d(?: ?[-–] ?[1-8](?:[\d*xX●]{6})?| ?[1-8][\d*]{6})(?![\d원])"),
    ("[전화번호]", rf"(?<![\d,])(?:\+82{_GAP}0?|\(?0)(?:1[016-9]|2|[3-7]\d){_GAP}\d{{3,4}}{_GAP}\d{{4}}(?![\d원])"),
    ("[생년월일]", rf"(?<!\d){_DAY}(?= ?(?:생|출생)(?![명존겼긴활]))|(?:생년월일|생일)[은는이]? ?:? ?{_DAY}"),
    ("[번호]", r"(?:증권|계약|계좌|여권|면허|환자|등록) ?번호[은는가]? ?:? ?[A-Za-z0-9-]{5,}"),
    ("[번호]", r"(?<![\d-])(?!(?:19|20)\d\d-\d\d?-\d\d?(?!\d))\d{2,6}-\d{2,6}-\d{4,8}(?:-\d{1,3})?(?!\d)"),
    ("[번호]", r"(?<![\d,])\d{11,}(?![\d,]| ?원)"),
    (
        "[차량번호]",
        r"(?<!\d)\d{2,3}[가나다라마거너더러머버서어저고노도로모보소오조구누두루무부수우주하허호]"
        r"\d{4}(?![\d만원년])",
    ),
    (
        "[주소]",
        r"(?<![가-힣])(?:[가-힣]{1,8}[시도] |서울 |경기 )?(?:[가-힣]{1,5}[시군구] ){1,2}(?:[가-힣]{1,5}[읍면] )?"
        r"[가-힣\d]{1,10}(?:로|길|동|리) ?\d{1,4}(?:번길 ?\d{1,4})?(?:-\d{1,4})?(?:번지)?"
        r"(?![\d,.]*[일년개회만천억원세%])"
        r"|(?<!\d)\d{1,4}동 ?\d{1,4}호",
    ),
]
_COMPILED = [(label, re.compile(pattern)) for label, pattern in _DETAILS]
_NARROW = str.maketrans({chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)})


def mask(text: str, names: Iterable[str] = ()) -> str:
    """`names` go wherever they stand. Any other name is recognised only beside a title such as 님 or 고객."""
    text = unicodedata.normalize("NFC", text).translate(_NARROW)
    for label, pattern in _COMPILED:
        text = pattern.sub(label, text)
    for name in sorted({"".join(name.split()) for name in names}, key=len, reverse=True):
        if len(name) > 1:
            text = re.sub(" ?".join(map(re.escape, name)), NAME, text, flags=re.IGNORECASE)
    for pattern in _NAMES:
        text = pattern.sub(_without_name, text)
    return text


def _without_name(match: re.Match[str]) -> str:
    return match[0] if _NO_NAME.fullmatch(match["name"]) else match[0].replace(match["name"], NAME)
