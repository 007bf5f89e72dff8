from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _

admin.site.site_header = admin.site.site_title = _("InsureGraph 관리")

handler500 = "insuregraph.operations.errors.server_error"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/v1/", include("insuregraph.api_urls")),
    path("accounts/", include("accounts.urls")),
    path("billing/", include("accounts.billing.urls")),
    path("partners/", include("accounts.partners.urls")),
    path("library/", include("knowledge.library.urls")),
    path("conversations/", include("answers.conversations.urls")),
    path("reviews/", include("reviews.urls")),
    path("customers/", include("customers.urls")),
    path("imports/", include("customers.importing.urls")),
    path("alerts/", include("customers.alerts.urls")),
    path("scripts/", include("customers.scripts.urls")),
    path("checkup/", include("customers.checkup.urls")),
    path("", include("customers.reports.urls")),
    path("policies/", include("policies.urls")),
    path("", include("knowledge.urls")),
    path("", include("answers.urls")),
]
