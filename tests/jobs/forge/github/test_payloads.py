"""Set GITHUB_OPENAPI to files of GitHub's OpenAPI description, such as npm's @octokit/openapi, separated by colons."""

import json
import os
from pathlib import Path

import pytest

from jobs.forge.github import payloads
from tests.support.schemas import answer_of, operation_of, route_differences, routes_in

SCHEMAS = list(filter(None, os.environ.get("GITHUB_OPENAPI", "").split(os.pathsep)))


@pytest.fixture(scope="module", params=SCHEMAS or [None])
def published(request):
    if request.param is None:
        pytest.skip("needs GITHUB_OPENAPI")
    return json.loads(Path(request.param).read_text(encoding="utf-8"))


@pytest.mark.parametrize("route", routes_in(payloads), ids=lambda route: route.path)
def test_the_request_and_the_fields_read_are_in_the_published_schema(published, route):
    assert route_differences(route, published) == []
    answer = answer_of(operation_of(route, published, ""), published)
    assert (answer.get("type") == "array") == ("per_page" in route.query)
