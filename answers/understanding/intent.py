"""What kind of answer a question wants."""

import re
from enum import StrEnum

from answers.understanding.utterance import Utterance


class Intent(StrEnum):
    PAYABLE = "payable"  # does it pay?
    AMOUNT = "amount"  # how much?
    START = "start"  # from which day is it covered?
    RATE = "rate"  # what share of the insured amount, and when?
    WAIVER = "waiver"  # does this end the premiums?
    LOOKUP = "lookup"  # what do the terms say?


_OUTSIDE_CLAIMS = (
    r"보험료[가-힣]{0,6}(?:얼마|몇|계산)|인수|심사[를가]?(?:통과|거절|승인)|가입[을이은도]?(?:받아[주줘]|가능|할수|되나|돼요|될까)"
    r"|해[약지]환급|환급[금률]|철회|소멸시효|할인|할증|대출|인출|수수료|서류|가지급|보험료[는를도]?(?:돌려|반환)"
    r"|(?:생존|발생|발병|재발|완치|수익|손해|이자|세)[율률]|이율|금리|확률|(?:약값|가격|비용|병원비)[은는이가]?(?:보통|대략)?얼마"
    r"|\d세.{0,8}(?:월|한달에?)얼마(?:예요|에요|내|죠)|보험료는(?:요|어떻)|사고부담금"
    r"|(?:잘하는|좋은|유명한)(?:병원|의사)|(?:연계|소개|예약)(?:해|도|되|돼)|제휴"
    r"|신설|[구신]약관|개정판|[구신]판|\d월?판(?:에도|에만|에는|부터)|(?:추가된|없어진|삭제된|바뀐)(?:내용|조항|게|거|것)"
    r"|확정일[은이](?!\d)(?![가-힣]{0,4}\d)|(?i:ct|mri|검사|초음파)만으로|부활하면[가-힣]{0,4}(?:면책|개시일)"
)
_WHAT_PAYS = (
    r"(?:뭐가?|뭘|어디에?서|(?:어떤|무슨)(?:담보|특약|보험금|보장)[이가을를]?(?:에서)?)"
    r"(?:나오|나와|받|보장[되돼]|지급[되돼]|청구)"
)
# How something is counted or limited, asked of nobody in particular.
_ABOUT_A_RULE = (
    r"(?:(?<!감액|면책)기간|기한|[개갯횟일]수)[이은는가]?(?:얼마|제한)|(?:나이|연령)제한|합(?:쳐요|치나|산[되돼하해])|기다려야"
    r"|[두2]번다?(?:나오|나와|주나|줘)"
)
_TOLD = r"(?:[았었했됐왔썼졌겼]|받은|진단받고)(?![어아]도|으면|다면)"
_TELL_ME = r"알려|설명|궁금|보여|(?:면책기간|개시일)(?:좀|요|[은는이]|있나요|있어요)?\??$"
_START = (
    r"(?:개시일|시작일|면책기간?|면책)(?:[가-힣]{0,12}(?:며칠|언제|날짜|몇월)|[은이]요?\?)"
    r"|(?:며칠|언제|몇월|몇일|날짜)[가-힣]{0,6}부터[가-힣]{0,8}(?:보장|시작|개시|적용|효력)"
    r"|보장[가-힣]{0,12}(?:며칠|언제|몇일)부터|보장[은이]?언제(?:다시)?(?:시작|개시)|얼마나(?:지나|기다려)야보장"
)
_RATE = (
    r"감액|지급[률율][가-힣]{0,3}(?:비교|알려|얼마|어떻|몇|\?|$)|몇(?:%|프로|퍼)|가입금액대비"
    r"|(?:비율|%)[이가은는]?(?:얼마|어떻|비교|어디가|어느)"
)
_AMOUNT = (
    r"얼마(?!나(?:지나|돼|되|기다|있)|지나|만에|동안|까지|부터|안에|이내)|몇만?원|지급액|수령액|(?<!가입)금액(?:좀|은|이|알려|을)"
    r"|더(?:많이)?(?:줘|주나|나와|나오)|계산|받을돈|합계|\d[천만억]+원?[이가]?(?:맞[죠나지]|죠|인가요)|(?:보험금|진단금|진단비|수술비)[은는]?요?\?$"
)
_ASKS_WHAT = (
    r"뭐|뭔|뭘|어느(?!날|덧|새)|무엇|무슨|어떤|어떻게|누구|누가|어디|언제|며칠|몇(?!만?원)|얼마(?:나(?:지나|돼|되|기다)|지나|동안|만에|까지|부터|안에|이내)"
    r"|정의|(?:조건|요건)(?![을를은는도에]?(?:충족|만족))|기준(?:[이인은]|좀|알려)|종류|한도|차이|달라|바뀌|비교|정리|범위[가를는]|면책사유"
    r"|(?<!면책)기[간한]은요?\?$"
)


def intent_of(said: Utterance) -> Intent:
    """The last question of a chain that shows an intent decides: "그럼 1년 뒤면?" keeps the one before."""
    turns = re.sub(r"\([^()]*(?:감액|면책|한도|납입면제)[^()]*\)|감액없음", "", said.compact(whole=True)).split("\n")
    return next(filter(None, map(_intent, reversed(turns))), Intent.PAYABLE)


def _intent(question: str) -> Intent | None:
    if re.search(_OUTSIDE_CLAIMS, question):
        return Intent.LOOKUP
    if re.search("납입면제|납면|보험료[는를가도]?(?:면제|(?:더이상|더)?안내도)", question.replace("납입면제형", "")):
        return Intent.LOOKUP if re.search(_ASKS_WHAT, question) else Intent.WAIVER
    if re.search(_WHAT_PAYS, question):
        return Intent.PAYABLE
    if re.search(_START, question):
        return Intent.START
    has_sum = re.search(r"\d(?:[천만억]|,\d{3},)|구좌", question)
    if not has_sum and re.search(_ABOUT_A_RULE, question) and not re.search(_TOLD, question):
        return Intent.LOOKUP
    if has_sum and re.search(f"{_AMOUNT}|전액[이을]?(?:다)?(?:나오|나와|받|주|줘)|감액(?:되|돼|안|없이)", question):
        return Intent.AMOUNT
    if re.search("(?:진단|확진|수술|걸[리렸])[가-힣.,]*(?<!가입)(?:금액|보험금)[이은]?얼마나(?:되|돼)", question):
        return Intent.AMOUNT
    if re.search(_RATE, question):
        return Intent.RATE
    if re.search(_ASKS_WHAT, re.sub(r"몇만?원|어떻게(?:되|돼)[가-힣]*\?*$" if has_sum else "몇만?원", "", question)):
        return Intent.LOOKUP
    if re.search(_AMOUNT, question):
        return Intent.AMOUNT
    if re.search(_TELL_ME, question) and not re.search("나오|나와|되는지|되나|돼요|대상|받을|여부|가능|해당", question):
        return Intent.START if re.search("면책기간|개시일", question) else Intent.LOOKUP
    return Intent.PAYABLE if re.search("보장|지급|대상|해당|청구|나오|나와|받을|되나|돼요", question) else None
