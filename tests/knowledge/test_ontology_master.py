import unicodedata

import pytest

from common.refusal import Refusal
from knowledge.ontology.master import LARGEST_BYTES, read_master
from knowledge.ontology.seed import seed_ontology
from policies.figures.codes import CodeRange

CLEAN = """상병기호,한글명,영문명,완전코드구분
A77,가상 구름열,Cloud fever,N
A770,"가상 구름열, 급성","Cloud fever, acute",
A770,가상 소나기열,,
"""


def names(master):
    return [(entry.name, str(entry.codes[0]), entry.official) for entry in master.entries]


def test_first_row_of_a_code_is_its_title():
    master = read_master(CLEAN.encode(), "9")
    assert names(master) == [
        ("가상 구름열", "A77", True),
        ("Cloud fever", "A77", False),
        ("가상 구름열, 급성", "A77.0", True),
        ("Cloud fever, acute", "A77.0", False),
        ("가상 소나기열", "A77.0", False),
    ]
    assert {entry.revision for entry in master.entries} == {"KCD-9"}
    ontology = seed_ontology().extended(master.entries)
    assert ontology.parents(CodeRange.parse("A77.0"))[0] == CodeRange.parse("A77")
    assert ontology.find("가상소나기열로 입원")[0].disease.codes == (CodeRange.parse("A77.0"),)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("cp949"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n\r\n").encode(),
        unicodedata.normalize("NFD", CLEAN).encode(),
        f"상병 목록\n\n{CLEAN}".encode(),
        CLEAN.replace(", ", "@").replace(",", "\t").replace("@", ", ").encode(),
        CLEAN.replace(", ", "@").replace(",", ";").replace("@", ", ").encode(),
        CLEAN.replace("A770", " a77.0 ").encode(),
    ],
    ids=["cp949", "bom", "utf16", "crlf", "nfd", "title", "tabs", "semicolons", "dotted"],
)
def test_reads_the_file_however_it_was_saved(data):
    assert read_master(data, "KCD-9") == read_master(CLEAN.encode(), "KCD-9")


def test_revision_comes_from_a_title_row():
    assert read_master(f"제8차 한국표준질병사인분류\n{CLEAN}".encode()).revision == "KCD-8"


def test_bad_rows_are_named_and_the_rest_kept():
    master = read_master(f"{CLEAN}77X,가상 병,,\nB01,,,\nB02,가상,쉼표,병,N\n".encode(), "9")
    assert [problem[:2] for problem in master.problems] == ["5행", "6행", "7행"]
    assert len(master.entries) == 5


@pytest.mark.parametrize(
    ("data", "revision", "code"),
    [
        (b"", "9", "master_empty"),
        (b"PK\x03\x04...", "9", "master_not_csv"),
        ("이름,나이\n가,1\n".encode(), "9", "master_header"),
        ("상병기호,한글명\n".encode(), "9", "master_empty"),
        (f'{CLEAN}B01,"열린 따옴표\nB02,가상'.encode(), "9", "master_broken"),
        (CLEAN.encode(), "", "master_revision"),
    ],
)
def test_refuses_with_the_cause(data, revision, code):
    with pytest.raises(Refusal) as refusal:
        read_master(data, revision)
    assert refusal.value.code == code


def test_refuses_a_file_over_the_limit():
    with pytest.raises(Refusal, match="30MB"):
        read_master(bytes(LARGEST_BYTES + 1), "9")
