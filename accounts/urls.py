from allauth.account import urls as allauth_urls
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path

from accounts.models import LegalText
from accounts.views import account, plans, signing_up, team

# Signing in by a mailed code is not offered.
_UNUSED = {
    "account_confirm_login_code",
    "account_confirm_reauthentication_code",
    "account_request_reauthentication_code",
}

_pages = [
    path("", account.profile_page, name="profile"),
    path("notifications/", account.notifications_page, name="notifications"),
    path("export/", account.export_page, name="export"),
    path("erase/", account.erase_page, name="erase"),
    path("plan/", plans.plan_page, name="plan"),
    path("plan/<slug:code>/enquire/", plans.enquire, name="enquire"),
    path("signup/consumer/", login_not_required(signing_up.ConsumerSignup.as_view()), name="consumer_signup"),
    path("terms/", signing_up.legal_page, {"kind": LegalText.Kind.TERMS}, name="terms"),
    path("privacy/", signing_up.legal_page, {"kind": LegalText.Kind.PRIVACY}, name="privacy"),
    path("accept/", signing_up.accept_page, name="accept"),
    path("team/", team.team_page, name="team"),
    path("team/name/", team.name_agency, name="name_agency"),
    path("team/leave/", team.leave, name="leave"),
    path("team/members/<int:pk>/role/", team.change_role, name="change_role"),
    path("team/members/<int:pk>/remove/", team.remove, name="remove"),
    path("team/invitations/", team.invite, name="invite"),
    path("team/invitations/<int:pk>/withdraw/", team.withdraw, name="withdraw"),
    path("invitation/<slug:token>/", team.invitation_page, name="invitation"),
]

# allauth reverses its routes by bare names, so only our own pages have a namespace.
urlpatterns = [
    path("", include((_pages, "accounts"))),
    *(route for route in allauth_urls.urlpatterns if route.name not in _UNUSED),
    path("two-factor/", include("allauth.mfa.urls")),
]
