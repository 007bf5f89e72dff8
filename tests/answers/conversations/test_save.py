import io
import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.storage import FileSystemStorage
from django.db import connection

from accounts.hooks import user_data
from answers.conversations import actions
from answers.conversations.actions import say
from answers.conversations.models import Conversation, SavedFile
from answers.wording import DISCLAIMER
from common.refusal import Refusal
from knowledge.library.models import Level, Term
from tests.api.clients import api, client_for  # noqa: F401


def texts(turn):
    return [file.file.read().decode() for file in turn.saved]


def test_four_levels_are_four_files_beside_the_log_and_settings(talk, own_storage):
    turn = talk("면책기간이 뭐야? 저장해줘", difficulty="hard")

    names = [re.fullmatch(r"\d{8}_\d{6}_response_1_(\w+)\.md", file.name)[1] for file in turn.saved]
    assert names == Level.values
    levels = list(Term.objects.get(name="면책기간").levels().values())
    assert [[level for level in levels if level in text] for text in texts(turn)] == [[level] for level in levels]
    assert all(text.endswith(f"{DISCLAIMER}\n") for text in texts(turn))
    folder = own_storage / "conversations" / turn.saved[0].name[:8] / str(turn.conversation_id)
    assert "glossary done" in next(folder.glob("*.log")).read_text()
    assert json.loads(next(folder.glob("*.settings.json")).read_text())["difficulty"] == "hard"


def test_bare_save_takes_the_last_answer_and_numbers_go_up(talk, library):
    turn = talk("면책기간이 뭐야?", "역선택 논문 찾아줘", "저장해줘", "저장해줘")

    assert turn.saved[0].name.endswith("_response_2.md")
    assert "역선택에 관한 연구" in texts(turn)[0]


@pytest.mark.parametrize("request_", ["저장해줘", "전체 저장해줘"])
def test_nothing_to_save(talk, request_):
    [step] = talk(request_).steps

    assert (step.status, step.result.lead) == ("empty", "저장할 내용이 없습니다.")
    assert not SavedFile.objects.exists()


def test_users_words_are_no_markup(owner_client, talk):
    turn = talk("<img src=x> ![a](//b.example) 논문 찾아서 저장해줘")

    assert r"\<img src=x> ![a]\(//b.example)" in texts(turn)[0]
    assert "<img src=x" not in owner_client.get(turn.get_absolute_url()).text


def test_storage_failure_is_reported_and_leaves_no_half_of_a_set(owner_client, talk, own_storage, monkeypatch):
    working = FileSystemStorage._save

    def full_disk(storage, name, content):
        if "advanced" in name:
            raise OSError(28, "No space left on device")
        return working(storage, name, content)

    with monkeypatch.context() as patch:
        patch.setattr(FileSystemStorage, "_save", full_disk)
        turn = talk("면책기간이 뭐야? 저장해줘")

    html = owner_client.get(turn.get_absolute_url()).text
    assert "저장하지 못했습니다" in html
    assert "저장했습니다" not in html
    assert (turn.steps[-1].error, list(own_storage.rglob("*.*"))) == ("storage_failed", [])
    assert len(talk("저장해줘").saved) == 4


def test_file_lost_from_storage_is_said(owner_client, talk):
    [file] = talk("없는것 논문 찾아서 저장해줘").saved
    file.file.storage.delete(file.file.name)

    assert "읽지 못했습니다" in owner_client.get(file.get_absolute_url(), follow=True).text


def test_parallel_saves_never_collide(transactional_db, owner, talk):
    pk = talk("없는것 논문 찾아줘").conversation_id

    def save(_):
        try:
            return say(owner, "저장해줘", Conversation.objects.get(pk=pk)).saved[0].name
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        names = list(pool.map(save, range(6)))

    assert sorted(name[16:] for name in names) == [f"response_{number}.md" for number in range(1, 7)]


def test_zip_and_export_hold_the_owners_files_alone(owner_client, owner, colleague, talk):
    say(colleague, "동료것 논문 찾아서 저장해줘")
    talk("면책기간이 뭐야? 저장해줘")

    archive = zipfile.ZipFile(io.BytesIO(owner_client.get("/conversations/files/zip/").getvalue()))

    assert sorted(name.rpartition(".")[2] for name in archive.namelist()) == ["json", "log", *["md"] * 4]
    assert [len(part["saved_files"]) for part in user_data(owner) if "saved_files" in part] == [4]


def test_history_is_searched_across_turns(owner_client, owner, talk):
    wanted = talk("면책기간이 뭐야?", "역선택 논문 찾아줘").conversation
    say(owner, "역선택이 뭐야?")

    assert list(owner_client.get("/conversations/", {"q": "역선택 면책"}).context["page"]) == [wanted]


def test_full_conversation_can_still_be_saved(talk, monkeypatch):
    monkeypatch.setattr(actions, "MOST_TURNS", 1)
    talk("면책기간이 뭐야?")

    with pytest.raises(Refusal, match="새 대화"):
        talk("특약이 뭐야?")
    assert len(talk("전체 저장해줘").saved) == 1


def test_api_holds_a_conversation(api, colleague, library):  # noqa: F811
    first = api.post("/api/v1/conversations/", {"question": "Transformer 논문 찾아줘"}).json()
    url = f"/api/v1/conversations/{first['conversation']}/"

    second = api.post(f"{url}turns/", {"question": "저장해줘"}).json()

    assert (first["status"], first["route"]["by"], first["steps"][0]["tool"]) == ("answered", "pattern", "search_paper")
    assert "Small Transformer" in api.get(f"/api/v1/saved-files/{second['files'][0]['id']}/").getvalue().decode()
    assert [each["turn"] for each in api.get(f"{url}turns/").json()["results"]] == [1, 2]
    assert len(api.get("/api/v1/conversations/?q=transformer").json()["results"]) == 1
    assert client_for(colleague).get(url).status_code == 404
    assert api.delete(url).status_code == 204
    assert api.get("/api/v1/saved-files/").json()["results"] == []
