"""What every endpoint under /api/v1/ is built on."""

from accounts.partners.api.fields import IdField
from accounts.partners.api.views import ApiView

__all__ = ["ApiView", "IdField"]
