"""CODEOWNERS is read as each forge reads it."""

import pytest

from profiles.authorship.codeowners.dialects import BITBUCKET, GITEA, GITHUB, GITLAB, dialect_of, place_of
from profiles.authorship.codeowners.rules import MAX_RULES, TooManyRulesError

TEXTS = {
    GITHUB: r"""
# Everything else
*                @acme/core
*.js             @ann ben@acme.example  # Ask @carl
/docs/*          @acme/writers
billing/         @acme/billing
/billing/legacy
/app/[id]/       @acme/pages
/app/\[slug\].ts @acme/slugs
/my\ notes       @dora
!main.py         @nobody
main.py          not-an-owner
""",
    GITLAB: """
* @all
!*.lock
*.lock @never
[Backend][2] @backend
*.py
!/tests/
api/v1/ @api @@maintainer
/bare @bare
^[Docs]
/docs/ @writers
[BACKEND]
/db/*.py @storage
""",
    BITBUCKET: "* ann@acme.example\n*.js @acme/web:least_busy(2) @teams/ui:all # Front\n/app/[id].ts @ben\n",
    GITEA: r"""
.*\\.go @gopher  # Ask @carl
engine/.* @acme/engine dora
!(engine|web)/.* @rest
web/my\ notes\#1 @notes
(unclosed @nobody
""",
}


@pytest.mark.parametrize(
    ("dialect", "path", "owners"),
    [
        (GITHUB, "main.py", "@acme/core"),
        (GITHUB, "web/app.js", "@ann ben@acme.example"),
        (GITHUB, "docs/a.md", "@acme/writers"),
        (GITHUB, "docs/deep/a.md", "@acme/core"),
        (GITHUB, "src/billing/tax/rates.js", "@acme/billing"),
        (GITHUB, "billing/legacy/old.py", ""),
        (GITHUB, "app/[id]/page.ts", "@acme/pages"),
        (GITHUB, "app/i/page.ts", "@acme/core"),
        (GITHUB, "app/[slug].ts", "@acme/slugs"),
        (GITHUB, "my notes/a.md", "@dora"),
        (GITLAB, "a.py", "@all @backend"),
        (GITLAB, "poetry.lock", ""),
        (GITLAB, "tests/deep/a.py", "@all"),
        (GITLAB, "src/api/v1/a.py", "@all @api @@maintainer"),
        (GITLAB, "bare/a.txt", "@all"),
        (GITLAB, "docs/conf.py", "@all @backend @writers"),
        (GITLAB, "db/schema.py", "@all @storage"),
        (BITBUCKET, "a.py", "ann@acme.example"),
        (BITBUCKET, "web/a.js", "@acme/web @teams/ui"),
        (BITBUCKET, "app/[id].ts", "@ben"),
        (GITEA, "engine/mix/a.go", "@gopher @acme/engine @dora"),
        (GITEA, "old/engine/ago", "@rest"),
        (GITEA, "web/my notes#1", "@notes"),
    ],
)
def test_each_forge_has_its_own_rules(dialect, path, owners):
    assert dialect.read(TEXTS[dialect]).owners_of(path) == tuple(owners.split())


@pytest.mark.parametrize(
    ("text", "paths", "host", "dialect"),
    [
        ("[Web]\n*.js @ann", [], GITHUB, GITHUB),
        ("*.js @ann", [], GITLAB, GITLAB),
        ("web @ann", [], GITEA, GITEA),
        ("[Web]\n*.js @ann", [], None, GITLAB),
        ("*.js @ann", [".gitlab-ci.yml"], None, GITLAB),
        ("web/.* @ann", [], None, GITEA),
        ("README.* @ann", [], None, GITHUB),
        ("* @ann\n.* @ben", [], None, GITHUB),
    ],
)
def test_a_file_at_the_top_is_in_the_dialect_of_its_host_or_else_of_its_looks(text, paths, host, dialect):
    assert dialect_of("CODEOWNERS", text, paths, host) is dialect


def test_the_hosts_own_place_comes_first():
    paths = [".github/CODEOWNERS", ".gitlab/CODEOWNERS"]
    assert [place_of(paths, host) for host in (GITLAB, GITHUB, BITBUCKET)] == [
        paths[1],
        *paths[:1] * 2,
    ]


def test_a_file_with_too_many_rules_is_refused_rather_than_read_in_part():
    text = "".join(f"/part{number}/ @acme/team{number}\n" for number in range(MAX_RULES))
    assert GITHUB.read(f"# Owners\n{text}").owners_of("part7/main.py") == ("@acme/team7",)
    with pytest.raises(TooManyRulesError, match="more than 30,000 rules"):
        GITHUB.read(f"{text}* @ann")


@pytest.mark.parametrize(
    ("dialect", "text", "excess"),
    [
        (GITLAB, "".join(f"[S{number}]\n* @ann\n" for number in range(501)), "more than 500 sections"),
        (GITEA, "a @ann\n" * 1_001, "more than 1,000 rules"),
        (GITEA, ".{999}.{999}.{999} @ann", "too large"),
        (GITEA, "[a-z]{999} @ann\n" * 60, "too large"),
    ],
    ids=["sections", "expressions", "one large expression", "many large expressions"],
)
def test_a_dialects_own_limit_is_a_clear_refusal(dialect, text, excess):
    with pytest.raises(TooManyRulesError, match=excess):
        dialect.read(text)
