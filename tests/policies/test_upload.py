import hashlib
import io
import zipfile
from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image

from policies import hooks
from policies.ingestion import actions, intake
from policies.models import Document, Edition, Job, JobFile
from tests.policies.samples import (
    BANK_TERMS,
    MAIN,
    OTHER_MAIN,
    RIDER,
    STRAY_RIDER,
    binding_titles,
    leftovers,
    pdf,
    upload,
    zipped,
)


def test_an_upload_is_kept_unchanged_and_shown_to_its_agency_alone(private_edition, colleague, outsider):
    document = private_edition.documents.get()

    assert Path(document.original.path).read_bytes() == pdf(MAIN)
    assert document.sha256 == hashlib.sha256(pdf(MAIN)).hexdigest()
    assert list(Edition.objects.visible_to(colleague)) == [private_edition]
    assert not Edition.objects.visible_to(outsider).exists()


def test_an_edition_is_hidden_until_its_last_stage_has_finished(media, owner, owner_client):
    seen = []

    def analyse(edition, tree, announce):
        announce("그래프 구성")
        seen.append((Edition.objects.visible_to(owner).count(), Job.objects.get().stage))

    hooks.tree_saved.register(analyse)

    upload(owner_client, {"a.txt": MAIN})

    assert seen == [(0, "그래프 구성")]
    assert Edition.objects.visible_to(owner).count() == 1


def test_a_duplicate_is_recognised_only_among_what_the_user_may_see(private_edition, owner_client, outsider):
    stranger = Client()
    stranger.force_login(outsider)

    assert "이미 있음" in upload(owner_client, {"또.pdf": pdf(MAIN)}).text
    assert "이미 있음" not in upload(stranger, {"또.pdf": pdf(MAIN)}).text
    assert Edition.objects.count() == 2


def test_a_rider_sent_with_a_shared_main_contract_makes_a_private_edition(ingest, owner_client):
    ingest({"main.txt": MAIN})

    upload(owner_client, {"main.txt": MAIN, "rider.txt": RIDER})

    assert len(binding_titles(Edition.objects.get(shared=True))) == 1
    assert len(binding_titles(Edition.objects.get(shared=False))) == 2


@pytest.mark.parametrize(
    ("content", "cause"), [(BANK_TERMS, "보험약관이 아닙니다"), (pdf(MAIN)[:2000], "잘")], ids=range(2)
)
def test_a_refusal_is_shown_and_then_nothing_is_left(media, owner_client, content, cause):
    assert cause in upload(owner_client, {"약관.txt": content}).text
    assert leftovers(media) == []


def test_a_file_over_the_limit_is_refused_without_being_opened(media, owner):
    job = actions.upload(owner, [intake.Incoming("큰.pdf", 201 * 1024**2, open=None)])

    assert job.files.get().code == "file_too_large"


def test_the_pages_of_a_zip_are_counted_together(media, owner_client):
    half = "보험\f" * 1600

    assert "3,000쪽을 넘습니다" in upload(owner_client, {"a.zip": zipped({"a.txt": half, "b.txt": half + "끝"})}).text


def test_too_many_open_jobs_are_refused(media, owner, owner_client):
    Job.objects.bulk_create(Job(user=owner) for _ in range(actions.MAX_OPEN_JOBS))

    assert "5건까지" in upload(owner_client, {"a.txt": MAIN}).text
    assert not Edition.objects.exists()


def test_a_locked_pdf_waits_for_its_password_which_is_never_stored(media, owner_client, settings):
    secret = "open-sesame-77"
    assert 'type="password"' in upload(owner_client, {"a.pdf": pdf(MAIN, password=secret)}).text
    file = JobFile.objects.get()
    address = reverse("policies:password", args=[file.job_id, file.pk])

    assert "맞지 않" in owner_client.post(address, {"password": "wrong"}, follow=True).text
    assert "무배당 별빛암보험" in owner_client.post(address, {"password": secret}, follow=True).text

    document = Document.objects.get()
    assert owner_client.get(reverse("policies:page_image", args=[document.pk, 2])).content.startswith(b"\x89PNG")
    assert b"/Encrypt" in Path(document.original.path).read_bytes()
    stored = [*media.rglob("*.pdf"), *settings.HOME.glob("test.sqlite3*")]
    assert not any(secret.encode() in path.read_bytes() for path in stored)


def test_a_locked_pdf_can_be_left_out(media, owner_client):
    upload(owner_client, {"a.pdf": pdf(OTHER_MAIN, password="1234"), "b.txt": MAIN})
    file = JobFile.objects.get(state="locked")

    owner_client.post(reverse("policies:password", args=[file.job_id, file.pk]), {"skip": ""})

    assert Document.objects.get().name == "b.txt"


def test_a_rider_is_added_later(private_edition, owner_client):
    upload(owner_client, {"별빛.pdf": pdf(STRAY_RIDER)}, private_edition)

    assert list(private_edition.documents.values_list("name", flat=True)) == ["별빛.pdf", "별빛 (2).pdf"]
    assert private_edition.sections.get(kind="rider").incorporations.get().source.kind == "main"


def test_a_main_contract_added_to_riders_names_the_edition(media, owner_client):
    upload(owner_client, {"rider.txt": STRAY_RIDER})

    upload(owner_client, {"main.txt": MAIN}, Edition.objects.get())

    assert str(Edition.objects.get()) == "무배당 별빛암보험 (2025-04)"


def test_another_products_terms_cannot_be_added(private_edition, owner_client):
    assert "다른 상품" in upload(owner_client, {"b.txt": OTHER_MAIN}, private_edition).text
    assert private_edition.documents.count() == 1


def test_unread_pages_are_named_and_the_edition_is_not_complete(media, owner_client):
    assert "일부만 읽음" in upload(owner_client, {"a.pdf": pdf(MAIN, scanned_pages=2)}).text

    about = owner_client.get(reverse("policies:about", args=[Edition.objects.get(complete=False).pk])).text
    assert "a.pdf: 4~5쪽" in about
    assert "Tesseract" in about


def test_photos_become_one_document_in_the_order_of_their_names(media, owner, folder_of):
    photos = {}
    for number in (10, 2):
        Image.new("L", (600, 800), number).save(data := io.BytesIO(), "PNG")
        photos[f"사진{number}.png"] = data.getvalue()
    job = Job(user=owner)

    intake.take_in(job, map(intake.Incoming.from_path, folder_of(photos).iterdir()))

    first, second = job.files.all()
    assert (first.sha256, first.page_count) == (second.sha256, 2)
    with zipfile.ZipFile(first.path) as album:
        assert [album.read(name) for name in album.namelist()] == [photos["사진2.png"], photos["사진10.png"]]


def test_dropped_files_are_listed_and_sent(media, page):
    page.goto(reverse("policies:upload"))
    dropped = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
            return transfer;
        }""",
        {"main.txt": MAIN, "mistake.txt": OTHER_MAIN},
    )

    page.dispatch_event(".dropzone", "drop", {"dataTransfer": dropped})
    page.locator("#chosen li", has_text="mistake.txt").get_by_role("button").click()
    page.click("#send")

    page.get_by_role("heading", name="무배당 별빛암보험").wait_for()
    assert Document.objects.get().name == "main.txt"
