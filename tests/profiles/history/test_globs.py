import random

import pytest

from profiles.history.globs import PathRules, anchored, escaped
from tests.support.histories import run_git


def fits(pattern, path):
    return PathRules([(pattern, True)]).value_for(path) is True


@pytest.mark.parametrize(
    ("pattern", "path", "other"),
    [
        ("*.py", ".a.py", "src/a.py"),
        ("a*b*b", "abxb", "ab"),
        ("a?c", "abc", "a/c"),
        ("src/**", "src/a/b", "src"),
        ("src/**/**/b", "src/b", "src/ab"),
        ("[!a-c][[:digit:]]", "d1", "b1"),
        ("[]-]", "]", "a"),
        ("[z-ab]", "b", "z"),
        (r"\*[", "*[", "a["),
        (escaped("[id]/(a)*"), "[id]/(a)*", "i/(a)"),
    ],
)
def test_a_pattern_matches_only_what_it_should(pattern, path, other):
    assert (fits(pattern, path), fits(pattern, other)) == (True, False)


def test_the_last_rule_that_matches_is_the_one_that_git_takes(tmp_path):
    chance = random.Random(1)
    names = ["a", "b", "ab", "a.b", ".a", "bab"]
    wild = ["*", "**", "a*", "*b", "*a*", "?", "a?b", "[ab]", "[!a]*"]
    paths = sorted({"/".join(chance.choices(names, k=chance.randint(1, 4))) for _ in range(200)})
    run_git("init", "--quiet", tmp_path)
    for _ in range(20):
        patterns = ["/".join(chance.choices(names + wild, k=chance.randint(1, 4))) for _ in range(8)]
        (tmp_path / ".gitattributes").write_text("".join(f"{each} rule={n}\n" for n, each in enumerate(patterns)))
        by_git = run_git("-C", tmp_path, "check-attr", "rule", "--", *paths).splitlines()
        rules = PathRules((anchored(each), str(n)) for n, each in enumerate(patterns))
        assert [f"{path}: rule: {rules.value_for(path) or 'unspecified'}" for path in paths] == by_git, patterns
