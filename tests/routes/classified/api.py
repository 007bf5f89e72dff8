"""Billing, keys and webhooks, and the API over policies and answers."""

from django.utils import timezone

from accounts.billing.models import Invoice, State, Subscription
from accounts.models import Plan
from accounts.partners.keys import create_key
from accounts.partners.models import Event, Webhook
from tests.routes.classified.policies import both, coverage, edition
from tests.routes.kinds import OWNER_ONLY, Agency, Private, Public, SignedIn


def samples(world):
    pro, today = Plan.objects.get(code="pro"), timezone.localdate()
    subscription = Subscription.objects.create(user=world.owner, plan=pro)
    card = subscription.cards.create(authorization="sample", number=OWNER_ONLY)
    world.payment = subscription.payments.create(card=card, won=30_000, name=OWNER_ONLY, state=State.DONE)
    world.invoice = Invoice.objects.create(agency=world.owner.agency, plan=pro, won=1, last_day=today, note=OWNER_ONLY)
    world.api_key = create_key(world.owner, OWNER_ONLY, ["usage:read"])[0]
    # Not an address, so that sending to it ends before any name is looked up.
    world.webhook = Webhook.objects.create(user=world.owner, url=OWNER_ONLY, secret="whsec_", events=Event.values)
    world.delivery = world.webhook.deliveries.create(event="ping", data={})


def webhook(world):
    return [world.webhook.pk]


def answer(world):
    return [world.question.pk]


def question(world):
    return {"question": "청약 철회는 언제까지 되나요?", "editions": [world.shared.pk]}


def claim(world):
    return {"disease": "위암", "contracts": [{"edition": world.edition.pk, "insured_won": 30_000_000}]}


ROUTES = {
    "billing:overview": SignedIn(),
    "billing:checkout": SignedIn(lambda w: ["pro"]),
    "billing:card": SignedIn(),
    "billing:pay": SignedIn(),
    "billing:cancel": SignedIn(),
    "billing:resume": SignedIn(),
    "billing:receipt": Private(lambda w: [w.payment.pk]),
    "billing:invoice": Private(lambda w: [w.invoice.pk]),
    "partners:overview": SignedIn(),
    "partners:new_key": SignedIn(),
    "partners:revoke_key": Private(lambda w: [w.api_key.pk]),
    "partners:new_webhook": SignedIn(),
    "partners:webhook": Private(webhook),
    "partners:test_webhook": Private(webhook),
    "partners:resend": Private(lambda w: [w.webhook.pk, w.delivery.pk]),
    "partners:delete_webhook": Private(webhook),
    "api:schema": Public(),
    "api:docs": Public(),
    "api:unknown": SignedIn(off=True),
    "api:usage": SignedIn(),
    "api:products": SignedIn(),
    "api:product": SignedIn(lambda w: [w.edition.product_id]),  # it has a shared edition beside the private one
    "api:editions": SignedIn(),
    "api:edition": Agency(edition),
    "api:sections": Agency(edition),
    "api:clauses": Agency(edition),
    "api:clause": Agency(edition, query=lambda w: {"id": w.edition.articles.first().key}),
    "api:uploads": SignedIn(),
    "api:upload": Private(lambda w: [w.job.pk]),
    "api:coverages": Agency(edition),
    "api:coverage": Agency(edition, query=coverage),
    "api:paths": Agency(edition, query=lambda w: {"disease": "위암"}),
    "api:search": Agency(query=lambda w: both(w) | {"q": "청약 철회"}),
    "api:overlap": Agency(query=both),
    "api:comparison": Agency(query=both),
    "api:changes": Agency(lambda w: [w.edition.pk, w.earlier.pk]),
    "api:answers": SignedIn(data=question),
    "api:batch": SignedIn(data=lambda w: {"questions": [question(w), {"question": ""}]}),
    "api:answer": Private(answer),
    "api:payout": Agency(data=claim),
    "api:feedback": Private(answer, data=lambda w: {"reason": "금액이 이상합니다"}),
}
