from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _

admin.site.site_header = admin.site.site_title = _("InsureGraph 관리")

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", include("accounts.urls")),
    path("policies/", include("policies.urls")),
    path("", include("knowledge.urls")),
    path("", include("answers.urls")),
]
