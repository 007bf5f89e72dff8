import secrets

from django.db import transaction

from accounts.models import User

FIRST_ADMINISTRATOR = "admin"


@transaction.atomic
def create_first_administrator() -> str | None:
    """Returns the generated password, which is stored nowhere; or None when there already is an administrator."""
    if User.objects.filter(is_superuser=True).exists() or User.objects.filter(username=FIRST_ADMINISTRATOR).exists():
        return None
    password = secrets.token_hex(8)
    User.objects.create_superuser(FIRST_ADMINISTRATOR, password=password)
    return password
