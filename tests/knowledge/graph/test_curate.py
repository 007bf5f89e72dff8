"""Rules and disease names in the admin, and the KCD import."""

import io

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from knowledge.diseases import list_seed, load_ontology, replace_names
from knowledge.graph.connection import cypher
from knowledge.models import DiseaseName
from knowledge.ontology.entries import Entry, parse_codes
from policies.links import clause_url

ADD = "admin:knowledge_diseasename_add"


def meanings(text, editions=()):
    return [str(codes) for mention in load_ontology(editions).find(text) for codes in mention.disease.codes]


@pytest.fixture
def expert_client(client, expert):
    client.force_login(expert)
    return client


def test_an_expert_reads_a_coverage_with_its_parts_and_cannot_delete_it(expert_client, add_edition):
    rule = add_edition().rules.get(name="큰암진단금")
    page = expert_client.get(reverse("admin:knowledge_rule_change", args=[rule.pk])).text
    assert "한도: 최초 1회" in page
    assert f'href="{clause_url(rule.edition_id, "m2-1")}">가상 암보험 제2조(지급사유)' in page
    assert expert_client.get(reverse("admin:knowledge_rule_delete", args=[rule.pk])).status_code == 403


def test_a_synonym_works_at_once_and_until_it_is_deleted(expert_client):
    assert meanings("뿌리샘병") == []
    expert_client.post(reverse(ADD), {"name": "뿌리샘병", "codes": "e05"})
    assert meanings("뿌리샘병") == ["E05"]
    synonym = DiseaseName.objects.get()
    expert_client.post(
        reverse("admin:knowledge_diseasename_change", args=[synonym.pk]), {"name": "뿌리샘병", "codes": "E06"}
    )
    assert meanings("뿌리샘병") == ["E06"]
    synonym.delete()
    assert meanings("뿌리샘병") == []


@pytest.mark.parametrize(
    ("name", "codes", "message"),
    [("뿌리샘병", "갑상선", "KCD 코드나 범위"), ("위 암", "C34", "바꿀 수 없습니다"), ("샘", "E05", "두 글자")],
)
def test_a_synonym_that_would_not_work_is_refused(expert_client, name, codes, message):
    assert message in expert_client.post(reverse(ADD), {"name": name, "codes": codes}).text
    assert not DiseaseName.objects.exists()


def test_the_seed_is_listed_once(expert_client):
    list_seed()
    listed = DiseaseName.objects.get(name="중풍")
    list_seed()
    assert DiseaseName.objects.get(name="중풍").pk == listed.pk
    assert "중풍" in expert_client.get(reverse("admin:knowledge_diseasename_changelist"), {"q": listed.codes}).text


def test_a_name_from_a_schedule_stays_with_its_edition(add_edition):
    teacher, other = add_edition(), add_edition()
    replace_names(DiseaseName.Source.SCHEDULE, [Entry("뿌리샘병", parse_codes("E05"))], teacher)
    assert meanings("뿌리샘병", [teacher.pk]) == ["E05"]
    assert meanings("뿌리샘병", [other.pk]) == meanings("뿌리샘병") == []


def test_an_import_replaces_the_last_and_a_refused_one_changes_nothing(db, graph, tmp_path):
    def run(text, **options):
        (tmp_path / "master.csv").write_bytes(text.encode("cp949"))
        problems = io.StringIO()
        call_command("import_kcd", tmp_path / "master.csv", stdout=io.StringIO(), stderr=problems, **options)
        return problems.getvalue()

    run("상병기호,한글명\r\nU60,가상첫째병\r\n", revision="8")
    assert "4행" in run("상병기호,한글명\r\nU61,가상둘째병\r\nU611,가상셋째병\r\n없음,틀린 줄\r\n", revision="9")
    with pytest.raises(CommandError, match="머리글"):
        run("이름,나이\r\n", revision="9")
    with pytest.raises(CommandError, match="열 수 없습니다"):
        call_command("import_kcd", tmp_path / "missing.csv")

    assert meanings("가상첫째병 가상셋째병") == ["U61.1"]
    assert set(DiseaseName.objects.values_list("revision", flat=True)) == {"KCD-9"}
    assert cypher("MATCH (:Disease {uid: 'kcd:U61'})-[:HAS_SUBTYPE]->(part) RETURN part.name") == [["가상셋째병"]]
    assert cypher("MATCH (gone:Disease {uid: 'kcd:U60'}) RETURN gone.name") == []
