"""Mending which files make which edition. The editions touched are hidden until they are built again."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusal import Refusal
from policies.catalogue import check_idle, remove_documents, remove_edition
from policies.ingestion import jobs
from policies.ingestion.planning import free_name
from policies.models import Document, Edition, Job
from policies.trees import clear_tree


@transaction.atomic
def move_files(documents: Sequence[Document], destination: Edition | None, user: User) -> Edition:
    """Without a destination the files become an edition of their own. An edition left without files is removed."""
    documents = [each for each in documents if destination is None or each.edition_id != destination.pk]
    if not documents:
        raise Refusal("nothing_to_move", _("옮길 파일을 골라 주세요."))
    sources = list(Edition.objects.filter(pk__in=[document.edition_id for document in documents]))
    touched = [*sources, destination] if destination else sources
    if len({(edition.shared, edition.agency_id) for edition in touched}) > 1:
        raise Refusal("other_audience", _("공개 범위가 같은 약관 사이에서만 파일을 옮길 수 있습니다."))
    check_idle(touched)
    destination = destination or _sibling_of(sources[0])
    for document in documents:
        _move(document, destination)
    for edition in [*sources, destination]:
        if not edition.documents.exists():
            remove_edition(edition)
            continue
        clear_tree(edition)
        Edition.objects.filter(pk=edition.pk).update(ready=False, analysed=False)
        jobs.enqueue(Job.objects.create(user=user, target=edition))
    return destination


def _sibling_of(edition: Edition) -> Edition:
    """It is named after its own first file when it is built."""
    kept = ("product_id", "name", "version", "shared", "agency_id", "uploaded_by_id")
    return Edition.objects.create(**{field: getattr(edition, field) for field in kept})


def _move(document: Document, destination: Edition) -> None:
    present = list(destination.documents.all())
    if any(each.sha256 == document.sha256 for each in present):
        remove_documents(Document.objects.filter(pk=document.pk))
        return
    document.edition = destination
    document.name = free_name(document.name, {each.name for each in present})
    document.position = max((each.position for each in present), default=0) + 1
    document.save(update_fields=["edition", "name", "position"])


def merge(editions: Sequence[Edition], user: User) -> Edition:
    """Into the first that has a main contract."""
    if len(editions) < 2:
        raise Refusal("nothing_to_merge", _("합칠 약관을 둘 이상 골라 주세요."))
    kept = min(editions, key=lambda edition: (edition.lacks_main_contract, edition.pk))
    return move_files(list(Document.objects.filter(edition__in=editions)), kept, user)
