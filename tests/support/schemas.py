"""Holding a forge's requests, and the fields that are read, against its OpenAPI description of version 2 or 3."""

from jobs.forge.payloads import Route


def routes_in(module):
    return [route for route in vars(module).values() if isinstance(route, Route)]


def resolve(node, root):
    while "$ref" in node:
        keys, node = node["$ref"].split("/")[1:], root
        for key in keys:
            node = node[key]
    return node


def choices(node, root):
    """The shapes that a value can have, and whether null is one."""
    node = resolve(node, root)
    shapes = [resolve(each, root) for each in node.get("anyOf") or node.get("oneOf") or node.get("allOf") or [node]]
    nullable = any(each.get("nullable") or each.get("type") == "null" for each in (node, *shapes))
    return [each for each in shapes if each.get("type") != "null" and each.get("properties") != {}], nullable


def differences(ours, our_root, theirs, their_root, where, says_required):
    [our], takes_null = choices(ours, our_root)
    their_shapes, may_be_null = choices(theirs, their_root)
    if may_be_null and not takes_null:
        yield f"{where} can be null"
    if not their_shapes:
        yield f"{where} has no shape"
    for their in their_shapes:
        if our["type"] != their.get("type"):
            yield f"{where} is published as {their.get('type')}"
            continue
        if our["type"] == "array":
            yield from differences(our["items"], our_root, their["items"], their_root, where, says_required)
        for name, field in our.get("properties", {}).items():
            place = f"{where}.{name}"
            if name not in their.get("properties", ()):
                yield f"{place} is not published"
                continue
            if says_required and name in our.get("required", ()) and name not in their.get("required", ()):
                yield f"{place} can lack"
            yield from differences(field, our_root, their["properties"][name], their_root, place, says_required)


def operation_of(route, published, prefix):
    return published["paths"][f"{prefix}/{route.path}"]["get"]


def answer_of(operation, published):
    response = resolve(operation["responses"]["200"], published)
    return resolve(response.get("schema") or response["content"]["application/json"]["schema"], published)


def route_differences(route, published, prefix="", says_required=True):
    """Returns all that the route sends or reads and the description does not have."""
    operation, found = operation_of(route, published, prefix), []
    parameters = [resolve(each, published) for each in operation.get("parameters", ())]
    accepted = {each["name"]: each.get("schema", each) for each in parameters if each["in"] == "query"}
    for name, value in route.query.items():
        if name not in accepted or value not in accepted[name].get("enum", [value]):
            found.append(f"{name}={value} is not accepted")
    if route.payload.model_fields:
        answer, ours = answer_of(operation, published), route.payload.model_json_schema()
        found += differences(ours, ours, answer.get("items", answer), published, route.payload.__name__, says_required)
    return found
