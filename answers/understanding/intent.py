"""What kind of answer a question wants."""

import re
from enum import StrEnum

from answers.understanding.utterance import Utterance
from knowledge.search.thesaurus import attributes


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
    r"|\d세.{0,8}(?:월|한달에?)얼마(?:예요|에요|내|죠)|월납[은이]?얼마|보험료는(?:요|어떻)|사고부담금"
    r"|만기[가-힣]{0,6}돌려|(?:치료비|수술비|약값|비용|병원비)[은는이가]?(?:보통|대략|평균)?얼마(?:나|정도)?(?:들어[요?]|드나|들까|드는)"
    r"|(?:잘하는|좋은|유명한)(?:병원|의사)|(?:연계|소개|예약)(?:해|도|되|돼)|제휴"
    r"|신설|[구신]약관|개정판|[구신]판|\d월?판(?:에도|에만|에는|부터)|(?:추가된|없어진|삭제된|바뀐)(?:내용|조항|게|거|것)"
    r"|확정일[은이](?!\d)(?![가-힣]{0,4}\d)|(?i:ct|mri|검사|초음파)만으로|부활하면[가-힣]{0,4}(?:면책|개시일)"
)
# What the question ends in is done to the contract, whatever disease was told of before it.
_ABOUT_THE_CONTRACT = (
    r"(?:(?:가입|청약|승인|승낙|심사|통과|(?<!지급)(?<!청구)거절|표준체로?|부담보로?|갱신|해지|해약|유지|소멸|부활|변경|전환|고지"
    r"|세금|과세|상속|압류|(?:대신|대리)[가-힣]{0,5}청구)(?:[이가은는도을를에]|하는데)?(?:그대로|계속|바로|다시|잘|안|못)?"
    r"(?:되(?![어었고면])|돼(?!있)|될|됩|가능|할수|해야|해도|당[하할해]|나[나요오와올]|날[까수]|[내떼붙][나야어을]|문제|해[주줘]|하나|어렵|힘들)"
    r"|(?:상품|보험)[에도은을]?(?:들어갈|들|넣을)수|받아[주줘줄]|바꿀수|바꿔도|알려야|없어지|끝나나|끝인가"
    r"|(?:진단[금비]|보험금)[을를]?(?:받으|타|수령하)면(?=[가-힣]{5})"
    r"|(?:내는|나가는|낼)(?:돈|금액)|월납입?[액금]|(?:년|오래)[이가]?(?:넘|지났|지난|됐)[가-힣]{0,4}(?:지금|이제|아직)[가-힣]{0,3}청구)"
    r"[가-힣]{0,10}$"
)
_CLAIM = "나오|나와|나옵|받[을나아는]|지급|보장|보상|대상|해당"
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
    r"(?:개시일|시작일|면책기간?|면책)(?:[가-힣]{0,12}(?:며칠|언제|날짜|몇월)|[은이]요?\?|일수)"
    r"|(?:며칠|언제|몇월|몇일|날짜)[가-힣]{0,6}부터[가-힣]{0,8}(?:보장|시작|개시|적용|효력)"
    r"|보장[가-힣]{0,12}(?:며칠|언제|몇일)부터|보장[은이]?언제(?:다시)?(?:시작|개시)|얼마나(?:지나|기다려)야보장"
    r"|(?:보장|책임|효력|커버)[이은]?(?:다시)?(?:(?:시작|개시|재개|발생|적용)(?:[하되]는)?|되는|살아나는|생기는)(?:일자?|날짜?|시[점기])"
    r"[은는이가을를]?(?:요?\?|$|좀|정확히|언제|며칠|몇|어떻게|계산|알려)"
)
_DATE = r"\d\d[년./-]\d{1,2}[월./-]\d"
_WHEN = (
    r"(?:며칠|언제|몇월|몇일|어느날|어느시점)[가-힣]{0,4}부터|언제까지기다"
    r"|(?:끝나|풀리)는(?:날|시점|건언제)|언제(?:끝나|풀[리려])"
)
_NOT_COVER = "보험금|연금|납입|납면|갱신|해지|청구|청약철회|나이"
_WHEN_IN_FULL = rf"^(?=.*(?:100(?:%|프로)|전액|감액)).*(?:{_WHEN}|(?:얼마나?|몇년|몇개월)지나야)"
_HAS_A_WAIT = (
    r"(?:면책(?:기간)?|개시일)[은이도]?(?:따로)?(?:[있없](?:죠|나요|어요|는거죠)|\d+일(?:맞|인가|이죠))[가-힣]{0,3}\??$"
)
_RATE = (
    r"감액|지급비율|지급[률율][가-힣]{0,3}(?:비교|알려|얼마|어떻|몇|\?|$)|몇(?:%|프로|퍼)|가입금액대비"
    r"|(?:비율|%)[이가은는]?(?:얼마|어떻|비교|어디가|어느)"
)
_AMOUNT = (
    r"얼마(?!나(?:지나|돼|되|기다|있)|지나|만에|동안|까지|부터|안에|이내)|몇만?원|지급액|수령액|(?<!가입)금액(?:좀|은|이|알려|을)"
    r"|더(?:많이)?(?:줘|주나|나와|나오)|계산|받을돈|총받는돈|합계|총액|\d[천만억]+원?[이가]?(?:맞[죠나지]|죠|인가요)|(?:보험금|진단금|진단비|수술비)[은는]?요?\?$"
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
    if re.search(_OUTSIDE_CLAIMS, question) or _is_about_the_contract(question):
        return Intent.LOOKUP
    if re.search(
        "납입면제|납면|보험료[는를가도]?(?:면제|(?:더이상|더)?안내도|계속내야)", question.replace("납입면제형", "")
    ):
        return Intent.LOOKUP if re.search(_ASKS_WHAT, question) else Intent.WAIVER
    if re.search(_WHAT_PAYS, question):
        return Intent.PAYABLE
    has_sum = re.search(r"\d(?:[천만억]|,\d{3},)|구좌", question)
    if not has_sum and re.search(_WHEN_IN_FULL, question):
        return Intent.RATE
    dated = re.search(_DATE, question) and re.search(_WHEN, question) and not re.search(_NOT_COVER, _asked(question))
    if (dated and not (has_sum and re.search(f"{_AMOUNT}|전액", question))) or re.search(_START, question):
        return Intent.START
    if (
        not has_sum
        and re.search(_HAS_A_WAIT, question)
        and not re.search(f"{_TOLD}|{_CLAIM}", question.replace("보장개시", ""))
    ):
        return Intent.START
    if not has_sum and re.search(_ABOUT_A_RULE, question) and not re.search(_TOLD, question):
        return Intent.LOOKUP
    if has_sum and re.search(f"{_AMOUNT}|전액[이을]?(?:다)?(?:나오|나와|받|주|줘)|감액(?:되|돼|안|없이)", question):
        return Intent.AMOUNT
    if re.search("(?:진단|확진|수술|걸[리렸])[가-힣.,]*(?<!가입)(?:금액|보험금)[이은]?얼마나(?:되|돼)", question):
        return Intent.AMOUNT
    if re.search(_RATE, question):
        return Intent.RATE
    asked = _asked(question) if re.search(_CLAIM, _asked(question)) else question
    if re.search(_ASKS_WHAT, re.sub(r"몇만?원|어떻게(?:되|돼)[가-힣]*\?*$" if has_sum else "몇만?원", "", asked)):
        return Intent.LOOKUP
    if re.search(_AMOUNT, question):
        return Intent.AMOUNT
    if not has_sum and re.sub(r"(?:[은는이가]|좀)?요?\?*$", "", question).endswith(tuple(attributes())):
        return Intent.LOOKUP
    if re.search(_TELL_ME, question) and not re.search("나오|나와|되는지|되나|돼요|대상|받을|여부|가능|해당", question):
        return Intent.START if re.search("면책기간|개시일", question) else Intent.LOOKUP
    return Intent.PAYABLE if re.search("보장|지급|대상|해당|청구|나오|나와|받을|되나|돼요", question) else None


def _asked(question: str) -> str:
    """Without the sentences that only tell the story: the 어디 of "어디서 잃어버렸대요." asks nothing."""
    return re.sub(r"^[^?]*[가-힣]\.(?=.{4})", "", question)


def _is_about_the_contract(question: str) -> bool:
    """Some sentence asks about the contract, and none whether a claim is paid."""
    sentences = re.findall(r"[^?]+(?=\?)", question) or [question.rstrip(".")]
    about = [re.search(_ABOUT_THE_CONTRACT, _asked(sentence)) for sentence in sentences]
    return any(about) and not any(
        re.search(
            f"{_CLAIM}|얼마",
            re.sub("^받아|^(?:승인|심사|표준체로?|부담보로?)[이가]?나", "", found[0]) if found else sentence,
        )
        for sentence, found in zip(sentences, about, strict=True)
    )
