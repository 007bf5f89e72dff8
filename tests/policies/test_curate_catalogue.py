import pytest
from django.urls import reverse

from policies.models import Article, Document, Edition, InsurerTemplate, Job
from tests.policies.samples import MAIN, OTHER_MAIN, RIDER, STRAY_RIDER, binding_titles, leftovers, upload

NUMBERED = MAIN.replace("제1조(", "1조(").replace("제2조(", "2조(").replace("제3조(", "3조(").replace("제4조(", "4조(")


def act(client, action, **chosen):
    return client.post(reverse("admin:policies_edition_workbench"), {"action": action, **chosen}, follow=True)


def grouping():
    return {
        edition.name: [each.name for each in edition.documents.all()] for edition in Edition.objects.filter(ready=True)
    }


@pytest.fixture
def batch(expert_client):
    upload(expert_client, {"stray.txt": STRAY_RIDER, "main.txt": MAIN, "rider.txt": RIDER, "other.txt": OTHER_MAIN})
    return {document.name: document for document in Document.objects.all()}


def test_the_workbench_shows_the_grouping_and_what_needs_a_look(batch, expert_client):
    page = expert_client.get(reverse("admin:policies_edition_workbench")).text

    assert page.count('name="editions"') == 3
    assert page.count("주계약 없음") == 1


def test_a_file_is_moved_and_its_emptied_edition_goes(batch, expert_client):
    act(expert_client, "move", documents=[batch["stray.txt"].pk], destination=batch["other.txt"].edition_id)

    assert grouping() == {
        "무배당 별빛암보험": ["main.txt", "rider.txt"],
        "무배당 달무리건강보험": ["other.txt", "stray.txt"],
    }
    assert len(binding_titles(batch["other.txt"].edition)) == 2


def test_splitting_off_the_main_contract_names_each_edition_after_its_own_file(batch, expert_client):
    act(expert_client, "move", documents=[batch["main.txt"].pk])

    assert grouping()["무배당 별빛암보험"] == ["main.txt"]
    assert grouping()["무배당 별빛입원특약"] == ["rider.txt"]


def test_editions_merge_into_the_one_with_a_main_contract(batch, expert_client):
    act(expert_client, "merge_selected", editions=[batch["stray.txt"].edition_id, batch["main.txt"].edition_id])

    assert grouping()["무배당 별빛암보험"] == ["main.txt", "rider.txt", "stray.txt"]


def test_publishing_shows_an_edition_to_everyone(batch, expert_client, outsider):
    act(expert_client, "publish_selected", editions=[batch["main.txt"].edition_id])

    assert list(Edition.objects.visible_to(outsider)) == [batch["main.txt"].edition]


def test_the_same_files_are_not_published_twice(batch, expert_client, ingest):
    ingest({"other.txt": OTHER_MAIN})

    assert "이미 공용" in act(expert_client, "publish_selected", editions=[batch["other.txt"].edition_id]).text
    assert Edition.objects.catalogue().count() == 1


def test_a_private_file_cannot_be_merged_into_a_shared_edition(private_edition, expert_client, ingest):
    ingest({"other.txt": OTHER_MAIN})
    chosen = {"action": "merge_selected", "_selected_action": [edition.pk for edition in Edition.objects.all()]}

    assert "공개 범위" in expert_client.post(reverse("admin:policies_edition_changelist"), chosen, follow=True).text
    assert len(grouping()) == 2


def test_a_planner_cannot_use_the_workbench(private_edition, owner_client):
    act(owner_client, "publish_selected", editions=[private_edition.pk])

    assert not Edition.objects.catalogue().exists()


def test_the_admin_lists_and_opens_every_kind_of_record(private_edition, expert_client):
    for model in (Edition, Document, Article, Job):
        name = f"admin:policies_{model._meta.model_name}"
        record = reverse(f"{name}_change", args=[model.objects.last().pk])
        assert record in expert_client.get(reverse(f"{name}_changelist")).text
        assert expert_client.get(record).status_code == 200
    assert "제3조" in expert_client.get(reverse("admin:policies_article_changelist"), {"q": "서류를"}).text


def test_an_edition_is_corrected_and_deleted_in_the_admin(private_edition, expert_client, media):
    fields = {
        "insurer": "늘봄생명",
        "name": "새 이름",
        "version": "2601",
        "documents-TOTAL_FORMS": 0,
        "documents-INITIAL_FORMS": 0,
    }

    expert_client.post(reverse("admin:policies_edition_change", args=[private_edition.pk]), fields)
    assert (Edition.objects.get().insurer.name, str(Edition.objects.get())) == ("늘봄생명", "새 이름 (2026-01)")

    expert_client.post(reverse("admin:policies_edition_delete", args=[private_edition.pk]), {"post": "yes"})
    assert leftovers(media) == []


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        ("insurer: 가\nphrases: [", "YAML"),
        ("insurer: 가\ncolour: red", "colour"),
        ("article_styles: [bare]", "insurer나"),
    ],
)
def test_a_faulty_template_is_not_saved(expert_client, definition, cause):
    page = expert_client.post(reverse("admin:policies_insurertemplate_add"), {"name": "가", "definition": definition})

    assert cause in page.context["errors"].as_text()
    assert not InsurerTemplate.objects.exists()


def test_marked_headings_make_a_template_that_the_next_reading_uses(expert_client, settings):
    assert "조항 구분 확인 필요" in upload(expert_client, {"a.txt": NUMBERED}).text
    edition = Edition.objects.get()
    assert edition.quality["articles"] == 0

    marking = reverse("admin:policies_document_mark", args=[edition.documents.get().pk])
    assert 'value="article:1조(목적)"' in expert_client.post(marking, {"page": 2}).text
    proposal = expert_client.post(marking, {"mark": ["", "article:1조(목적)"], "propose": ""}, follow=True)
    initial = proposal.context["adminform"].form.initial
    expert_client.post(reverse("admin:policies_insurertemplate_add"), {**initial, "enabled": "on"})
    act(expert_client, "reread_selected", editions=[edition.pk])

    edition.refresh_from_db()
    assert (edition.template, edition.quality["articles"]) == ("새봄생명", 4)

    settings.INSURER_TEMPLATES = False
    act(expert_client, "reread_selected", editions=[edition.pk])

    edition.refresh_from_db()
    assert (edition.template, edition.quality["articles"]) == ("", 0)
