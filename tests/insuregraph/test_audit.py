import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.models import Value
from django.db.models.functions import Replace
from django.utils.module_loading import import_string
from django_q.models import Schedule

from accounts.models import Notification, User
from accounts.schedules import store_schedules
from answers.actions import ask
from insuregraph.home import CHECKOUT
from insuregraph.models import Installation
from insuregraph.operations.audit import audit
from insuregraph.operations.installation import check_key
from knowledge.actions import rebuild_edition
from knowledge.graph.connection import cypher, writing
from knowledge.models import Projection
from policies.ingestion.actions import ingest_paths
from policies.models import Page


@pytest.fixture
def edition(db, graph, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    check_key()
    store_schedules()
    return ingest_paths([CHECKOUT / "tests/fictional/life.txt"])[0].document.edition


def test_changed_files_and_pages_are_found_and_told_on_schedule(edition):
    administrator = User.objects.create_superuser("root")
    ask(None, "위암이면 보장되나요?", [edition.pk])
    clean = audit()
    assert clean.faults == []
    assert min(clean.checked[each] for each in ("파일", "조항", "약관의 그래프", "답변의 인용")) > 0
    name = edition.documents.get().original.name
    default_storage.delete(name)
    assert "저장소에 없습니다" in audit().faults[0]
    default_storage.save(name, ContentFile(b"other bytes"))
    Page.objects.update(text=Replace("text", Value("암"), Value("병")))

    import_string(Schedule.objects.get(name="audit").func)()

    told = Notification.objects.get(user=administrator).body
    assert "올릴 때와 다릅니다" in told
    assert "쪽의 글자와 다릅니다" in told
    assert any("답변의 인용" in note for note in audit().notes)
    assert Installation.objects.get().audit_faults == 2


def test_a_graph_that_differs_from_the_database_is_found_and_can_be_rebuilt(edition):
    damages = {
        "PaymentRule": "MATCH (n:PaymentRule {generation: $g}) SET n.data = '{}'",
        "COVERS": "MATCH (:Coverage {generation: $g})-[edge:COVERS]->() DELETE edge",
        "그래프에 없습니다": "MATCH (n:Product {uid: $g}) SET n.status = 'building'",
    }
    for named, damage in damages.items():
        with writing():
            cypher(damage, g=Projection.objects.get().generation)
        (fault,) = audit().faults
        assert named in fault

    rebuild_edition(edition)

    assert audit().faults == []
