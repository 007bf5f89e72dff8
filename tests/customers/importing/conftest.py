import pytest

from customers.actions import save_customer
from customers.models import Customer


@pytest.fixture
def customer(owner):
    return save_customer(Customer(owner=owner, name="김가람"), consent=True)
