"""Disease names by spreadsheet, and the history with undo that all of the console shares."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from knowledge.diseases import list_seed
from knowledge.models import DiseaseName
from policies.models import InsurerTemplate
from tests.demo_editions import queries_for

NAMES = "admin:knowledge_diseasename_"


def own():
    return dict(DiseaseName.objects.filter(source="expert").values_list("name", "codes"))


def upload(client, content):
    return client.post(reverse(NAMES + "import"), {"file": SimpleUploadedFile("이름.csv", content)}, follow=True)


@pytest.mark.parametrize(
    "content",
    [
        '이름,KCD 코드\n뿌리샘병,"e05, E06"\n'.encode(),
        "가상 동의어 목록\r\n\r\n비고;코드;동의어\r\n;E05,E06; 뿌리샘병 \r\n".encode("cp949"),
        "이름\tKCD 코드\n뿌리샘병\tE05, E06\n뿌리샘병\tE05, E06\n".encode("utf-16"),
    ],
)
def test_names_are_imported_as_people_save_them(expert_client, content):
    assert "1개를 더하고 0개를" in upload(expert_client, content).text
    assert own() == {"뿌리샘병": "E05, E06"}


def test_one_bad_row_stops_the_import_and_is_named(expert_client):
    page = upload(expert_client, "이름,코드\n뿌리샘병,E05\n위암,C34\n잎새샘병,갑상선\n뿌리샘병,E06\n".encode()).text
    assert all(problem in page for problem in ("3행: 기본 제공", "4행: C16", "5행: 같은 이름"))
    assert "머리글" in upload(expert_client, b"a,b\n1,2\n").text
    assert own() == {}


def test_an_export_is_safe_in_excel_and_imports_as_no_change(expert_client):
    list_seed()
    DiseaseName.objects.create(name="=뿌리샘병", codes="E05")
    exported = expert_client.get(reverse(NAMES + "export")).content

    assert "'=뿌리샘병,E05" in exported.decode("utf-8-sig")
    assert "0개를 더하고 0개를" in upload(expert_client, exported).text
    assert "0개를 더하고 1개를" in upload(expert_client, exported + "'=뿌리샘병,E07\r\n".encode()).text
    assert DiseaseName.history.count() == 2  # none for the seed


def test_an_edit_a_deletion_and_an_addition_are_undone(expert_client, expert):
    def undo(entry):
        expert_client.post(reverse(NAMES + "undo", args=[entry.history_id]))

    expert_client.post(reverse(NAMES + "add"), {"name": "뿌리샘병", "codes": "E05"})
    few, pk = queries_for(expert_client, reverse(NAMES + "changes")), DiseaseName.objects.get().pk
    expert_client.post(reverse(NAMES + "change", args=[pk]), {"name": "뿌리샘병", "codes": "E06"})
    expert_client.post(reverse(NAMES + "delete", args=[pk]), {"post": "yes"})
    deleted, edited, added = DiseaseName.history.all()
    assert {entry.history_user for entry in (deleted, edited, added)} == {expert}
    assert "<del>E05</del> <ins>E06</ins>" in expert_client.get(reverse(NAMES + "changes")).text
    assert queries_for(expert_client, reverse(NAMES + "changes")) == few

    undo(deleted)
    assert own() == {"뿌리샘병": "E06"}
    undo(edited)
    assert own() == {"뿌리샘병": "E05"}
    undo(added)
    assert own() == {}


def test_an_undo_that_would_make_a_duplicate_is_refused(expert_client):
    InsurerTemplate.objects.create(name="가상", definition="insurer: 가상생명").delete()
    InsurerTemplate.objects.create(name="가상", definition="insurer: 다른생명")
    url = reverse("admin:policies_insurertemplate_undo", args=[InsurerTemplate.history.get(history_type="-").pk])
    assert "되돌리지 못했습니다" in expert_client.post(url, follow=True).text
    assert InsurerTemplate.objects.get().definition == "insurer: 다른생명"


def test_an_agencys_reviewer_cannot_touch_shared_names(reviewer_client):
    for view in ("changelist", "changes", "import", "export"):
        assert reviewer_client.get(reverse(NAMES + view)).status_code == 403
