from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from answers.indemnity.arithmetic import borne, shares
from knowledge.indemnity.rules import Copay

wons = st.integers(0, 10**9)
ratios = st.integers(0, 100).map(lambda percent: Decimal(percent) / 100)
deductibles = st.integers(0, 300_000)


def copay(**rule):
    return Copay((), (), (), **rule)


copays = st.builds(copay, first_won=deductibles, least_won=deductibles, ratio=ratios)


@given(copays, wons)
def test_patient_bears_between_the_deductible_and_the_whole_bill(rule, won):
    assert min(won, rule.first_won + rule.least_won) <= borne(rule, won) <= won


@given(copays, wons, wons)
def test_a_larger_bill_never_pays_less(rule, won, more):
    assert won + more - borne(rule, won + more) >= won - borne(rule, won)


@given(st.integers(0, 100), wons)
def test_fractions_of_a_won_are_dropped_from_the_payment(percent, won):
    assert won - borne(copay(ratio=Decimal(percent) / 100), won) == won * (100 - percent) // 100


@given(wons, wons)
def test_two_ratios_apply_each_to_its_own_part(covered, uncovered):
    rule = copay(ratio=Decimal("0.1"), uncovered_ratio=Decimal("0.2"))
    assert covered + uncovered - borne(rule, covered + uncovered, uncovered) == (covered * 9 + uncovered * 8) // 10


@given(st.lists(wons, min_size=1, max_size=6), wons)
def test_shares_add_up_and_none_exceeds_its_own_liability(liabilities, joint):
    paid = shares(liabilities, joint)
    assert sum(paid) == min(joint, sum(liabilities))
    for own, liability in zip(paid, liabilities, strict=True):
        assert 0 <= own <= liability
        assert abs(own * sum(liabilities) - liability * sum(paid)) <= sum(liabilities)  # within a won of pro rata
