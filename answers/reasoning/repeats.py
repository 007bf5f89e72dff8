"""What an earlier claim, or several treatments in one claim, do to a benefit."""

import re
from dataclasses import replace

from answers.reasoning.claim import Claim, includes
from answers.reasoning.outcome import MUCH_DOUBT, SOME_DOUBT, Outcome
from answers.reasoning.payout import counts_visits
from answers.result import Step
from answers.understanding.timing import Role
from knowledge.rules.conditions import Fact
from knowledge.rules.coverage import Coverage, Event, Limit, LimitKind
from policies.figures.periods import Days, Period

_SAME_POLICY_YEAR = re.compile("(?:같은|동일한?)(?:보험|계약)[연년]도(?![가는이]?아[니닌])")
_SAME_CAUSE = re.compile(
    "(?:같은|동일한?|(?<![가-힣])한|[고서데]한|하나의)(?:번의?)?(?:사고|재해|상해|충치)|사고(?:하나|한[번건])|한번에?(?:넘어|다[쳐치]|떨어|굴러|미끄러)"
)
_AT_ONCE = re.compile("같은날|하루에|동시에|한번에")
_OTHER_CAUSE = re.compile("다른(?:사고|질병|병|상해)|별개|또(?:넘어|다[쳐쳤]|사고)")
_ONE_COURSE = re.compile(r"(\d+)일이내에?2회이상의?수술은1회")
_MANNERS = "레이저|내시경|카테터|쇄석|냉동"
_UNSETTLED = "앞서 받은 보험금이 이번 청구에 미치는 영향을 판단하지 못했습니다."


def check_earlier_claim(claim: Claim, outcome: Outcome) -> None:
    coverage, diagnosis = outcome.coverage, claim.diagnosis
    once = _limit(coverage, LimitKind.ONCE)
    if (coverage.follows_a_diagnosis and not once) or Fact.EARLIER_BENEFIT in coverage.facts:
        return  # its rules presuppose what came before
    if not diagnosis.claimed_before:
        if not coverage.follows_a_diagnosis and any(
            includes(each.diseases, diagnosis.earlier) for each in coverage.terms
        ):
            outcome.doubt(MUCH_DOUBT, "앞선 진단으로 이미 지급사유가 생겼는지 확인해야 합니다.")
    elif once and diagnosis.earlier:
        _check_once(claim, once, outcome)
    elif once and not once.each and len(coverage.terms) < 2 and _was_paid_before(claim, coverage):
        outcome.refuse(f"이 급부를 이미 받았고, {once.text}합니다.", once.clause)
        outcome.doubt(SOME_DOUBT, "앞서 받은 보험금이 이 계약의 같은 급부인지 확인하세요.")
    elif (yearly := _limit(coverage, LimitKind.PER_YEAR)) and yearly.count == 1 and _in_one_year(claim, coverage):
        outcome.refuse(f"같은 보험연도에 이미 받았고, 이 급부는 {yearly.text}입니다.", yearly.clause)
        if yearly.each or len(coverage.terms) > 1:
            outcome.doubt(MUCH_DOUBT, "질병마다 따로 세는 한도일 수 있습니다.", yearly.clause)
    elif coverage.once_a_cause and not (coverage.limits or coverage.after_a_claim) and _OTHER_CAUSE.search(claim.text):
        outcome.doubt(SOME_DOUBT, "앞선 청구와 다른 사고·질병이어야 다시 지급됩니다.", coverage.once_a_cause)
    else:
        outcome.doubt(MUCH_DOUBT, _UNSETTLED, *coverage.unaccounted[:2])


def as_one_event(claim: Claim, outcome: Outcome) -> Claim:
    """Treatments for one accident count once where the terms say so. For an illness they must also be on one day."""
    clause = outcome.coverage.once_a_cause
    at_once = _AT_ONCE.search(claim.text) and (claim.diagnosis.illness or Fact.CAUSE in claim.facts.words)
    if not clause or _OTHER_CAUSE.search(claim.text) or not (at_once or _SAME_CAUSE.search(claim.text)):
        return claim
    if "개" in claim.facts.counts and outcome.coverage.counted_in == "개":
        return claim  # each tooth is paid for
    outcome.steps.append(Step("같은 원인으로 받은 진단·치료는 여러 번이어도 1회로 셉니다.", clause))
    outcome.deciding.insert(1, clause)
    return replace(claim, facts=replace(claim.facts, counts={}))


def as_courses(claim: Claim, outcome: Outcome) -> Claim:
    """ "60일 이내 2회 이상의 수술은 1회": the dates of the operations say how many are counted."""
    clause, days = outcome.coverage.merges_repeats, claim.facts.treated_on
    if not (clause and claim.printed and days) or claim.facts.counts.get("회", len(days)) != len(days):
        return claim
    text = claim.printed.text_of(clause)
    window, manners = _ONE_COURSE.search(text), re.findall(_MANNERS, text)
    if not window or not any(each in claim.text for each in manners):
        return replace(claim, facts=replace(claim.facts, counts={**claim.facts.counts, "회": len(days)}))
    starts = days[:1]
    for day in days:
        since = (day - starts[-1]).days
        if abs(since - int(window[1])) <= 1:
            outcome.doubt(MUCH_DOUBT, f"수술 간격이 {window[1]}일의 경계에 있습니다.", clause)
        starts += [day] if since > int(window[1]) else []
    outcome.steps.append(
        Step(f"{window[1]}일 이내의 수술은 1회로 보아 {len(days)}회를 {len(starts)}회로 셉니다.", clause)
    )
    outcome.deciding.insert(1, clause)
    outcome.coverage = replace(outcome.coverage, merges_repeats="")
    return replace(claim, facts=replace(claim.facts, counts={"회": len(starts)}))


def weigh_counts(claim: Claim, outcome: Outcome, *, wants_amount: bool) -> None:
    """A count multiplies, or changes nothing: three polyps are one diagnosis, and twenty sessions one course."""
    coverage = outcome.coverage
    settled = {coverage.counted_in}
    if coverage.event is Event.DIAGNOSIS and any(limit.count == 1 for limit in coverage.limits):
        settled.add("개")
    if counts_visits(claim, coverage) or (coverage.event is Event.TREATMENT and _limit(coverage, LimitKind.ONCE)):
        settled.add("회")
    if coverage.event is Event.SURGERY and re.search(r"(?:용종|폴립|스텐트|혹|결석|근종)[을를이]?\w개", claim.text):
        settled.add("개")  # taken out, or put in, in one operation
    if any(count > 1 and unit not in settled for unit, count in claim.facts.counts.items()):
        each_time = wants_amount or re.search("[번회개]다|모두|전부|각각|마다|매번|또|씩", claim.text)
        outcome.doubt(
            MUCH_DOUBT if each_time else SOME_DOUBT,
            "여러 차례 받은 치료를 이 담보가 어떻게 세는지 판단하지 못했습니다.",
        )


def _check_once(claim: Claim, once: Limit, outcome: Outcome) -> None:
    coverage, earlier = outcome.coverage, claim.diagnosis.earlier
    terms = [term.name for term in coverage.terms if includes(term.diseases, earlier)]
    by_disease = any(each.fact is Fact.DISEASE for payment in coverage.payments for each in payment.when)
    returned = earlier and claim.diagnosis.illness and earlier.codes == claim.diagnosis.illness.codes
    another_row = outcome.term not in terms or (coverage.after_a_claim and not returned)
    if terms and another_row and not once.each and by_disease:
        outcome.doubt(MUCH_DOUBT, "다른 질병으로 이미 받았다면 차액이 지급되는지 확인해야 합니다.", once.clause)
    elif terms and (outcome.term in terms or not once.each):
        about_repeats = [
            each.clause for each in coverage.exclusions if re.search("재발|지급된|지급받은|이미", each.text)
        ]
        outcome.refuse(f"{earlier}(으)로 이미 받았고, 이 급부는 {once.text}합니다.", once.clause, *about_repeats[:2])
        if coverage.event is Event.SURGERY and claim.printed:
            texts = "".join(claim.printed.text_of(each) for each in (once.clause, *coverage.clauses))
            if re.search("회당|2회|두번째", texts):
                outcome.doubt(MUCH_DOUBT, "두 번째 수술부터의 금액이 따로 있는지 확인해야 합니다.", once.clause)
        if claim.renewed and not (about_repeats and returned):
            outcome.doubt(MUCH_DOUBT, "갱신 전에 받은 보험금이 갱신계약에 미치는 영향을 판단하지 못했습니다.")
    elif coverage.after_a_claim and not once.each:
        outcome.doubt(MUCH_DOUBT, _UNSETTLED, coverage.after_a_claim)
    else:
        outcome.doubt(
            SOME_DOUBT,
            "앞서 받은 보험금으로 계약이 소멸하지 않았는지 확인하세요.",
            *filter(None, [coverage.after_a_claim]),
        )


def _was_paid_before(claim: Claim, coverage: Coverage) -> bool:
    """The question names this very benefit as received, under this contract as it now stands."""
    named = re.search(f"(?<![사액]){re.escape(coverage.name)}[을를은는]?(?:이미|한번)?(?:받았|받은|탔)", claim.text)
    by_disease = (
        Fact.DISEASE in coverage.facts or len({each.when for each in coverage.payments if not each.reduced}) > 1
    )
    return bool(named) and not (by_disease or claim.renewed or re.search("타사|다른(?:보험|회사)", claim.text))


def _in_one_year(claim: Claim, coverage: Coverage) -> bool:
    """Whether both claims fall between the same two anniversaries of the contract."""
    if "진단확정일" in coverage.trigger:
        return False  # its years run from the diagnosis
    if _SAME_POLICY_YEAR.search(claim.text):
        return True
    contract = claim.day_of(Role.CONTRACT)
    roles = (Role.EARLIER, Role.DIAGNOSED, Role.TREATED)
    days = {each.when for each in claim.moments if each.role in roles and isinstance(each.when, Days)}
    if not (contract and contract.exact and len(days) == 2):
        return False
    first, last = min(each.first for each in days), max(each.last for each in days)
    anniversaries = (Period(12 * years).after(contract.first) for years in range(last.year - contract.first.year + 1))
    return not any(first < each <= last for each in anniversaries)


def _limit(coverage: Coverage, kind: LimitKind) -> Limit | None:
    return next((limit for limit in coverage.limits if limit.kind is kind), None)
