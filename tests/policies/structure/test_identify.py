import json
from dataclasses import asdict, replace

import pytest

from policies.reading.pages import Origin
from policies.structure.grouping import group_files, product_key
from policies.structure.identity import DocumentKind, Identity, identify
from policies.structure.insurers import canonical_insurer
from policies.structure.template import Template
from tests.policies.structure.printing import reading

TERMS = "제1조(목적)\n이 계약은 피보험자에게 보험금을 드립니다.\n제2조(보험료)\n계약자는 보험료를 냅니다."


def identity_of(cover, *more, name="약관.pdf"):
    return identify(reading(cover, "보통약관\n" + TERMS, *more, name=name))


def test_a_new_insurer_and_its_product_are_read_from_the_cover():
    identity = identity_of("가람생명보험주식회사\n보험약관\n무배당\n든든한 암보험\n(갱신형)\n2025년 4월 1일부터 적용")

    assert identity == Identity(
        DocumentKind.TERMS, "", "가람생명", "무배당 든든한 암보험(갱신형)", "2025-04", house_style="("
    )
    assert Identity(**json.loads(json.dumps(asdict(identity)))).kind is DocumentKind.TERMS


@pytest.mark.parametrize(
    ("text", "insurer"),
    [
        ("동부화재 고객센터", "DB손해보험"),
        ("www.hanwhalife.com", "한화생명"),
        ("나루손해보험(주)가 만들었습니다.", "나루손해보험"),
        ("사람에 대한 생명 보험이고 우체국보험과 겹칠 수 있습니다.", ""),
    ],
)
def test_the_insurer_is_named_only_on_evidence(text, insurer):
    assert identity_of("든든한 암보험", text).insurer == insurer


def test_a_typed_alias_becomes_todays_name():
    assert [canonical_insurer(name) for name in ("kb 손보", "삼성화재해상보험(주)", "가람생명")] == [
        "KB손해보험",
        "삼성화재",
        "가람생명",
    ]


@pytest.mark.parametrize(
    ("cover", "name", "edition"),
    [
        ("든든암보험(24.01)\n2024년 2월 제작\n2 0 2 4 년 3 월 1일부터 적용", "약관_202512.pdf", "2024-03"),
        ("든든암보험\n판매일자: 2023.11.30.", "약관.pdf", "2023-11"),
        ("든든암보험 <개정 2005.2.1.,2019.7.3.,\n2024.11.5.>", "약관.pdf", "2024-11"),
        ("든든암보험2507", "약관_202512.pdf", "2025-07"),
        ("든든암보험(Hi2204)", "약관.pdf", "2022-04"),
        ("3080 든든암보험", "약관_20251201.pdf", "2025-12"),
        ("든든암보험\n질병분류 고시 2021. 1. 1. 시행", "약관.pdf", ""),
    ],
)
def test_the_edition_comes_from_the_document_before_the_file_name(cover, name, edition):
    assert identity_of(cover, name=name).edition == edition


@pytest.mark.parametrize(
    ("text", "kind", "reason"),
    [
        ("정기예금 약관\n제1조(범위)\n이 예금은 만기에 찾는 예금입니다.", "other", "예금"),
        ("오늘 점심은 국수입니다.", "other", "보험약관이 아닙니다"),
        ("든든암보험\n상품요약서\n피보험자에게 보험금을 드립니다.", "summary", "상품요약서"),
        ("든든암보험 가입설계서\n피보험자 홍길동 보험료 3만원", "proposal", "가입설계서"),
        ("보험금 청구 안내\n피보험자는 서류를 냅니다.", "other", "조항"),
    ],
)
def test_what_is_not_policy_terms_is_named_in_korean(text, kind, reason):
    identity = identify(reading(text))

    assert identity.kind == kind
    assert reason in identity.reason


def test_an_unread_scan_is_not_called_something_else():
    assert "OCR" in identify(reading("", origin=Origin.UNREAD)).reason


def test_a_rider_file_says_which_main_contract_it_joins():
    text = "무배당 골절특약 약관\n제1조(목적)\n"
    text += "이 특약은 무배당 든든암보험(갱신형)에 부가하여 피보험자에게 보험금을 드립니다."

    identity = identify(reading(text))

    assert (identity.riders_only, identity.product, identity.main_product) == (
        True,
        "무배당 골절특약",
        "무배당 든든암보험(갱신형)",
    )


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("든든암보험(무배당)(25.01)", "(무) 든든 암보험(25.07) 약관", True),
        ("무배당 든든암보험2404", "무배당 든든암보험2501", True),
        ("든든종신보험(저해지환급금형)", "든든종신보험(저해약환급금형)", True),
        ("든든암보험(갱신형)", "든든암보험(비갱신형)", False),
        ("3080 든든암보험", "4070 든든암보험", False),
    ],
)
def test_editions_of_one_product_share_a_key(first, second, same):
    assert (product_key(first) == product_key(second)) is same


def main(product, edition="2025-04", insurer="가람생명"):
    return Identity(DocumentKind.TERMS, "", insurer, product, edition)


def rider(product, edition="2025-04", insurer="가람생명", names=""):
    return Identity(DocumentKind.TERMS, "", insurer, product, edition, riders_only=True, main_product=names)


@pytest.mark.parametrize(
    ("addition", "joins"),
    [
        (rider("무배당 골절특약", names="무배당 새싹암보험"), 1),
        (rider("무배당 황혼뇌출혈특약", insurer=""), 0),
        (rider("무배당 황혼뇌출혈특약", edition="2024-10"), 0),
        (rider("무배당 황혼뇌출혈특약", edition="2021-01"), None),
        (rider("무배당 황혼뇌출혈특약", insurer="나루생명"), None),
        (replace(rider("무배당 황혼뇌출혈특약", insurer=""), house_style="【"), None),
        (rider("무배당 암입원특약"), None),
        (rider("무배당 황혼골절특약", names="무배당 다른보험"), None),
    ],
)
def test_a_rider_file_joins_a_main_contract_only_on_evidence(addition, joins):
    groups = group_files([main("무배당 뉴황혼암보험"), main("무배당 새싹암보험"), addition])

    assert next(group for group in groups if 2 in group) == ([2] if joins is None else [joins, 2])


def test_a_rider_that_fits_two_main_contracts_stands_alone():
    assert group_files([main("황혼암보험"), main("황혼치아보험"), rider("황혼입원특약")]) == [[0], [1], [2]]


@pytest.mark.parametrize(
    ("cover", "name", "insurer"),
    [
        ("무배당 굿앤굿 든든보험", "약관.pdf", "현대해상"),
        ("든든한 암보험", "2024_교보 생명_든든.pdf", "교보생명"),
        ("든든한 암보험", "heungkuk-fire-terms.pdf", "흥국화재"),
        ("든든한 암보험", "hi-quality-scan.pdf", ""),
        ("든든한 암보험", "교보생명 한화생명 비교.pdf", ""),
        ("동부화재\n든든한 암보험", "교보생명.pdf", "DB손해보험"),
    ],
)
def test_a_brand_or_the_file_name_gives_the_insurer_when_the_text_does_not(cover, name, insurer):
    assert identity_of(cover, name=name).insurer == insurer


def test_the_title_in_the_metadata_comes_before_the_file_name():
    titled = replace(reading("보통약관\n" + TERMS, name="교보생명.pdf"), title="흥국생명 약관")

    assert identify(titled).insurer == "흥국생명"


def test_terms_that_only_a_template_can_divide_are_recognised_with_it():
    odd = reading(TERMS.replace("제1조", "1조").replace("제2조", "2조"))

    assert (identify(odd).kind, identify(odd, Template(article_styles=("short",))).kind) == ("other", "terms")


@pytest.mark.parametrize(
    ("cover", "product"),
    [
        ("무배당 가상연금보험 나래 (월납)", "무배당 가상연금보험 나래 (월납)"),
        ("무배당 든든한 암보험 1 형", "무배당 든든한 암보험 1형"),
        ("무배당 든든한 암보험 주계약", "무배당 든든한 암보험"),
    ],
)
def test_a_name_may_go_on_after_its_kind(cover, product):
    assert identity_of(f"목차\n제1조 목적\f{cover}").product == product


def test_model_terms_are_named_as_such():
    assert identity_of("[별표 9]\n표준약관(제3조 관련)\n□ 가상보험 <개정 2020.1.1.>").product == "표준약관"
