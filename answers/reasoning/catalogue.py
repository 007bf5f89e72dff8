"""Across the catalogue: which products pay for a disease, and what share."""

import re
from collections.abc import Sequence
from decimal import Decimal

from answers.reasoning.claim import Claim, includes
from answers.reasoning.evidence import evidence
from answers.reasoning.findings import conditions_of, title_of
from answers.reasoning.outcome import SOME_DOUBT
from answers.reasoning.payout import possible_payments
from answers.reasoning.selection import events_of
from answers.result import Answer, Citation, Finding, Step
from answers.understanding.question import understand
from knowledge.ontology.ontology import Ontology
from knowledge.reader import PolicyReader
from knowledge.rules.coverage import Coverage
from policies.figures.money import find_ratios, write_ratio

_MOST_PRODUCTS = 20


def search_catalogue(text: str, readers: Sequence[PolicyReader], ontology: Ontology) -> Answer | None:
    question = understand(text, [], ontology)
    illness = question.diagnosis.illness
    if illness is None:
        return None
    claim = Claim(question.diagnosis, question.facts, (), None, "")
    ratios = find_ratios(question.said.text)
    least = ratios[-1].ratio if ratios else Decimal(0)
    at_most = bool(ratios and re.match("이하|미만", question.said.after(ratios[-1].end)))
    strict = bool(ratios and re.match("초과|넘|미만", question.said.after(ratios[-1].end)))
    no_wait = re.search("면책(?:기간)?[이가]?없", question.said.compact(whole=True))
    no_reduction = re.search("감액(?:기간)?[이가]?없", question.said.compact(whole=True))
    best: list[tuple[Decimal, PolicyReader, Coverage]] = []
    for reader in readers:
        shares = []
        for coverage in reader.coverages_for(illness.codes):
            payments = possible_payments(coverage, claim)
            share = max((each.share or Decimal(0) for each in payments), default=Decimal(0))
            waits = any(wait.diseases is None or includes(wait.diseases, illness) for wait in coverage.waits)
            fits = (share <= least if at_most else share >= least) and not (strict and share == least)
            unwanted = (no_wait and waits) or (no_reduction and any(each.reduced for each in payments))
            if (
                share
                and fits
                and not unwanted
                and coverage.event in events_of(question)
                and includes(coverage.diseases, illness)
                and not coverage.gaps
            ):
                shares.append((share, reader, coverage))
        best += sorted(shares, key=lambda each: -each[0])[:1]
    best.sort(key=lambda each: -each[0])
    bound = f" 가입금액의 {write_ratio(least)} {question.said.after(ratios[-1].end, 2)}" if ratios else ""
    if not best:
        return Answer(f"{illness}에{bound} 지급하는 상품을 약관 {len(readers)}건에서 찾지 못했습니다.", 0.0)
    findings: list[Finding] = []
    citations: list[Citation] = []
    for share, reader, coverage in best[:_MOST_PRODUCTS]:
        title = f"{reader.edition.insurer} {reader.edition.product} {reader.edition.edition}".strip()
        step = Step(
            f"{title_of(reader, coverage, name_product=False)}: 최고 가입금액의 {write_ratio(share)}",
            coverage.clauses[0],
        )
        findings.append(
            Finding(
                reader.edition.id,
                title,
                steps=(step,),
                conditions=tuple(conditions_of(coverage, claim, rates=True)),
                coverage=coverage.id,
                path=(str(illness), coverage.name),
            )
        )
        citations += evidence(reader, (coverage.clauses[0], *coverage.payments[0].clauses), most=2)
    note = "담보마다 가입할 수 있는 금액이 다르므로, 가입금액 대비 비율만으로 우열을 가릴 수는 없습니다."
    return Answer(
        f"{illness}에{bound} 지급하는 상품은 약관 {len(readers)}건 중 {len(best)}건입니다.",
        SOME_DOUBT + 0.05,
        findings=tuple(findings),
        citations=tuple(citations),
        notes=(note,),
    )
