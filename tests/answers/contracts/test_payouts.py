"""One event over invented contracts. Each expected amount is worked out from the clauses in `TERMS`."""

from dataclasses import replace
from datetime import date

import pytest

from answers.contracts.analysis import Guideline, analyse
from answers.contracts.engine import answer_for
from answers.contracts.held import ExcludedPart, HeldContract, HeldRider, PaidClaim, Person
from answers.contracts.matching import match_edition, match_rider, targets_in
from answers.contracts.standards import code_by_name
from answers.guards.sources import Sources
from answers.result import Verdict
from knowledge.ontology.seed import seed_ontology
from knowledge.reader import EditionInfo
from tests.fictional.readers import reader_of

TERMS = """무배당 솔바람 건강보험 보통약관
제1조(보험금의 지급사유)
① 회사는 피보험자가 암보장개시일 이후에 “암”으로 진단확정된 경우 최초 1회에 한하여 보험가입금액의 100%를 암진단비로 보험수익자에게 지급합니다. 다만, 계약일부터 1년 미만에 진단확정되면 보험가입금액의 50%를 지급합니다.
② 암보장개시일은 계약일부터 그 날을 포함하여 90일이 지난 날의 다음 날로 합니다. 다만, 보험나이 15세 미만인 피보험자의 암보장개시일은 계약일로 합니다.
제2조(암의 정의)
이 약관에서 “암”이라 함은 한국표준질병사인분류에서 분류번호 C00~C43, C45~C72에 해당하는 질병을 말합니다.
제3조(보험금의 청구)
보험수익자는 다음 서류를 내고 보험금을 청구합니다.
1. 청구서
2. 조직검사 결과지
제4조(소멸시효)
보험금청구권은 2년간 행사하지 않으면 소멸시효가 완성됩니다.
뇌출혈진단비 특별약관
제1조(보험금의 지급사유)
회사는 피보험자가 “뇌출혈”로 진단확정된 경우 최초 1회에 한하여 보험가입금액의 20%를 뇌출혈진단비로 보험수익자에게 지급합니다.
제2조(뇌출혈의 정의)
이 특별약관에서 “뇌출혈”이라 함은 한국표준질병사인분류에서 분류번호 I60~I62에 해당하는 질병을 말합니다.
상해수술비 특별약관
제1조(보험금의 지급사유)
회사는 피보험자가 상해로 수술을 받은 경우에는 연간 2회에 한하여 수술 1회당 보험가입금액을 상해수술비로 보험수익자에게 지급합니다.
질병입원일당 특별약관
제1조(보험금의 지급사유)
회사는 피보험자가 질병으로 입원하여 치료를 받은 경우 입원 1일당 보험가입금액을 질병입원일당으로 보험수익자에게 지급합니다.
제2조(보험금 지급에 관한 세부규정)
질병입원일당의 지급일수는 1회 입원당 30일을 한도로 합니다.
두번째암진단비 특별약관
제1조(보험금의 지급사유)
① 회사는 피보험자가 두번째암보장개시일 이후에 “암”으로 진단확정된 경우 최초 1회에 한하여 보험가입금액의 100%를 두번째암진단비로 보험수익자에게 지급합니다.
② 두번째암보장개시일은 첫번째 “암”의 진단확정일부터 그 날을 포함하여 1년이 지난 날의 다음 날로 합니다.
제2조(암의 정의)
이 특별약관에서 “암”이라 함은 한국표준질병사인분류에서 분류번호 C00~C43, C45~C72에 해당하는 질병을 말합니다.
"""  # noqa: E501
EDITION = EditionInfo(7, "솔빛화재", "무배당 솔바람 건강보험", "2024-01", "솔바람건강보험")
TODAY, SIGNED = date(2026, 6, 1), date(2024, 3, 5)
CANCER, BRAIN, SURGERY, STAY, SECOND = range(5)
LINES = {"기본계약": 20_000_000, "뇌출혈진단비 특약": 50_000_000, "상해수술비": 1_000_000, "질병입원일당": 30_000}
LINES["두번째암진단비"] = 7_000_000


def reader():
    return reader_of(TERMS, EDITION)


def contract(key=1, held=(CANCER, BRAIN, SURGERY, STAY), **more):
    sections = [section.id for section in reader().sections()]
    riders = tuple(HeldRider(at, *list(LINES.items())[at], sections[at]) for at in held)
    return HeldContract(
        **{"key": key, "label": f"계약{key}", "edition": 7, "contract_date": SIGNED, "riders": riders} | more
    )


def ask(text, *contracts, born=date(1980, 1, 1), earlier=()):
    answer = answer_for(Person(TODAY, contracts, born), text, [reader()], seed_ontology(), earlier=earlier)
    assert Sources(answer, "\n".join([*earlier, text]), [reader()], seed_ontology()).faults() == []
    return answer


def said(answer):
    return "\n".join([answer.lead, *answer.notes, *(step.text for each in answer.findings for step in each.steps)])


@pytest.mark.parametrize(
    ("signed", "won"),
    [
        (date(2026, 3, 4), None),  # the 90th day
        (date(2026, 3, 3), 10_000_000),
        (date(2025, 6, 2), 10_000_000),
        (date(2025, 6, 1), 20_000_000),
    ],
)
def test_waits_and_reductions_run_from_the_contract_date(signed, won):
    answer = ask("위암 진단받으면 얼마?", contract(contract_date=signed))
    assert (answer.amount_won, answer.verdict) == (won, Verdict.PAYABLE if won else Verdict.NOT_PAYABLE)


def test_two_contracts_of_one_product_each_use_their_own_date():
    answer = ask("위암이면 얼마?", contract(), contract(2, contract_date=date(2025, 12, 1)))
    assert [each.amount_won for each in answer.findings[:2]] == [20_000_000, 10_000_000]
    assert answer.amount_won == 30_000_000


def test_the_birth_date_waives_the_wait_for_a_child():
    answer = ask("위암이면 얼마?", contract(contract_date=date(2026, 5, 1)), born=date(2018, 1, 1))
    assert answer.amount_won == 10_000_000


def test_a_rider_that_is_not_held_pays_nothing():
    assert ask("뇌출혈이면 얼마?", contract()).amount_won == 10_000_000
    assert ask("뇌출혈이면 얼마?", contract(held=[CANCER])).verdict is Verdict.NOT_PAYABLE


def test_a_registry_amount_is_the_benefit_itself():
    (rider,) = contract(held=[BRAIN]).riders
    registered = replace(rider, insured_won=6_000_000, standard_code="A4102")
    assert ask("뇌출혈이면 얼마?", contract(riders=(registered,))).amount_won == 6_000_000


def test_documents_and_deadline_come_from_the_terms():
    text = said(ask("2025.9.10 위암 진단이면 얼마?", contract()))
    assert "조직검사 결과지" in text
    assert "2027년 9월 9일까지" in text


@pytest.mark.parametrize(
    ("other", "why"),
    [
        (
            HeldContract(2, "낯선 보험", unmatched="약관이 없습니다.", riders=(HeldRider(9, "암진단비", 1),)),
            "낯선 보험",
        ),
        (HeldContract(2, "빈 보험", edition=7), "빈 보험"),
        (contract(2, riders=(HeldRider(9, "암진단금2", 1, unmatched="확인 필요"),)), "암진단금2"),
        (contract(2, held=[BRAIN]), "입력되지 않았습니다"),
        (contract(2, contract_date=None), "계약일"),
        (contract(2, excluded_parts=(ExcludedPart("오른쪽 새끼발가락"),)), "새끼발가락"),
        (contract(2, contract_date=date(2020, 1, 1), excluded_parts=(ExcludedPart("위"),)), "5년"),
    ],
)
def test_what_is_not_counted_is_named_and_there_is_no_total(other, why):
    answer = ask("위암이면 얼마?", contract(), other)
    assert answer.amount_won is None
    assert answer.confidence < 0.9
    assert "2,000만원입니다. 전체 합계는 아닙니다" in answer.lead
    assert any("계산에 넣지 못함" in note and why in note for note in answer.notes)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"ended": "실효"}, "실효 상태"),
        ({"expires_on": date(2026, 5, 31)}, "만기일"),
        ({"excluded_parts": (ExcludedPart("위·십이지장", date(2026, 6, 1)),)}, "부담보"),
        (
            {"claims": (PaidClaim("폐암", date(2024, 1, 1), CANCER),), "contract_date": date(2022, 1, 1)},
            "이미 받았습니다",
        ),
    ],
)
def test_the_certificate_rules_a_benefit_out(changes, why):
    answer = ask("위암이면 얼마?", contract(**changes))
    assert answer.verdict in (Verdict.NOT_PAYABLE, Verdict.NOT_IN_DOCUMENT)
    assert why in said(answer)


@pytest.mark.parametrize("part", [ExcludedPart("위", date(2026, 5, 31)), ExcludedPart("갑상선")])
def test_an_exclusion_that_has_ended_or_is_elsewhere_takes_nothing(part):
    assert ask("위암이면 얼마?", contract(excluded_parts=(part,))).amount_won == 20_000_000


def test_a_lapsed_contract_may_have_been_in_force_on_an_earlier_day():
    assert ask("2025.9.10 위암 진단이면 얼마?", contract(ended="실효")).verdict is Verdict.NEEDS_INPUT


def test_a_first_diagnosis_under_another_contract_is_not_overlooked():
    paid = contract(claims=(PaidClaim("폐암", date(2025, 9, 1), CANCER),))
    answer = ask("위암이면 얼마?", paid, contract(2))
    assert answer.amount_won is None
    assert "첫 지급인지" in said(answer)


@pytest.mark.parametrize(("first", "won"), [(date(2026, 3, 5), None), (date(2026, 3, 4), 1_000_000)])
def test_a_yearly_count_runs_by_contract_year(first, won):
    claims = (PaidClaim("골절", first, SURGERY), PaidClaim("골절", date(2026, 4, 1), SURGERY))
    assert ask("넘어져서 수술하면 얼마?", contract(claims=claims)).amount_won == won


@pytest.mark.parametrize(
    ("first", "won"), [(None, 20_000_000), (date(2025, 6, 1), 7_000_000), (date(2025, 6, 2), None)]
)
def test_an_earlier_claim_opens_cover_for_a_second_cancer(first, won):
    claims = (PaidClaim("폐암", first, CANCER),) if first else ()
    assert ask("위암이면 얼마?", contract(held=[CANCER, SECOND], claims=claims)).amount_won == won


def test_an_earlier_stay_uses_up_days():
    earlier = contract(claims=(PaidClaim("폐렴", date(2026, 4, 1), STAY, days=26),))
    assert ask("폐렴으로 10일 입원하면 얼마?", contract()).amount_won == 300_000
    assert ask("폐렴으로 10일 입원하면 얼마?", earlier).amount_won == 120_000


@pytest.mark.parametrize("text", ["작년에 위암 진단받았는데 얼마?", "1년 뒤 위암이면 얼마?"])
def test_a_vague_time_is_asked_about_and_never_taken_for_today(text):
    assert ask(text, contract()).verdict is Verdict.NEEDS_INPUT
    assert ask("2024.12.1 진단", contract(), earlier=[text]).amount_won == 10_000_000


def test_the_start_of_cover_uses_the_contract_date():
    assert "2024년 6월 3일" in ask("암 보장은 언제부터?", contract()).lead


def analysed(*contracts):
    needed = [Guideline("A4200", 50_000_000, "", ""), Guideline("A4101", 10_000_000, "", "")]
    found = analyse(Person(TODAY, contracts, date(1980, 1, 31)), {7: reader()}, needed, seed_ontology())
    return found, {row.code: row for row in found.rows}


def test_a_total_that_looks_enough_hides_a_gap_in_scope():
    found, rows = analysed(contract(), contract(2, held=[CANCER]))
    assert (rows["A4200"].held_won, rows["A4200"].short_won) == (40_000_000, 10_000_000)
    assert (rows["A4101"].held_won, rows["A4101"].state) == (10_000_000, "narrow")
    assert "뇌경색" in found.gaps[0].text
    assert found.overlaps == ()


def test_cover_known_only_by_name_is_kept_apart():
    lines = (HeldRider(1, "갱신형 암진단비(유사암제외)", 60_000_000), HeldRider(2, "질병입원의료비", 50_000_000))
    strangers = [HeldContract(key, f"낯선 보험{key}", unmatched="없음", riders=lines[key - 1 :]) for key in (1, 2)]
    found, rows = analysed(*strangers)
    assert (rows["A4200"].held_won, rows["A4200"].unverified_won, rows["A4200"].state) == (0, 60_000_000, "unsure")
    assert rows["indemnity"].total_won == 50_000_000
    assert [each.title for each in found.overlaps] == ["실손의료비"]
    assert len(found.unverified) == 2


def test_a_used_benefit_is_no_longer_held():
    assert analysed(contract(claims=(PaidClaim("C34", date(2025, 9, 1)),)))[1]["A4200"].held_won == 0


def test_dates_ahead():
    found, _ = analysed(contract(contract_date=date(2026, 4, 10), renews_on=date(2036, 4, 10)))
    assert [(each.kind, each.day) for each in found.dates] == [
        ("면책 종료", date(2026, 7, 9)),
        ("상령일", date(2026, 7, 31)),
        ("감액 종료", date(2027, 4, 10)),
        ("갱신", date(2036, 4, 10)),
    ]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("(무)뇌졸중진단특약", "A4103"),
        ("질병후유장해(80%이상)", "A3101"),
        ("질병후유장해(3~100%)", "A3100"),
        ("벌금", ""),
    ],
)
def test_a_name_suggests_a_standard_code(name, code):
    assert code_by_name(name) == code


@pytest.mark.parametrize(
    ("product", "day", "edition", "sure"),
    [
        ("솔바람건강보험", date(2024, 12, 31), 7, True),
        ("(무)솔바람 건강보험", date(2025, 1, 1), 8, True),
        ("솔바람건강보험", date(2023, 12, 31), None, False),
        ("솔바람건강보험", date(2026, 5, 1), 8, False),
        ("솔바람건강보험 2507", date(2025, 8, 1), 8, False),
        ("솔바람건강보험 주계약", date(2024, 5, 1), 7, True),
        ("솔바람건강보험", None, 8, False),
        ("솔바람 간편건강보험", date(2024, 5, 1), 7, False),
        ("운전자보험", date(2024, 5, 1), None, False),
    ],
)
def test_a_contract_is_matched_to_the_edition_sold_on_its_date(product, day, edition, sure):
    found = match_edition("솔빛화재", product, day, [EDITION, replace(EDITION, id=8, edition="2025-01")])
    assert (found.edition, found.sure, bool(found.note)) == (edition, sure, not sure)


@pytest.mark.parametrize(
    ("name", "section", "sure"),
    [
        ("주계약", CANCER, True),
        ("암 진단비", CANCER, True),
        ("(무)상해수술비특약", SURGERY, True),
        ("질병입원일당(중환자실)", STAY, False),
        ("뇌졸중진단비", None, False),
    ],
)
def test_a_line_is_matched_for_sure_only_by_its_whole_name(name, section, sure):
    target, certain = match_rider(name, reader(), targets_in(reader()))
    assert (target and target.section, certain) == (None if section is None else reader().sections()[section].id, sure)
