from django.test import Client
from django.urls import reverse

from policies.models import Edition
from tests.policies.samples import MAIN, OTHER_MAIN, RIDER, STRAY_RIDER, binding_titles, upload

NAMING_RIDER = STRAY_RIDER + "이 특약은 무배당 별빛암보험에 부가하여 맺습니다.\n"


def lone_rider(client, text=RIDER):
    page = upload(client, {"rider.txt": text})
    assert "주계약 고르기" in page.text
    return Edition.objects.get(documents__name="rider.txt")


def join(client, rider, main):
    return client.post(reverse("policies:join", args=[rider.pk]), {"main": main.pk}, follow=True)


def test_riders_that_name_their_main_contract_join_it_when_they_come_later(private_edition, owner_client):
    upload(owner_client, {"a.txt": NAMING_RIDER, "b.txt": NAMING_RIDER.replace("수술", "골절")})

    assert len(binding_titles(Edition.objects.get())) == 3


def test_a_rider_joins_no_edition_when_two_fit_equally(ingest):
    ingest({"2024.txt": MAIN.replace("2025년", "2024년"), "2025.txt": MAIN})

    ingest({"rider.txt": NAMING_RIDER})

    assert Edition.objects.count() == 3


def test_a_rider_of_another_time_is_not_joined(ingest):
    ingest({"main.txt": MAIN})

    ingest({"rider-201001.txt": NAMING_RIDER})

    assert Edition.objects.count() == 2


def test_the_likeliest_main_contract_is_offered_first_and_takes_the_rider(private_edition, owner_client, ingest):
    ingest({"other.txt": OTHER_MAIN, "foreign.txt": OTHER_MAIN.replace("새봄생명", "나루화재")})
    rider = lone_rider(owner_client)

    offer = owner_client.get(reverse("policies:about", args=[rider.pk])).context["offer"]
    join(owner_client, rider, private_edition)

    assert (offer.likely, [each.insurer.name for each in offer.others]) == ([private_edition], ["새봄생명"])
    assert len(binding_titles(Edition.objects.get(shared=False, ready=True))) == 2


def test_a_shared_main_contract_is_copied_and_never_changed(ingest, owner_client):
    ingest({"main.txt": MAIN})
    shared = Edition.objects.get()
    rider = lone_rider(owner_client, NAMING_RIDER)

    join(owner_client, rider, shared)

    rider.refresh_from_db()
    assert (rider.name, rider.shared, len(binding_titles(rider))) == (shared.name, False, 2)
    assert len(binding_titles(shared)) == 1


def test_another_agencys_main_contract_is_neither_offered_nor_joined(private_edition, outsider):
    stranger = Client()
    stranger.force_login(outsider)
    rider = lone_rider(stranger, NAMING_RIDER)

    page = join(stranger, rider, private_edition)

    assert "목록에서 주계약을 골라" in page.text
    assert "별빛암보험" not in page.text
    assert private_edition.documents.count() == rider.documents.count() == 1
