from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import Agency, Role, User

MEMBER_ROLES = [(role.value, role.label) for role in (Role.PLANNER, Role.MANAGER, Role.PARTNER)]


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(expires_at__gt=timezone.now())

    def visible_to(self, user: User) -> "InvitationQuerySet":
        return self.open().filter(agency=user.agency_id) if user.is_manager else self.none()


class Invitation(models.Model):
    agency = models.ForeignKey(Agency, models.CASCADE, related_name="invitations")
    email = models.EmailField(_("이메일"))
    role = models.CharField(_("역할"), max_length=16, choices=MEMBER_ROLES, default=Role.PLANNER)
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    token_fingerprint = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["agency", "email"], name="one_invitation_per_address")]

    def __str__(self) -> str:
        return self.email
