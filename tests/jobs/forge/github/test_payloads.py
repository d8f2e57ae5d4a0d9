"""Set GITHUB_OPENAPI to files of GitHub's OpenAPI description, such as npm's @octokit/openapi, separated by colons."""

import json
import os
from pathlib import Path

import pytest

from jobs.forge.github import payloads

SCHEMAS = list(filter(None, os.environ.get("GITHUB_OPENAPI", "").split(os.pathsep)))
ROUTES = [route for route in vars(payloads).values() if isinstance(route, payloads.Route)]


@pytest.fixture(scope="module", params=SCHEMAS or [None])
def published(request):
    if request.param is None:
        pytest.skip("needs GITHUB_OPENAPI")
    return json.loads(Path(request.param).read_text(encoding="utf-8"))


def resolve(node, root):
    while "$ref" in node:
        keys, node = node["$ref"].split("/")[1:], root
        for key in keys:
            node = node[key]
    return node


def choices(node, root):
    """The shapes that a value can have, and whether null is one."""
    node = resolve(node, root)
    shapes = [resolve(each, root) for each in node.get("anyOf") or node.get("oneOf") or [node]]
    nullable = any(each.get("nullable") or each.get("type") == "null" for each in (node, *shapes))
    return [each for each in shapes if each.get("type") != "null" and each.get("properties") != {}], nullable


def compare(ours, our_root, theirs, their_root, where):
    [our], takes_null = choices(ours, our_root)
    their_shapes, may_be_null = choices(theirs, their_root)
    assert takes_null or not may_be_null, f"{where} can be null"
    assert their_shapes, where
    for their in their_shapes:
        assert our["type"] == their["type"], where
        if our["type"] == "array":
            compare(our["items"], our_root, their["items"], their_root, where)
        for name, field in our.get("properties", {}).items():
            assert name in their["properties"], f"{where}.{name} is not published"
            assert name in their.get("required", ()) or name not in our.get("required", ()), f"{where}.{name} can lack"
            compare(field, our_root, their["properties"][name], their_root, f"{where}.{name}")


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.path)
def test_the_request_and_the_fields_read_are_in_the_published_schema(published, route):
    operation = published["paths"][f"/{route.path}"]["get"]
    parameters = [resolve(each, published) for each in operation.get("parameters", ())]
    accepted = {each["name"]: each["schema"] for each in parameters if each["in"] == "query"}
    for name, value in route.query.items():
        assert value in accepted[name].get("enum", [value])
    answer = resolve(
        resolve(operation["responses"]["200"], published)["content"]["application/json"]["schema"], published
    )
    assert (answer.get("type") == "array") == ("per_page" in route.query)
    if route.payload.model_fields:
        ours = route.payload.model_json_schema()
        compare(ours, ours, answer.get("items", answer), published, route.path)
