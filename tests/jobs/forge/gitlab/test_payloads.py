"""Set GITLAB_OPENAPI to one of the descriptions in GitLab's doc/api/openapi/, converted to JSON."""

import json
import os
from pathlib import Path

import pytest

from jobs.forge.gitlab import payloads
from tests.support.schemas import route_differences, routes_in

# GitLab generates its description from annotations, and calls a field that has none a string or a single object.
# Recorded replies show each of these with the type that is read.
WRONGLY_TYPED = {
    "MergeRequest.labels is published as string",
    "MergeRequest.draft is published as string",
    "MergeRequest.reviewers is published as object",
    "MergeRequest.source_project_id is published as string",
    "MergeRequest.target_project_id is published as string",
}
# Where else the description of 2024 differs from what is sent and read.
GAPS = {
    payloads.APPROVALS.path: {"Approvals.approved_by is published as object"},
    payloads.COMMITS.path: {"per_page=100 is not accepted"},
    payloads.USER_SEARCH.path: {"FoundUser.public_email is not published"},
    # It describes the short form of a project here, which is for callers without a token.
    payloads.USER_PROJECTS.path: {
        f"GitLabProject.{name} is not published" for name in payloads.GitLabProject.model_fields
    }
    - {"GitLabProject.id is not published", "GitLabProject.path_with_namespace is not published"},
}
NOT_IN_OLDER_ONES = (payloads.OWN_USER, payloads.NOTES)


@pytest.fixture(scope="module")
def published():
    if not os.environ.get("GITLAB_OPENAPI"):
        pytest.skip("needs GITLAB_OPENAPI")
    return json.loads(Path(os.environ["GITLAB_OPENAPI"]).read_text(encoding="utf-8"))


@pytest.mark.parametrize("route", routes_in(payloads), ids=lambda route: route.path)
def test_the_request_and_the_fields_read_are_in_the_published_schema(published, route):
    if route in NOT_IN_OLDER_ONES and f"/api/v4/{route.path}" not in published["paths"]:
        pytest.skip("this description leaves the request out")
    found = route_differences(route, published, "/api/v4", says_required=False)
    assert set(found) - WRONGLY_TYPED - GAPS.get(route.path, set()) == set()
