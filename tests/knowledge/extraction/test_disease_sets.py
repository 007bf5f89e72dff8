from hypothesis import given
from hypothesis import strategies as st

from knowledge.rules.diseases import DiseaseSet, Share
from policies.figures.codes import CodeRange

codes = st.builds(
    lambda number, part: f"C{number}{part}", st.integers(15, 22), st.sampled_from(["", ".1", ".9", ".15"])
)
ranges = st.lists(codes, min_size=2, max_size=2).map(lambda pair: CodeRange(*sorted(pair)))
sets = st.lists(ranges, max_size=4).map(DiseaseSet.of)
points = st.builds(
    lambda number, part: CodeRange.parse(f"C{number}.{part}"),
    st.integers(15, 22),
    st.sampled_from(["00", "10", "15", "95"]),
)


@given(sets, sets, points)
def test_set_operations_agree_with_membership(left, right, point):
    def has(diseases):
        return diseases.share_of([point]) is Share.ALL

    assert has(left | right) == (has(left) or has(right))
    assert has(left - right) == (has(left) and not has(right))
    assert has(left & right) == (has(left) and has(right))


def test_a_kind_can_be_taken_out_of_its_codes_and_put_back():
    bowel, shallow = DiseaseSet.of([CodeRange("C18", "C20")]), DiseaseSet(with_kinds=("대장점막내암",))
    assert not (bowel - shallow).has_kind("대장점막내암")
    assert (bowel - shallow) | shallow == bowel
