"""An edition's clause tree, saved and loaded whole."""

from collections import defaultdict

from django.db import transaction

from policies import models
from policies.packing import pack_clause, pack_references, unpack_clause, unpack_references
from policies.structure.tree import Clause, Incorporation, Reference, Resolution, Section, SectionKind, Tree

UNRESOLVED = frozenset({Resolution.AMBIGUOUS, Resolution.MISSING})


@transaction.atomic
def save_tree(edition: models.Edition, tree: Tree) -> None:
    """Replace the edition's clauses. Its documents must already be saved under the names in `Section.file`."""
    clear_tree(edition)
    documents = dict(edition.documents.values_list("name", "id"))
    rows = models.Section.objects.bulk_create(
        models.Section(
            edition_id=edition.pk,
            document_id=documents[section.file],
            position=position,
            key=section.id,
            kind=section.kind.value,
            title=section.title,
            group=section.group,
            first_page=section.first_page,
            last_page=section.last_page,
        )
        for position, section in enumerate(tree.sections)
    )
    section_ids = {row.key: row.pk for row in rows}
    models.Article.objects.bulk_create(_article_rows(edition, tree, section_ids), batch_size=500)
    models.Incorporation.objects.bulk_create(
        models.Incorporation(
            section_id=section_ids[each.section],
            source_id=section_ids[each.source] if each.source else None,
            clause=each.clause,
            excepted=list(each.excepted),
        )
        for each in tree.incorporations
    )


def clear_tree(edition: models.Edition) -> None:
    edition.articles.all().delete()
    edition.sections.all().delete()


def _article_rows(edition: models.Edition, tree: Tree, section_ids: dict[str, int]) -> list[models.Article]:
    articles = [(section, article) for section in tree.sections for article in section.clauses]
    article_of = {clause.id: article.id for _section, article in articles for clause in article.walk()}
    references = defaultdict(list)
    for reference in tree.references:
        references[article_of[reference.clause]].append(reference)
    return [
        models.Article(
            edition_id=edition.pk,
            section_id=section_ids[section.id],
            position=position,
            key=article.id,
            label=article.label,
            title=article.title,
            chapter=article.chapter,
            page=article.page,
            subtree=pack_clause(article),
            references=pack_references(references[article.id]),
            unresolved=sum(reference.resolution in UNRESOLVED for reference in references[article.id]),
        )
        for position, (section, article) in enumerate(articles)
    ]


def find_article(edition: models.Edition, clause: str) -> models.Article | None:
    """The article or schedule that is, or holds, the clause with this id."""
    articles = edition.articles.select_related("section__document")
    if article := articles.filter(key=clause).first():
        return article
    candidates = articles.filter(subtree__contains=f'["{clause}",').iterator()
    return next((row for row in candidates if any(c.id == clause for c in unpack_clause(row.subtree).walk())), None)


def load_tree(edition: models.Edition) -> Tree:
    clauses: dict[int, list[Clause]] = defaultdict(list)
    references: list[Reference] = []
    for section_id, subtree, packed in edition.articles.values_list("section_id", "subtree", "references").iterator():
        clauses[section_id].append(unpack_clause(subtree))
        references += unpack_references(packed)
    rows = list(edition.sections.all())
    files = dict(edition.documents.values_list("id", "name"))
    borrowings = models.Incorporation.objects.filter(section__edition=edition)
    return Tree(
        sections=tuple(
            Section(
                id=row.key,
                kind=SectionKind(row.kind),
                title=row.title,
                file=files[row.document_id],
                first_page=row.first_page,
                last_page=row.last_page,
                clauses=tuple(clauses[row.pk]),
                group=row.group,
            )
            for row in rows
        ),
        references=tuple(references),
        incorporations=tuple(
            Incorporation(section, source, clause, tuple(excepted))
            for section, source, clause, excepted in borrowings.values_list(
                "section__key", "source__key", "clause", "excepted"
            )
        ),
    )
