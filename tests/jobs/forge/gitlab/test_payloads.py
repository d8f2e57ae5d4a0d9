"""Set GITLAB_OPENAPI to GitLab's doc/api/openapi/openapi_v3.yaml, converted to JSON."""

import json
import os
from pathlib import Path

import pytest

from jobs.forge.gitlab import payloads
from tests.support.schemas import route_differences, routes_in


@pytest.fixture(scope="module")
def published():
    if not os.environ.get("GITLAB_OPENAPI"):
        pytest.skip("needs GITLAB_OPENAPI")
    return json.loads(Path(os.environ["GITLAB_OPENAPI"]).read_text(encoding="utf-8"))


@pytest.mark.parametrize("route", routes_in(payloads), ids=lambda route: route.path)
def test_the_request_and_the_fields_read_are_in_the_published_schema(published, route):
    assert route_differences(route, published, "/api/v4", says_required=False) == []
