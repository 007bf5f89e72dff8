"""Whether an exclusion applies to the claim."""

import re

from answers.reasoning.accidents import is_for_accidents
from answers.reasoning.claim import Claim, includes
from answers.reasoning.korean import with_particle
from answers.reasoning.outcome import MUCH_DOUBT, SOME_DOUBT, Doubt, Outcome
from answers.reasoning.provisos import rules_out, subject_that_holds
from answers.result import Step
from answers.understanding.timing import Role
from knowledge.extraction.code_tables import codes_in
from knowledge.extraction.text import without_brackets
from knowledge.rules.coverage import Coverage, Event, Exclusion, ExclusionKind
from knowledge.rules.diseases import Share
from knowledge.vocabulary import (
    is_minor,
    is_treatment,
    printed_circumstances,
    prints_circumstance,
    procedures,
    spoken_circumstances,
)

_INFERTILITY = codes_in("N96~N98")
_BARE_LIST = re.compile(
    r"(?:다만,?|단,|그러나,?)?(.{2,40}?)(?:[은는](?:[가-힣]{0,8}에서?)?(?:제외(?:합|됩)|(?:포함되|보장하|보상하)지않습)니다\.?|(?<=등)[가-힣]{0,8}치료)"
)
_QUALIFIED = re.compile(r"경우|때|동안|이외|아닌|없는|않|[을를]위한|목적의|중[^,]|\d")
_LEFT_OUT_OF = re.compile('(?<=[은는])"[^"]+"(?:에포함되지|으?로보지)')  # the 부목 of "보조기는 부목이 아닙니다"
_BRACKETED_EXCEPTION = re.compile(r"([가-힣]+)\((?:단|다만),?([^()]+)\)")
_PAID_WITH = re.compile(
    "([가-힣]{3,}?)(술을|[을를])(?:포함|동반|병행)[한하][가-힣]{0,14}(?:보상|보장|지급)(?!하지|되지|에서)"
)
_WAS_DONE = re.compile("(?:수?술)?[을를도]?(?:하고|받고|했|받았|후|이랑|과|와|포함)")
_BIRTH, _OF_BIRTH = "임신·출산", codes_in("O00~O99")
_ELECTIVE = {"미용 목적", "시력교정", "피임·불임 시술"}
_PURPOSE = "직무·동호회 목적"


def check_exclusions(claim: Claim, outcome: Outcome) -> None:
    listed = any(each.kind is ExclusionKind.CIRCUMSTANCE for each in outcome.coverage.exclusions)
    unread = [
        name
        for name in claim.facts.circumstances
        if not is_treatment(name)
        and not any(prints_circumstance(each.text, name) for each in outcome.coverage.exclusions)
    ]
    if not listed and unread:
        outcome.doubt(MUCH_DOUBT, "이 담보의 면책 조항을 찾지 못했습니다. 주계약 약관이 함께 올라와 있는지 확인하세요.")
    for name in sorted(claim.facts.circumstances & _ELECTIVE) if outcome.coverage.event is Event.SURGERY else ():
        if not prints_circumstance(outcome.coverage.name + outcome.coverage.trigger, name):
            outcome.doubt(
                MUCH_DOUBT,
                f"{with_particle(name, '은')} 치료 목적의 수술이 아닐 수 있습니다.",
                outcome.coverage.clauses[0],
            )
    own = (each for each in outcome.coverage.exclusions if each.kind is not ExclusionKind.CAUSE)
    for exclusion in sorted(own, key=lambda each: each.priority):
        if reason := _reason(claim, exclusion, outcome.coverage):
            earlier = outcome.doubts[:]
            _apply(claim, exclusion, reason, outcome)
            if outcome.refusal:
                # What another exclusion might add no longer matters.
                outcome.doubts[:] = [each for each in outcome.doubts if not (each in earlier and each.clauses)]
                return
        elif member := _listed_by_name(claim, exclusion, outcome.coverage):
            outcome.refuse(f"{with_particle(member, '은')} 약관이 보장에서 제외합니다.", exclusion.clause)
            outcome.doubts[:] = [
                Doubt(SOME_DOUBT - 0.05, f"'{member}'에 해당하는 것이 맞는지 확인하세요.", (exclusion.clause,))
            ]
            return
        elif _names_a_part(claim, exclusion, outcome.coverage):
            outcome.doubt(MUCH_DOUBT, "질문한 질병이 정의에서 제외하는 문장에 나옵니다.", exclusion.clause)
        elif subject := _spoken_of(claim, exclusion, outcome.coverage):
            outcome.doubt(MUCH_DOUBT, f"'{subject}'이(가) 보장에서 제외하는 조항에 나옵니다.", exclusion.clause)
        elif touched := [
            word
            for word in claim.unexplained
            if word in exclusion.text and word not in outcome.coverage.trigger and not _is_in_terms(exclusion)
            # An item about drunk driving or racing is not about all driving.
            if not (word == "운전" and printed_circumstances(exclusion.text))
        ]:
            outcome.doubt(MUCH_DOUBT, f"'{touched[0]}'이(가) 보장에서 제외하는 조항에 나옵니다.", exclusion.clause)


def supporting_exclusions(claim: Claim, coverage: Coverage) -> list[str]:
    """Clauses that also speak of what the question describes, for a claim refused on other grounds."""
    illness = claim.diagnosis.illness
    return [
        each.clause
        for each in coverage.exclusions
        if any(prints_circumstance(each.text, name) for name in claim.facts.circumstances)
        or (illness and each.diseases and not _is_in_terms(each) and includes(each.diseases, illness))
        or (
            illness and len(illness.name) > 1 and not _is_in_terms(each) and _lists(each, illness.name.replace(" ", ""))
        )
        or (illness and " " in illness.name and not _is_in_terms(each) and _lists(each, illness.name.split()[-1]))
    ]


def _reason(claim: Claim, exclusion: Exclusion, coverage: Coverage) -> str:
    illness = claim.diagnosis.illness
    if illness and exclusion.diseases and includes(exclusion.diseases, illness) is not False:
        return str(illness)
    if illness and not coverage.diseases and len(illness.name) > 1 and _lists(exclusion, illness.name.replace(" ", "")):
        return illness.name
    # A birth that only sets the scene is not the cause of a cancer found later.
    past = {_BIRTH} & claim.facts.unsure if illness and coverage.terms and not illness.diseases & _OF_BIRTH else set()
    for name in sorted(claim.facts.circumstances - {_PURPOSE} - past):
        if prints_circumstance(_LEFT_OUT_OF.sub("", exclusion.text), name) and not (
            is_treatment(name) and coverage.event in (Event.DIAGNOSIS, Event.DEATH)
        ):
            return name
    if (
        exclusion.kind is ExclusionKind.CARVE_OUT
        and coverage.event in (Event.TREATMENT, Event.SURGERY)
        and coverage.treatments
        and not _had_the_treatment(claim, coverage)
    ):
        done = claim.treatments
        narrowest = done - {wider for name in done for wider in procedures().with_wider(name) - {name}} - {"수술"}
        if "수술" in done & coverage.treatments:  # chemotherapy after an operation does not undo the operation
            narrowest = {
                name for name in narrowest if "수술" in procedures().with_wider(name) or not _was_operated_on(claim)
            }
        return next((each.name for each in procedures().find(exclusion.text) if each.name in narrowest), "")
    return ""


def _was_operated_on(claim: Claim) -> bool:
    """As opposed to asking whether a treatment counts as an operation."""
    return re.search(r"(?:수술|절제술?)(?:[을를도]?(?:하고|받고|했|받았|후|이랑|과)|[,.])", claim.text) is not None


def _listed_by_name(claim: Claim, exclusion: Exclusion, coverage: Coverage) -> str:
    """The member of a bare list, "둔부, 서혜부, 복부 등은 제외합니다", that the question says in full."""
    listing = _BARE_LIST.fullmatch(without_brackets(exclusion.text).replace('"', ""))
    if not listing or exclusion.exception or _is_in_terms(exclusion) or _had_the_treatment(claim, coverage):
        return ""
    if coverage.event not in (Event.SURGERY, Event.TREATMENT) or _QUALIFIED.search(listing[1]):
        return ""
    for member in re.split(",|·|및|또는", listing[1].partition("등")[0]):
        name = re.sub("(?:수술|시술|치료|술)$", "", member)
        said = (
            re.search(f"{re.escape(name)}(?![가-힣]{{0,4}}(?:아니|말고|검사|ct))", claim.text.lower())
            if name[1:]
            else None
        )
        if said and name not in coverage.trigger and any(word.lower() in name for word in claim.unexplained):
            return member
    return ""


def _spoken_of(claim: Claim, exclusion: Exclusion, coverage: Coverage) -> str:
    """A fact of the claim that an item of the exclusions names in words whose logic no rule reads."""
    if exclusion.kind is ExclusionKind.CARVE_OUT or rules_out(exclusion.about, claim, coverage):
        return ""
    own = {value for each in coverage.all_conditions if not each.negated for value in each.values}
    particular = [each for each in exclusion.about if not own.intersection(each.values)]
    return subject_that_holds(particular, claim, coverage)


def _names_a_part(claim: Claim, exclusion: Exclusion, coverage: Coverage) -> bool:
    """A definition leaves out, by name, a disease that shares its code with covered ones."""
    name = claim.diagnosis.illness.name.replace(" ", "") if claim.diagnosis.illness else ""
    return (
        len(name) > 1
        and not _is_in_terms(exclusion)
        and any(exclusion.clause in term.clauses and name not in term.name for term in coverage.terms)
        and _lists(exclusion, name)
    )


def _lists(exclusion: Exclusion, name: str) -> bool:
    return (
        re.search(rf'(?:^|[",(·과와]|및|또는){re.escape(name)}(?:$|[",)(·과와]|및|또는|등|[은는])', exclusion.text)
        is not None
    )


def _had_the_treatment(claim: Claim, coverage: Coverage) -> bool:
    return bool((coverage.treatments - {"수술"}) & claim.treatments)


def _apply(claim: Claim, exclusion: Exclusion, reason: str, outcome: Outcome) -> None:
    coverage, illness, circumstances = outcome.coverage, claim.diagnosis.illness, claim.facts.circumstances
    if any(prints_circumstance(exclusion.exception, name) for name in circumstances - {reason}):
        outcome.steps.append(
            Step(f"{with_particle(reason, '은')} 면책사유이지만 단서의 예외에 해당합니다.", exclusion.clause)
        )
        outcome.deciding.insert(0, exclusion.clause)
        if is_for_accidents(coverage) and re.search("(?<!재해)사망보험금", exclusion.exception):
            outcome.doubt(MUCH_DOUBT, "단서가 이 급부에도 적용되는지 분명하지 않습니다.")
    elif made_good := _exception_said(claim, exclusion, reason):
        outcome.steps.append(
            Step(f"{with_particle(reason, '은')} 제외되지만 {made_good}하면 보장합니다.", exclusion.clause)
        )
        outcome.deciding.insert(0, exclusion.clause)
    elif exclusion.lapses_after and _can_lapse(claim, exclusion, reason, coverage):
        _apply_until_lapse(claim, exclusion, reason, outcome)
    elif (
        reason in circumstances
        and is_treatment(reason)
        and exclusion.kind is not ExclusionKind.CARVE_OUT
        and prints_circumstance(without_brackets(coverage.trigger), reason)
    ):
        outcome.doubt(MUCH_DOUBT, f"받은 치료가 {reason}에 해당하는지 확인해야 합니다.", exclusion.clause)
    elif "동호회" in exclusion.text and _PURPOSE not in circumstances:
        outcome.doubt(
            MUCH_DOUBT, f"{with_particle(reason, '은')} 직업·직무·동호회 활동 목적일 때만 면책입니다.", exclusion.clause
        )
    elif exclusion.diseases and reason == str(illness) and includes(exclusion.diseases, illness) is None:
        outcome.need("진단서의 질병분류코드", exclusion.clause)
    else:
        outcome.refuse(f"{reason}에 해당하여 보장에서 제외됩니다.", exclusion.clause)
        _weigh_refusal(claim, exclusion, reason, outcome)


def _exception_of(claim: Claim, exclusion: Exclusion, reason: str) -> str:
    """Its proviso, and a bracket that makes an exception straight after the thing that is left out."""
    brackets = [
        match[2]
        for match in _BRACKETED_EXCEPTION.finditer(exclusion.text)
        if reason not in claim.facts.circumstances or prints_circumstance(match[1], reason)
    ]
    return "".join((exclusion.exception, *brackets))


def _exception_said(claim: Claim, exclusion: Exclusion, reason: str) -> str:
    """ "단, 변연절제술을 포함한 것은 보상", when the question says that this was done."""
    for match in _PAID_WITH.finditer(_exception_of(claim, exclusion, reason)):
        if re.search(
            f"{match[1]}(?:수?술)?[을를도과와랑이]*(?:포함|같이|함께|동반|하고|받고|했|받았|후)(?![가-힣]?(?:안|않|없|지))",
            claim.text,
        ):
            return f"{match[1]}{match[2]} 포함"
    return ""


def _is_beside_an_operation(claim: Claim, reason: str) -> bool:
    """Whether an operation is told of apart from the minor treatment."""
    own = [each.end for each in spoken_circumstances(claim.text) if each.name == reason]
    return is_minor(reason) and any(
        each.name == "수술" or "수술" in procedures().with_wider(each.name)
        for each in procedures().find(claim.text)
        if not any(0 <= each.start - end <= 1 for end in own) and _WAS_DONE.match(claim.text, each.end)
    )


def _weigh_refusal(claim: Claim, exclusion: Exclusion, reason: str, outcome: Outcome) -> None:
    illness = claim.diagnosis.illness
    exception = _exception_of(claim, exclusion, reason)
    outcome.firm = not re.search(r"\d(?:년|개월|일|회|세)", exclusion.text + exception)
    if reason in claim.facts.unsure:
        outcome.doubt(MUCH_DOUBT, f"고객이 {reason}에 해당한다는 것인지 분명하지 않습니다. 따로 적어 주세요.")
    if named := [
        word for word in claim.unexplained if word in exception and word not in exclusion.text.replace(exception, "")
    ]:
        outcome.doubt(MUCH_DOUBT, f"'{named[0]}'이(가) 면책의 예외를 정한 단서에 나옵니다.", exclusion.clause)
    elif reason in claim.facts.circumstances and _is_beside_an_operation(claim, reason):
        outcome.doubt(MUCH_DOUBT, f"{reason} 말고도 수술을 받은 것으로 보입니다. 그 수술만 따로 물어봐 주세요.")
    if (
        any(
            each.lapses_after and prints_circumstance(each.text, reason)
            for each in outcome.coverage.exclusions
            if reason == "자해"
        )
        and _can_lapse(claim, exclusion, reason, outcome.coverage)
        and not exclusion.lapses_after
    ):
        outcome.doubt(MUCH_DOUBT, "자살에 관한 면책 조항이 여럿이고 예외가 서로 다릅니다.")
    unread_proviso = exclusion.exception and not (codes_in(exclusion.exception) or exclusion.lapses_after)
    if reason in claim.facts.circumstances and is_treatment(reason) and _had_the_treatment(claim, outcome.coverage):
        outcome.doubt(MUCH_DOUBT, "보장되는 치료와 제외되는 치료를 함께 받은 것으로 보입니다.")
    elif (
        unread_proviso
        and re.search(r"\d년", exclusion.exception)
        and _can_lapse(claim, exclusion, reason, outcome.coverage)
    ):
        outcome.doubt(MUCH_DOUBT, "기간이 지나면 지급한다는 단서를 규칙으로 읽지 못했습니다.", exclusion.clause)
    elif unread_proviso and reason != "자해":
        repaired = reason == "미용 목적" and re.search("재건|복원|흉터|사고|다[쳐친]|화상", claim.text)
        may_apply = reason == _BIRTH or repaired or (illness and illness.name in exclusion.exception)
        outcome.doubt(MUCH_DOUBT if may_apply else SOME_DOUBT, "이 면책사유에는 예외를 정한 단서가 있습니다.")


def _can_lapse(claim: Claim, exclusion: Exclusion, reason: str, coverage: Coverage) -> bool:
    """Two exclusions end after some years: suicide, for a death benefit, and infertility."""
    if reason == "자해":
        return coverage.event is Event.DEATH and not is_for_accidents(coverage)
    illness = claim.diagnosis.illness
    return bool(illness and exclusion.diseases and _INFERTILITY.share_of(illness.codes) is Share.ALL)


def _apply_until_lapse(claim: Claim, exclusion: Exclusion, reason: str, outcome: Outcome) -> None:
    assert exclusion.lapses_after
    at = claim.when(Role.TREATED, Role.DIAGNOSED)
    since = Role.REINSTATED if "부활" in exclusion.exception and claim.reinstated else Role.CONTRACT
    start = "부활" if since is Role.REINSTATED else "계약"
    passed = claim.has_passed(exclusion.lapses_after, at, since)
    if passed is None:
        outcome.need(f"{start}일과 사고일", exclusion.clause)
    elif passed:
        outcome.steps.append(
            Step(f"{start} 후 {exclusion.lapses_after}이 지나 면책의 예외에 해당합니다.", exclusion.clause)
        )
        outcome.deciding.insert(0, exclusion.clause)
    else:
        outcome.refuse(
            f"{start} 후 {exclusion.lapses_after}이 지나기 전의 {reason}은(는) 면책입니다.", exclusion.clause
        )


def _is_in_terms(exclusion: Exclusion) -> bool:
    """A carve-out that lists cancers or codes is already part of the disease terms."""
    return (
        exclusion.kind is ExclusionKind.CARVE_OUT and re.search(r'[A-Z]\d\d|암["),은는의]', exclusion.text) is not None
    )
