from collections.abc import Iterable

from policies.models import Document


def document_ids(editions: Iterable[int]) -> dict[tuple[int, str], int]:
    """By edition and file name, which is how clauses know their file."""
    documents = Document.objects.filter(edition__in=list(editions)).values_list("edition", "name", "pk")
    return {(edition, name): pk for edition, name, pk in documents}
