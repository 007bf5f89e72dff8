"""A user's customers, for their data export."""

from typing import Any

from accounts.models import User
from customers.api.serializers import ContractSerializer, CustomerSerializer
from customers.models import Customer


def customers_of(user: User) -> dict[str, Any]:
    customers = Customer.objects.visible_to(user).prefetch_related("contracts__riders", "contracts__claims")
    return {
        "customers": [
            {**CustomerSerializer(each).data, "contracts": ContractSerializer(each.contracts.all(), many=True).data}
            for each in customers
        ]
    }
