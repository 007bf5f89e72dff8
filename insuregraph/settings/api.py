"""The partner API and its webhooks."""

import os

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "accounts.partners.api.schema.AutoSchema",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "InsureGraph API",
    "DESCRIPTION": "Korean insurance policies as data, and answers to claims questions with the deciding clause.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # enums stay in place, so that two fields named `status` need no invented names
}

WEBHOOKS_ALLOW_PRIVATE = os.environ.get("INSUREGRAPH_WEBHOOKS_ALLOW_PRIVATE") == "on"
