"""Invented customers on the demo policies."""

from datetime import date

import pytest

from accounts import plans
from accounts.models import Plan
from answers.demo.catalogue import demo_policy
from customers.actions import save_contracts, save_customer
from customers.entries import ContractEntry, RiderEntry
from customers.matching import match_contracts
from customers.models import Customer

SIGNED = date(2025, 2, 10)
MILLION = 1_000_000


def entry(policy, riders, day=SIGNED, **more):
    policy = demo_policy(policy)
    held = tuple(RiderEntry(name, won) for name, won in riders.items())
    return ContractEntry(policy.insurer, policy.product, day, riders=held, **more)


def life(won=30 * MILLION, **more):
    return entry("life-cancer-2025", {"주계약": won}, **more)


def general(**more):
    riders = {"기본계약": 20 * MILLION, "유사암진단비": 4 * MILLION, "암수술비": 3 * MILLION, "암입원일당": 50_000}
    return entry("general-cancer", riders, **more)


def indemnity(**more):
    return entry("indemnity", {"기본계약": 50 * MILLION, "비급여 실손의료비 특약": 50 * MILLION}, **more)


def hold(customer, *entries):
    saved = save_contracts(customer, entries, source="form")
    match_contracts(customer)
    return list(customer.contracts.filter(pk__in=[each.pk for each in saved.created + saved.updated]))


@pytest.fixture
def customer(owner):
    row = Customer(owner=owner, name="이보람", birth_date=date(1985, 3, 2), sex="female", phone="010-5550-1234")
    return save_customer(row, consent=True, health_consent=True)


@pytest.fixture
def pro(owner):
    plans.grant(Plan.objects.get(code="pro"), owner, until=None, reference="test")
