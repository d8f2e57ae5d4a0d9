from dataclasses import replace
from datetime import date, timedelta

import pytest

from profiles.history.commits import Flag
from profiles.narrative.roles import Standing, role_sentence, role_words
from profiles.people.roles import (
    Beginning,
    OpeningCommit,
    RoleFacts,
    beginning_of,
    founding_commit,
    roles_of,
)
from profiles.prose import plain

TODAY = date(2026, 9, 15)


def ago(days):
    return TODAY - timedelta(days)


VISITOR = RoleFacts(
    commits=2, of_commits=1_000, active_months=2, recent_commits=1, of_recent_commits=100, recent_active_months=1,
    recent_reviews=0, first=ago(700), last=ago(30), repo_began=ago(2_000), beginning=Beginning.START,
    made_first_commit=False, resembles_earlier_contributor=False,
)  # fmt: skip
FIRST = OpeningCommit("a" * 40, 1, ago(2_000), "Initial commit", files=8, lines=400, has_code=True, flag=None)


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({}, "is an occasional contributor to app"),
        ({"last": ago(400)}, "was an occasional contributor to app"),
        ({"last": ago(400), "recent_reviews": 3}, "is an occasional contributor to app"),
        ({"commits": 30, "active_months": 12}, "is a regular contributor to app"),
        ({"commits": 12, "active_months": 12, "first": ago(1_900)}, "is an occasional contributor to app"),
        ({"commits": 100}, "is one of the main authors of app"),
        ({"commits": 400, "of_commits": 10_000}, "is one of the main authors of app"),
        ({"commits": 2, "of_commits": 4}, "is an occasional contributor to app"),
        ({"recent_commits": 20, "recent_active_months": 4}, "maintains app"),
        ({"recent_commits": 90, "recent_active_months": 2}, "is an occasional contributor to app"),
        ({"recent_commits": 90, "recent_active_months": 5, "last": ago(200)}, "is an occasional contributor to app"),
        ({"recent_commits": 12, "recent_active_months": 8}, "is an occasional contributor to app"),
        ({"recent_commits": 12, "recent_active_months": 8, "commits": 200},
         "maintains app and is one of its main authors"),
        ({"made_first_commit": True}, "started app"),
        ({"made_first_commit": True, "beginning": Beginning.IMPORT}, "is an occasional contributor to app"),
        ({"first": ago(120)}, "is new to app"),
        ({"first": ago(120), "recent_commits": 50, "recent_active_months": 5}, "is new to app"),
        ({"first": ago(120), "resembles_earlier_contributor": True}, "is an occasional contributor to app"),
        ({"first": ago(120), "repo_began": ago(130)}, "is an occasional contributor to app"),
        ({"first": ago(120), "repo_began": ago(300)}, "is new to app"),
        ({"first": ago(120), "repo_began": ago(300), "beginning": Beginning.UNKNOWN},
         "is an occasional contributor to app"),
        ({"commits": 0, "first": None, "last": None, "recent_reviews": 4}, "is a reviewer in app"),
    ],
)  # fmt: skip
def test_a_role_follows_from_the_facts(facts, words):
    assert plain(role_words(standing(**facts))).partition(", with")[0] == words


def standing(repo="app", **facts):
    facts = replace(VISITOR, **facts)
    if facts.commits:
        facts = replace(facts, authored_in=(f"{facts.first:%Y-%m}", f"{facts.last:%Y-%m}"))
    return Standing(repo, roles_of(facts, TODAY), facts, "a" * 40, None)


@pytest.mark.parametrize(
    ("facts", "extent"),
    [
        ({}, "2 commits since October 2024"),
        ({"last": ago(400)}, "2 commits from October 2024 to August 2025"),
        ({"commits": 1, "first": ago(30)}, "1 commit in August 2026"),
        ({"commits": 969}, "96% of its commits"),
    ],
)
def test_a_role_comes_with_how_much_and_when(facts, extent):
    assert plain(role_words(standing(**facts))).partition(", with ")[2] == extent


def test_the_repository_that_somebody_leads_comes_before_one_where_they_were_only_busier():
    standings = [standing("web"), standing("app", made_first_commit=True)]
    assert plain(role_sentence("Ann Lee", standings, ["web", "app"])) == (
        "Ann Lee started app, with 2 commits since October 2024, and has also worked in web."
    )


@pytest.mark.parametrize(
    ("commit", "beginning"),
    [
        ({}, "start"),
        ({"subject": "Initial import"}, "start"),
        ({"subject": "Initial import", "lines": 2_000}, "import"),
        ({"subject": "Extracted the parser from the monolith"}, "import"),
        ({"subject": "Snapshot of SVN r4120"}, "import"),
        ({"lines": 30_000}, "import"),
        ({"files": 400}, "import"),
        ({"flag": Flag.TOO_MANY_FILES, "lines": 0}, "import"),
        ({"flag": Flag.SHALLOW_BOUNDARY, "lines": 0}, "unknown"),
        ({"flag": Flag.MISSING_OBJECTS, "lines": 0}, "unknown"),
    ],
)
def test_only_a_small_first_commit_that_is_known_in_full_starts_a_repository(commit, beginning):
    assert beginning_of(replace(FIRST, **commit)) == beginning


def test_a_readme_before_the_first_code_begins_nothing_but_a_cut_in_history_does():
    readme = replace(FIRST, person=2, files=2, lines=20, has_code=False)
    boundary = replace(readme, flag=Flag.SHALLOW_BOUNDARY)
    assert founding_commit([readme, FIRST]) == FIRST
    assert founding_commit([readme, replace(readme, person=3)]) == readme
    assert founding_commit([boundary, FIRST]) == boundary
