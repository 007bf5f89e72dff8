"""Schemathesis over every operation, starting from the samples of the route walk so that ids are real.

FUZZ_EXAMPLES=200 makes a long run of it.
"""

import os
import re
from uuid import uuid4

import hypothesis
import pytest
import schemathesis
from django.db import transaction
from django.urls import resolve, reverse
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema
from hypothesis import strategies
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from accounts.partners.api.endpoints import openapi_document
from tests.routes.conftest import world  # noqa: F401
from tests.routes.walking import CLASSIFIED

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 4))
ROUTES = {name: route for module in CLASSIFIED for name, route in module.ROUTES.items()}
DOCUMENT = openapi_document()
OPERATIONS = [(method.upper(), path) for path, methods in DOCUMENT["paths"].items() for method in methods]
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def schema(application):
    return schemathesis.openapi.from_wsgi(reverse("api:schema"), application)


def test_the_schema_is_valid_and_nothing_in_it_was_guessed():
    validate_schema(DOCUMENT)
    assert not GENERATOR_STATS


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_no_server_error_and_no_mismatch(world, db, schema, method, path):  # noqa: F811
    operation, route = schema[path][method], route_of(path)
    ids = dict(zip(re.findall(r"{(\w+)}", path), map(str, route.args(world)), strict=True))
    body = {"body": route.data(world)} if "application/json" in operation.get_request_payload_content_types() else {}

    def call(case):
        with transaction.atomic():
            headers = {"Authorization": f"Bearer {world.api_keys['owner']}"}
            response = case.call_and_validate(headers=headers, checks=CHECKS)
            transaction.set_rollback(True)
        return response

    @hypothesis.settings(max_examples=EXAMPLES, suppress_health_check=list(hypothesis.HealthCheck))
    @hypothesis.given(
        strategies.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode),
        strategies.sampled_from([True, True, True, False]),
    )
    def fuzz(case, real):
        if real:
            case.path_parameters, case.query = ids, dict(case.query or {}) | route.query(world)
        call(case)

    sample = call(operation.Case(path_parameters=ids, query=route.query(world), **body))
    assert sample.status_code not in (401, 402, 403, 404, 429), "the run would never get past the door"
    fuzz()


def route_of(path):
    names = (resolve(re.sub(r"{\w+}", str(value), path)).view_name for value in (1, uuid4()))
    return ROUTES[next(name for name in names if name != "api:unknown")]
