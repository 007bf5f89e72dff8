from policies.models.catalogue import Edition, Insurer, InsurerTemplate, Product
from policies.models.clauses import Article, Incorporation, Section
from policies.models.documents import Document, DocumentName, Page
from policies.models.jobs import Job, JobFile

__all__ = [
    "Article",
    "Document",
    "DocumentName",
    "Edition",
    "Incorporation",
    "Insurer",
    "InsurerTemplate",
    "Job",
    "JobFile",
    "Page",
    "Product",
    "Section",
]
