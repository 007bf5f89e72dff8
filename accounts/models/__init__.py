from accounts.models.activity import AuditEntry, Notification, RateWindow
from accounts.models.invitations import Invitation
from accounts.models.legal import Acceptance, LegalText
from accounts.models.plans import Analysis, Grant, Plan
from accounts.models.users import Agency, Role, User

__all__ = [
    "Acceptance",
    "Agency",
    "Analysis",
    "AuditEntry",
    "Grant",
    "Invitation",
    "LegalText",
    "Notification",
    "Plan",
    "RateWindow",
    "Role",
    "User",
]
