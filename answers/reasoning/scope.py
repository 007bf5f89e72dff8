"""Whether the disease is one that the coverage is for."""

import re
from collections.abc import Sequence
from dataclasses import replace

from answers.reasoning.claim import Claim, includes
from answers.reasoning.exclusions import supporting_exclusions
from answers.reasoning.korean import with_particle
from answers.reasoning.measures import meets_threshold
from answers.reasoning.outcome import CRITERIA_MET, MUCH_DOUBT, SOME_DOUBT, Outcome
from answers.result import Step
from answers.understanding.diagnosis import SECONDARY, Diagnosis, Illness
from knowledge.extraction.text import plain, without_brackets
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Event
from knowledge.rules.diseases import INJURY, PATHOLOGY_KINDS, DiseaseSet, Share, Term
from knowledge.vocabulary import meets_criteria

_SHOWN_CODES = 160  # characters
_GRANTED = (
    "(?:(?!제외|이외|아닌)[^.]){0,60}?진단[이을]?(?:확정|받)"
    "(?:(?!않|아니|면제|무효)[^.]){0,16}?(?:때|경우)(?![^.]*(?:않|면제))"
)


def as_policy_means(diagnosis: Diagnosis, terms: Sequence[Term]) -> Diagnosis:
    """A planner who uses one of the policy's own words, and gives no code, means it as the policy does."""
    illness = diagnosis.illness
    if illness is None or illness.coded or illness.pathology:
        return diagnosis
    word = illness.name.replace(" ", "").replace("상피내암", "제자리암")
    for term in terms:
        if (
            word in re.split("[()]", term.name.replace("상피내암", "제자리암"))
            and (common := term.diseases & illness.diseases).codes
        ):
            return replace(diagnosis, illness=replace(illness, codes=common.codes))
    return diagnosis


def check_scope(claim: Claim, outcome: Outcome) -> None:
    coverage, illness = outcome.coverage, claim.diagnosis.illness
    if not coverage.terms:
        return
    scored = any(condition.fact is Fact.CDR for condition in coverage.conditions)
    if (
        illness is None
        and INJURY in claim.facts.words.get(Fact.CAUSE, ())
        and any(each.name == INJURY for each in coverage.terms)
    ):
        outcome.steps.append(Step("상해가 원인이면 질병의 종류를 따지지 않습니다.", coverage.clauses[0]))
        return
    if illness is None:
        vouched = coverage.event is Event.OTHER and claim.facts.stated_condition and not claim.diagnosis.rivals
        if not (vouched or (scored and Fact.CDR in claim.facts.numbers)):
            outcome.need("진단명 또는 질병분류코드", coverage.terms[0].clauses[0], *map(str, claim.diagnosis.rivals))
        return
    if scored and Fact.CDR in claim.facts.numbers:
        return
    if coverage.primary_site_clause and SECONDARY.share_of(illness.codes) is Share.ALL:
        outcome.need("암이 처음 생긴 부위(원발부위)", coverage.primary_site_clause)
        return
    truths = [(term, includes(term.diseases, illness)) for term in coverage.terms]
    matching = sorted((term for term, truth in truths if truth), key=lambda term: term.criteria)
    if matching:
        _accept(matching[0], claim, illness, outcome)
    elif named := [each for each in coverage.terms if each.criteria and not each.diseases and _is_named(each, illness)]:
        _accept(named[0], claim, illness, outcome)
    elif includes(coverage.diseases, illness):
        _accept(next(term for term, truth in truths if truth is None), claim, illness, outcome)
    elif unsure := [term for term, truth in truths if truth is None]:
        _ask(unsure[0], illness, outcome)
    else:
        _reject(illness, outcome)
        operations = [term for term in coverage.terms if term.name.endswith("수술") and not term.diseases]
        if operations and Event.SURGERY in claim.facts.events and not supporting_exclusions(claim, coverage):
            outcome.doubt(
                MUCH_DOUBT, f"받은 수술이 '{operations[0].name}'에 해당하는지 확인하세요.", *operations[0].clauses[:1]
            )


def weigh_unread_benefit(claim: Claim, outcome: Outcome) -> None:
    """The granting article may pay for the disease under a benefit that was not read."""
    illness, printed, coverage = claim.diagnosis.illness, claim.printed, outcome.coverage
    passage = printed.reader.passage(coverage.clauses[0]) if printed else None
    if not (illness and printed and passage and outcome.firm):
        return
    if any(includes(each.diseases, illness) is not False for each in printed.reader.coverages([coverage.section])):
        return
    names = {term.name for term in printed.reader.terms(coverage.section) if includes(term.diseases, illness)}
    own = "|".join(term.name.partition("(")[0] for term in coverage.terms)
    narrower = [name for name in (*names, plain(illness.name)) if len(name) > 2 and name not in own]
    text = without_brackets(plain(passage.article.full_text))
    if any(re.search(f"(?<!중증){re.escape(name)}{_GRANTED}", text) for name in narrower):
        outcome.doubt(MUCH_DOUBT, "이 질병에 지급하는 급부가 따로 있는 것으로 보입니다.", coverage.clauses[0])


def _is_named(term: Term, illness: Illness) -> bool:
    """A state that is defined without codes, such as 중증재생불량성빈혈, is still for the disease in its name."""
    return len(illness.name) > 1 and illness.name.replace(" ", "") in term.name


def _accept(term: Term, claim: Claim, illness: Illness, outcome: Outcome) -> None:
    outcome.term = term.name
    outcome.steps.append(
        Step(f"{with_particle(str(illness), '은')} 약관의 '{term.name}'에 해당합니다.", term.clauses[0])
    )
    outcome.deciding += term.clauses[:3]
    met = claim.facts.criteria_met or meets_criteria(term.name, claim.text)
    if term.criteria and claim.printed and (tested := meets_threshold(term, claim.measures, claim.printed)):
        measure, bound, met = tested
        outcome.measures.append(measure)
        outcome.steps.append(
            Step(f"{measure.label} {measure.number}{measure.unit}, 약관의 기준은 {bound}", term.clauses[0])
        )
    if term.criteria and met is False:
        outcome.refuse(f"약관이 정한 '{term.name}'의 의학적 기준에 이르지 않습니다.", term.clauses[0])
    elif term.criteria and not met and outcome.coverage.event is not Event.OTHER:
        outcome.need(f"약관이 정한 '{term.name}'의 의학적 기준 충족 여부", term.clauses[0], CRITERIA_MET)
    if not term.complete:
        outcome.doubt(MUCH_DOUBT, f"'{term.name}'의 정의를 다 읽지 못했습니다.")
    _weigh_pathology(term, claim, illness, outcome)
    for kind in term.diseases.without_kinds:
        if not illness.pathology and any(PATHOLOGY_KINDS[kind].overlaps(code) for code in illness.codes):
            outcome.notes.append(f"조직검사 결과가 {kind}이면 '{term.name}'에서 빠집니다.")


def _weigh_pathology(term: Term, claim: Claim, illness: Illness, outcome: Outcome) -> None:
    """Findings that were told, or a kind that the policy prints, which the term as read does not settle."""
    kind, without = illness.pathology, term.diseases.without_kinds
    if not kind and "대장점막내암" in without and re.search("점막(?!하)", claim.text):
        if includes(DiseaseSet.of([PATHOLOGY_KINDS["대장점막내암"]]), illness):
            outcome.doubt(MUCH_DOUBT, "조직검사 결과가 대장점막내암인지 알려 주세요.", term.clauses[0])
    elif kind in PATHOLOGY_KINDS and kind not in (*term.diseases.with_kinds, *without, term.name) and claim.printed:
        definition = claim.printed.text_of(term.clauses[0])
        leaves_out = re.search(f"{kind}[^.]*제외", definition)
        defines = "갑상선" not in kind and any(claim.printed.clauses(kind[:3], f'{kind}"?(?:이?라함은|이?란|은)'))
        if leaves_out or (
            defines and kind not in definition and includes(term.diseases, replace(illness, codes=illness.codes[:1]))
        ):
            outcome.doubt(MUCH_DOUBT, f"약관이 {kind}을 따로 다룹니다.", term.clauses[0])


def _ask(term: Term, illness: Illness, outcome: Outcome) -> None:
    outcome.term = term.name
    kinds = [
        kind
        for kind in (*term.diseases.with_kinds, *term.diseases.without_kinds)
        if any(PATHOLOGY_KINDS[kind].overlaps(code) for code in illness.codes)
    ]
    if kinds and len(illness.codes) == 1 and illness.codes[0].first == illness.codes[0].last:
        outcome.steps.append(
            Step(
                f"{with_particle(str(illness), '은')} {kinds[0]}인지에 따라 '{term.name}' 해당 여부가 갈립니다.",
                term.clauses[0],
            )
        )
        outcome.need(
            f"조직검사상 암의 종류({kinds[0]} 여부)",
            term.clauses[0],
            *(("갑상선 유두암", "갑상선 수질암") if kinds[0] == "중증갑상선암" else (kinds[0],)),
        )
        return
    inside, outside = illness.diseases & term.diseases, illness.diseases - term.diseases
    outcome.steps.append(
        Step(f"{illness.name} 중 {str(inside)[:_SHOWN_CODES]}만 '{term.name}'에 해당합니다.", term.clauses[0])
    )
    outcome.need(
        "진단서의 질병분류코드", term.clauses[0], *(str(code) for each in (inside, outside) for code in each.codes[:2])
    )
    outcome.deciding += term.clauses[1:2]


def _reject(illness: Illness, outcome: Outcome) -> None:
    terms = outcome.coverage.terms
    names = ", ".join(f"'{term.name}'" for term in terms)
    codes = str(outcome.coverage.diseases)
    listed = f" 보장하는 질병은 {codes}입니다." if 0 < len(codes) <= _SHOWN_CODES else ""
    nearest = sorted(
        terms,
        key=lambda term: min(
            (abs(code.bounds[0] - illness.codes[0].bounds[0]) for code in term.diseases.codes), default=10**6
        ),
    )
    clauses = [*nearest[0].clauses[:4], *(term.clauses[0] for term in nearest[1:2])]
    outcome.refuse(
        f"{with_particle(str(illness), '은')} 약관의 {names}에 해당하지 않습니다.{listed}", *clauses, out_of_scope=True
    )
    outcome.firm = True
    for term in terms:
        if not term.complete or (not term.diseases and (len(terms) == 1 or not term.criteria)):
            outcome.doubt(MUCH_DOUBT, f"'{term.name}'의 범위를 질병코드로 다 읽지 못했습니다.")
        elif term.criteria and outcome.coverage.event is not Event.OTHER:
            outcome.doubt(SOME_DOUBT, "진단명과 별개로, 약관이 정한 상태에 이르렀다면 지급사유가 될 수 있습니다.")
