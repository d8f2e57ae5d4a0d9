"""A question about a name is answered about that very folder, file or definition, and its declared owners."""

import pytest

from jobs.authorship.job import update_authorship
from tests.support.histories import BORIS, CARMEN, numbered

OTHER = "impl Api {\n    pub fn new() {}\n}\n"
BUILDER = "impl ServerBuilder {\n    pub fn new() {\n        start();\n    }\n}\n"
FIELD = "export function NameField({\n  name,\n}: {\n  name: string\n}) {\n  return <b>{name}</b>\n}\n"


@pytest.fixture
def app(bylines):
    history = bylines.history()
    scripts = {"tools/run.sh": "upstairs=3\nclean_up() {\n  true\n}\n"}
    history.commit("Start", scripts | {"src/server.rs": OTHER, "src/lib.rs": "pub fn router() {}\n"})
    code = {"src/server.rs": OTHER + BUILDER, "web/NameField.tsx": f"import x from 'x'\n{FIELD}"}
    history.commit("Build servers", code | {"upstairs/main.py": numbered(30), "src/router.rs": "// Routes\n"}, by=BORIS)
    documents = {"README.md": "Hello\n", "web/README.md": numbered(9), "Makefile": "all:\n\ttrue\n"}
    history.commit("Explain", documents | {"app/[id]/page.py": numbered(5), "app/id/page.py": numbered(6)}, by=CARMEN)
    bylines.add(history)
    update_authorship(bylines.installation)
    return bylines


def test_a_definition_is_that_of_the_type_that_was_named_with_all_of_its_lines(app):
    for name, lines in (
        ("ServerBuilder::new", (5, 7)),
        ("ServerBuilder.new", (5, 7)),
        ("(*ServerBuilder).new", (5, 7)),
        ("NameField", (2, 8)),
    ):
        report = app.report(f"who wrote {name}")
        assert (report["first_line"], report["last_line"], report["place_count"]) == (*lines, 1)
        assert (report["people"][0]["name"], report["caveats"]) == ("Boris Okonkwo", [])
    assert "I found no definition of `Client::new`" in app.text("who wrote Client::new")
    assert "I found this place by text" in app.text("who wrote clean_up")


def test_a_name_that_is_also_a_folder_or_a_file_is_that_first(app):
    questions = {
        "who wrote upstairs": "upstairs/",
        "who wrote router": "src/router.rs",
        "who wrote the README in app": "README.md",
        "who wrote the README in web/": "web/README.md",
        "who wrote README.md in web/": "web/README.md",
        "who is the author of the readme in app": "README.md",
        "who wrote the Makefile": "Makefile",
        "who wrote app/[id]": "app/[id]/",
    }
    found = {each: [place["path"] for place in (app.report(each) or {}).get("found", [])] for each in questions}
    assert found == {question: [path] for question, path in questions.items()}
    for question in ("who wrote router()", "who wrote the function router", "who wrote the router macro"):
        assert app.report(question)["places"][0]["path"] == "src/lib.rs"


@pytest.mark.parametrize(
    ("place", "rules"),
    [
        (".gitlab/CODEOWNERS", "[All]\n* @acme/core\n[Data]\n/db/ @acme/data\n"),
        (".bitbucket/CODEOWNERS", "db/ @acme/core:random(1) @acme/data\n"),
        (".gitea/CODEOWNERS", ".* @acme/core\ndb/.* @acme/data\n"),
    ],
)
def test_declared_owners_are_read_from_each_forges_place_in_its_dialect(bylines, place, rules):
    history = bylines.history()
    history.commit("Add the schema", {"db/schema.py": numbered(5), place: rules})
    bylines.add(history)
    update_authorship(bylines.installation)
    assert bylines.report("who owns db/schema.py")["declared_owners"] == ["@acme/core", "@acme/data"]
