import pytest

from tests.policies.structure.printing import binding, tree_of

RIDER = "가상 골절 특별약관\n제1조(지급사유)\n이 특약은 {0}의 골절에 보험금을 드립니다.\n{0}\n| 분류항목 | 분류번호\n"


def schedule(heading, numbers):
    rows = "".join(f"| {number}. 가상의 골절 | S{number:02d}\n" for number in numbers)
    tree = tree_of(RIDER.format(heading) + rows)
    return tree, binding(tree)[0].clauses[-1]


@pytest.mark.parametrize("heading", ["【골절분류표Ⅱ】", "【골절분류표(치아 제외, 1~3종)】"])
def test_a_named_schedule_inside_a_rider_is_found_and_cited(heading):
    tree, table = schedule(heading, [1, 2, 3])

    assert table.title == heading[1:-1]
    assert [reference.targets for reference in tree.references] == [(table.id,)]


@pytest.mark.parametrize(
    ("numbers", "uncertain"), [([1, 2, 3], False), ([51, 52, 53], False), ([2, 3, 4], True), ([1, 2, 4], True)]
)
def test_a_list_that_skips_a_row_is_uncertain(numbers, uncertain):
    assert schedule("【골절분류표】", numbers)[1].uncertain is uncertain


def test_a_sentence_resumes_after_a_box_at_the_foot_of_the_page():
    tree = tree_of(
        "가상 특별약관\n제1조(면책)\n① 이 특약은 가상의 소~\n【용어풀이】\n가상이란 지어낸 것을 말합니다.",
        "동은 보상하지 않습니다.",
    )

    assert binding(tree)[0].clauses[0].children[0].text == "① 이 특약은 가상의 소동은 보상하지 않습니다."
