"""The fictional customer. Customers belong to one planner, so each planner who wants it gets a copy."""

from pathlib import Path

import yaml
from django.db import transaction

from accounts.models import User
from answers.demo.catalogue import demo_policy
from customers.actions import save_contracts, save_customer
from customers.entries import ContractEntry, RiderEntry
from customers.models import Customer


@transaction.atomic
def add_demo_customer(user: User) -> Customer:
    if existing := Customer.objects.visible_to(user).filter(fictional=True).first():
        return existing
    seed = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    customer = Customer(owner=user, fictional=True, **seed["customer"])
    save_customer(customer, consent=True, health_consent=True)
    entries = []
    for row in seed["contracts"]:
        policy, riders = demo_policy(row.pop("policy")), row.pop("riders")
        held = tuple(RiderEntry(name, won) for name, won in riders.items())
        entries.append(ContractEntry(policy.insurer, policy.product, riders=held, **row))
    save_contracts(customer, entries, source="demo")
    return customer
