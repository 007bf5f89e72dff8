"""Customers, their contracts and their reports."""

from datetime import date

from customers.actions import add_claim, save_contracts, save_customer
from customers.entries import ContractEntry, RiderEntry
from customers.models import Customer, EarlierClaim
from customers.reports.actions import create_report
from tests.routes.kinds import OWNER_ONLY, Private, Public, SignedIn


def samples(world):
    world.customer = save_customer(Customer(owner=world.owner, name=OWNER_ONLY), consent=True, health_consent=True)
    entry = ContractEntry("가상생명", OWNER_ONLY, date(2025, 1, 1), riders=(RiderEntry(OWNER_ONLY, 1_000_000),))
    (world.contract,) = save_contracts(world.customer, [entry], source="form").created
    world.rider = world.contract.riders.get()
    world.claim = EarlierClaim(contract=world.contract, disease=OWNER_ONLY, occurred_on=date(2025, 6, 1))
    add_claim(world.claim)
    world.report = create_report(world.customer)


def _of(sample, *names):
    return dict.fromkeys(names, Private(lambda world: [getattr(world, sample).pk]))


ROUTES = {
    **dict.fromkeys(["customers:list", "customers:new", "customers:demo", "api:customers"], SignedIn()),
    **_of("customer", "customers:customer", "customers:edit", "customers:delete", "customers:new_contract"),
    **_of("customer", "customers:analysis", "customers:recommendation", "reports:list"),
    **_of("contract", "customers:contract", "customers:edit_contract", "customers:confirm_edition"),
    **_of("contract", "customers:replacement", "customers:delete_contract"),
    **_of("rider", "customers:rider", "customers:delete_rider", "api:rider_target"),
    **_of("claim", "customers:delete_claim", "api:claim"),
    **_of("report", "reports:report", "reports:pdf", "reports:revoke"),
    **_of("customer", "api:customer", "api:contracts", "api:customer_questions", "api:analysis"),
    **_of("customer", "api:recommendations", "api:reports"),
    **_of("contract", "api:contract", "api:contract_edition", "api:claims"),
    **_of("report", "api:report", "api:revoke_report", "api:report_pdf"),
    **dict.fromkeys(
        ["reports:shared", "reports:shared_pdf"], Public(lambda world: [world.report.token], reveals=(OWNER_ONLY,))
    ),
}
