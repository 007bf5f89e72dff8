"""Correcting, publishing and removing editions."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusal import Refusal
from policies import hooks
from policies.models import Document, Edition, Insurer, Job, JobFile, Product
from policies.structure.grouping import product_key
from policies.structure.insurers import canonical_insurer
from policies.trees import clear_tree

UNKNOWN_INSURER = gettext_lazy("보험사 미확인")


def find_product(insurer: str, name: str) -> Product:
    company = Insurer.objects.get_or_create(name=canonical_insurer(insurer)[:100])[0]
    return Product.objects.get_or_create(insurer=company, key=(product_key(name) or name)[:300])[0]


@transaction.atomic
def correct_identity(edition: Edition, *, insurer: str, name: str, version: str) -> None:
    """The edition moves to another product; no product is renamed, since other agencies may share it."""
    edition.product, edition.name, edition.version = find_product(insurer, name), name, version
    edition.save(update_fields=["product", "name", "version"])
    prune_products()
    hooks.edition_changed(edition)


@transaction.atomic
def publish(edition: Edition) -> None:
    if not (edition.ready and edition.analysed):
        raise Refusal("edition_unfinished", _("‘{edition}’의 분석이 끝나지 않았습니다.").format(edition=edition))
    twins = Edition.objects.catalogue().exclude(pk=edition.pk)
    for sha256 in edition.documents.values_list("sha256", flat=True):
        twins = twins.filter(pk__in=Document.objects.filter(sha256=sha256).values("edition"))
    if twin := twins.first():
        message = _("같은 파일이 이미 공용 카탈로그에 있습니다: {edition}")
        raise Refusal("already_shared", message.format(edition=twin))
    edition.shared, edition.agency = True, None
    edition.save(update_fields=["shared", "agency"])
    hooks.edition_changed(edition)


def check_idle(editions: Iterable[Edition]) -> None:
    if Job.objects.filter(target__in=editions).exclude(state=Job.State.FINISHED).exists():
        raise Refusal("edition_busy", _("이 약관을 처리하는 중입니다. 끝난 뒤에 다시 시도해 주세요."))


@transaction.atomic
def remove_edition(edition: Edition) -> None:
    hooks.edition_removed(edition)
    clear_tree(edition)
    remove_documents(edition.documents.all())
    Edition.objects.filter(pk=edition.pk).delete()
    prune_products()


def remove_documents(documents: QuerySet[Document]) -> None:
    for document in documents:
        for stored in filter(None, (document.original, document.unlocked)):
            transaction.on_commit(partial(stored.storage.delete, stored.name))
    reports = JobFile.objects.filter(document__in=documents, job__state=Job.State.FINISHED)
    jobs = list(reports.values_list("job", flat=True))
    reports.delete()
    Job.objects.filter(pk__in=jobs, files=None).delete()
    documents.delete()


def prune_products() -> None:
    Product.objects.filter(editions=None).delete()
    Insurer.objects.filter(products=None).delete()
