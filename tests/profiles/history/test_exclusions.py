import pytest

from profiles.history.exclusions import Rule, exclusions_from


@pytest.mark.parametrize(
    ("path", "rule"),
    [
        ("web/pnpm-lock.yaml", Rule.LOCK),
        ("go.sum", Rule.LOCK),
        ("api/order_pb2.py", Rule.GENERATED),
        ("static/app.min.js", Rule.GENERATED),
        ("x/third_party/y.c", Rule.VENDORED),
        ("shop/vendors.py", None),
        ("sync/lock.py", None),
        ("tools/dist/plan.py", None),
    ],
)
def test_usual_machine_output_is_known_by_its_path(path, rule):
    assert exclusions_from({}, ()).rule_for(path) is rule


@pytest.mark.parametrize(
    ("text", "marked", "unmarked"),
    [
        ("*.api linguist-generated", "sub/deep/.x.api", "x.api"),
        ("/top.py linguist-vendored", "sub/top.py", "sub/deep/top.py"),
        ("out/* linguist-generated", "sub/out/a.py", "sub/out/deep/a.py"),
        ('"a b.py" text linguist-generated', "sub/a b.py", "sub/a"),
        ("*.py linguist-generated\nb.py !linguist-generated\n# b.py linguist-generated", "sub/a.py", "sub/b.py"),
        ("[attr]made -diff linguist-generated\na.py made", "sub/a.py", "sub/amade"),
        ("[ linguist-generated\nout/ linguist-generated\na.py linguist-generated", "sub/a.py", "sub/out/b.py"),
    ],
)
def test_attribute_patterns_mean_what_they_do_in_git(text, marked, unmarked):
    exclusions = exclusions_from({"sub/.gitattributes": text}, ())
    assert (exclusions.rule_for(marked), exclusions.rule_for(unmarked)) == (Rule.ATTRIBUTES, None)
