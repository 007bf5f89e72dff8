"""Importing contracts, scripts, change alerts and the consumer check-up."""

from django.utils import timezone

from accounts.models import User
from customers.actions import own_profile, save_contracts, save_customer
from customers.alerts.models import Alert, Watch
from customers.checkup.models import Request
from customers.entries import ContractEntry
from customers.importing.actions import draft_import
from customers.importing.models import Source
from customers.importing.parsing.found import Found, FoundContract, Person
from customers.models import Customer
from tests.routes.kinds import CONSUMER_ONLY, OWNER_ONLY, Agency, Private, Public, SignedIn


def samples(world):
    entry = ContractEntry("도담화재", f"{OWNER_ONLY} 보험")
    world.importee = save_customer(Customer(owner=world.owner, name=OWNER_ONLY), consent=True)
    save_contracts(world.importee, [entry], source="form")
    found = Found((Person(contracts=(FoundContract(entry),)),))
    world.draft = draft_import(world.owner, world.importee, Source.EXCEL, found)
    world.script = world.importee.scripts.create(purpose="review", text=OWNER_ONLY)
    world.watch = Watch.objects.create(user=world.owner, product=world.shared.product, name=OWNER_ONLY)
    world.alert = Alert.objects.create(user=world.owner, edition=world.edition, earlier=world.shared, change_count=0)

    User.objects.filter(pk=world.owner.pk).update(registration_verified_at=timezone.now())
    profile = own_profile(world.consumer) or Customer(owner=world.consumer, is_self=True, name=CONSUMER_ONLY)
    save_customer(profile, consent=True)
    world.checkup = Request.objects.create(customer=profile, region="seoul", concern="gaps", summary={"rows": []})
    world.proposal = world.checkup.proposals.create(planner=world.owner, text="제안", planner_phone="01055500000")


def customer(world):
    return [world.importee.pk]


def script(world):
    return [world.script.pk]


def checkup(world):
    return [world.checkup.pk]


def proposal(world):
    return [world.proposal.pk]


ROUTES = {
    "importing:file": SignedIn(),
    "importing:template": SignedIn(),
    "importing:excel": Private(customer),
    "importing:certificate": Private(customer),
    "importing:mydata": Private(customer),
    "importing:codef": Private(customer),
    "importing:mydata_callback": Public(),
    "importing:preview": Private(lambda w: [w.draft.pk]),
    "scripts:check": SignedIn(),
    "scripts:list": Private(customer),
    "scripts:customer_check": Private(customer),
    "scripts:script": Private(script),
    "scripts:download": Private(script),
    "scripts:delete": Private(script),
    "alerts:list": SignedIn(),
    "alerts:watches": SignedIn(),
    "alerts:alert": Private(lambda w: [w.alert.pk]),
    "alerts:watch": Agency(lambda w: [w.edition.pk]),
    "alerts:unwatch": Private(lambda w: [w.watch.pk]),
    "checkup:home": SignedIn(),
    "checkup:publish": Private(allowed=("consumer",)),
    "checkup:request": Private(checkup, allowed=("owner", "consumer")),
    "checkup:delete": Private(checkup, allowed=("consumer",)),
    "checkup:choose": Private(proposal, allowed=("consumer",)),
    "checkup:withdraw": Private(proposal),
}
