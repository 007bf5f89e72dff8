from accounts import teams
from accounts.models import Invitation, User
from accounts.notifications import notify
from tests.routes.kinds import AGENCY_ONLY, OWNER_ONLY, Private, Public, SignedIn


def samples(world):
    notify([world.owner], OWNER_ONLY, "/", email=False)
    world.member = User.objects.create_user("member", name=AGENCY_ONLY, agency=world.owner.agency)
    world.invitation_token = teams.invite(world.owner, "invited@example.com", "planner").split("/")[-2]
    world.invitation = Invitation.objects.get()


_PUBLIC = """account_login account_logout account_inactive account_signup account_email_verification_sent
    account_reset_password account_reset_password_done account_reset_password_from_key_done mfa_authenticate
    accounts:terms accounts:privacy"""
_OWN = """account_reauthenticate account_email account_change_password account_set_password mfa_index
    mfa_activate_totp mfa_generate_recovery_codes
    mfa_reauthenticate accounts:profile accounts:notifications accounts:export accounts:erase accounts:plan
    accounts:accept accounts:team"""
_WITH_SECOND_FACTOR = "mfa_deactivate_totp mfa_view_recovery_codes mfa_download_recovery_codes"

ROUTES = {
    **dict.fromkeys(_PUBLIC.split(), Public()),
    **dict.fromkeys(_OWN.split(), SignedIn()),
    "account_confirm_email": Public(lambda w: ["expired"]),
    "account_reset_password_from_key": Public(lambda w: [w.owner.pk, "expired"]),
    **dict.fromkeys(_WITH_SECOND_FACTOR.split(), SignedIn(off=True)),
    "accounts:consumer_signup": Public(),
    "accounts:invitation": Public(lambda w: [w.invitation_token]),
    "accounts:enquire": SignedIn(lambda w: ["enterprise"]),
    "accounts:name_agency": SignedIn(data=lambda w: {"name": "새 이름"}),
    "accounts:leave": SignedIn(),
    "accounts:invite": SignedIn(data=lambda w: {"email": "new@example.com", "role": "planner"}),
    "accounts:withdraw": Private(lambda w: [w.invitation.pk]),
    "accounts:change_role": Private(lambda w: [w.member.pk], data=lambda w: {"role": "manager"}),
    "accounts:remove": Private(lambda w: [w.member.pk]),
}
