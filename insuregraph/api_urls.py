"""Everything under /api/v1/."""

from django.urls import path, re_path

from accounts.partners.api import endpoints

app_name = "api"
urlpatterns = [
    path("schema/", endpoints.SchemaView.as_view(), name="schema"),
    re_path("", endpoints.UnknownView.as_view(), name="unknown"),
]
