from importlib import import_module

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.contrib.auth.models import Group

from accounts.admin import plans, records, users

__all__ = ["plans", "records", "users"]

# The role decides what a user may do, and the user's page has what is needed of allauth's rows, without their secrets.
for _app in ("django.contrib.auth", "allauth.account", "allauth.mfa"):
    import_module(f"{_app}.admin")
admin.site.unregister([Group, EmailAddress, Authenticator])
