import pytest
from django.utils import timezone

from accounts.models import Role, User


@pytest.fixture(autouse=True)
def switched_on(settings):
    settings.CHECKUP = True


@pytest.fixture
def consumer(db):
    return User.objects.create_user("seoyun", "seoyun@example.com", role=Role.CONSUMER)


@pytest.fixture
def planners(db):
    verified = {"registration_verified_at": timezone.now(), "registration_number": "20200101000001"}
    return [User.objects.create_user(f"fp{at}", name=name, **verified) for at, name in enumerate(["오하준", "배지안"])]
