"""Everything under /api/v1/."""

from django.urls import include, path, re_path

from accounts.partners.api import endpoints

app_name = "api"
urlpatterns = [
    path("schema/", endpoints.schema, name="schema"),
    path("docs/", endpoints.docs_page, name="docs"),
    path("usage/", endpoints.UsageView.as_view(), name="usage"),
    path("", include("policies.api.urls")),
    path("", include("knowledge.api.urls")),
    path("", include("answers.api.urls")),
    path("", include("answers.conversations.api.urls")),
    path("", include("reviews.api.urls")),
    path("", include("customers.api.urls")),
    re_path("", endpoints.UnknownView.as_view(), name="unknown"),
]
