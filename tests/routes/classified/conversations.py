"""Conversations, their files, and the reference library."""

from django.core.files.base import ContentFile

from answers.conversations.actions import say
from knowledge.library.actions import add_reference
from knowledge.library.models import Reference
from tests.routes.kinds import AGENCY_ONLY, OWNER_ONLY, Agency, Private, SignedIn


def samples(world):
    turn = say(world.owner, f"{OWNER_ONLY} 논문 찾아서 저장해줘")
    world.conversation, world.saved_file = turn.conversation, turn.saved[0]
    reference = Reference(title=f"{AGENCY_ONLY} 보고서", origin="sha256:0", file=ContentFile(b"text", "report.txt"))
    world.reference, _ = add_reference(world.owner, reference, [(1, f"{AGENCY_ONLY} 본문")])


def conversation(world):
    return [world.conversation.pk]


def saved_file(world):
    return [world.saved_file.pk]


def reference(world):
    return [world.reference.pk]


def request(world):
    return {"question": "면책기간이 뭐야?"}


ROUTES = {
    "answers:ask": SignedIn(),
    "answers:history": SignedIn(),
    "conversations:list": SignedIn(),
    "conversations:files": SignedIn(),
    "conversations:zip": SignedIn(),
    "conversations:file": Private(saved_file),
    "conversations:conversation": Private(conversation, data=request),
    "conversations:delete": Private(conversation),
    "conversations:own_files": Private(conversation),
    "conversations:own_zip": Private(conversation),
    "library:list": SignedIn(query=lambda w: {"q": "보고서"}),
    "library:upload": SignedIn(),
    "library:arxiv": SignedIn(),
    "library:glossary": SignedIn(),
    "library:reference": Agency(reference),
    "library:download": Agency(reference),
    "library:delete": Private(reference),
    "api:conversations": SignedIn(data=request),
    "api:conversation": Private(conversation),
    "api:turns": Private(conversation, data=request),
    "api:conversation_zip": Private(conversation),
    "api:saved_files": SignedIn(),
    "api:saved_file": Private(saved_file),
}
