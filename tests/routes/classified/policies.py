"""Policies, their graph, and the pages that compare them."""

from knowledge.graph.reader import open_readers
from policies.models import Edition, Job, JobFile
from tests.routes.kinds import OWNER_ONLY, Agency, Private, SignedIn


def samples(world):
    world.document = world.edition.documents.get()
    world.coverage_id = open_readers([world.edition])[0].coverage_names()[0].id
    world.earlier = Edition.objects.filter(shared=True).exclude(pk=world.shared.pk).first()
    Edition.objects.filter(pk=world.earlier.pk).update(product=world.edition.product)
    world.job = Job.objects.create(user=world.owner, state=Job.State.LOCKED)
    world.job_file = JobFile.objects.create(job=world.job, name=f"{OWNER_ONLY}.pdf", state=JobFile.State.LOCKED)


def edition(world):
    return [world.edition.pk]


def both(world):
    return {"edition": [world.edition.pk, world.shared.pk]}


def coverage(world):
    return {"id": world.coverage_id}


ROUTES = {
    "policies:catalogue": SignedIn(),
    "policies:upload": SignedIn(),
    "policies:job": Private(lambda w: [w.job.pk], missing=302),
    "policies:password": Private(lambda w: [w.job.pk, w.job_file.pk], data=lambda w: {"skip": "1"}, missing=302),
    "policies:edition": Agency(edition),
    "policies:about": Agency(edition),
    "policies:unresolved": Agency(edition),
    "policies:reread": Private(edition),
    "policies:join": Private(edition),
    "policies:delete": Private(edition),
    "policies:section": Agency(edition, query=lambda w: {"id": w.edition.sections.first().key}),
    "policies:clause": Agency(edition, query=lambda w: {"id": w.edition.articles.first().key}),
    "policies:original": Agency(lambda w: [w.document.pk]),
    "policies:source": Agency(lambda w: [w.document.pk, 1]),
    "policies:page_image": Agency(lambda w: [w.document.pk, 1]),
    "knowledge:coverages": Agency(edition),
    "knowledge:coverage": Agency(edition, query=coverage),
    "knowledge:similar": Agency(edition, query=lambda w: coverage(w) | {"q": "무배당"}),
    "knowledge:graph": Agency(edition),
    "answers:compare": Agency(query=both),
    "answers:workbook": Agency(query=both),
    "answers:overlap": Agency(query=both),
    "answers:timeline": Agency(edition),
    "answers:changes": Agency(lambda w: [w.edition.pk, w.earlier.pk]),
}
