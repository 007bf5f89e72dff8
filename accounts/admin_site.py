from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest


class Site(admin.AdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and request.user.uses_admin


class SiteConfig(AdminConfig):
    default_site = "accounts.admin_site.Site"
