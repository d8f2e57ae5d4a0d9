import json
from datetime import date

import pytest

from bot.tools.registry import TOOLS
from bot.tools.tool import MOST_CHARACTERS
from jobs.llm.backlog import take_from_backlog
from jobs.people import decide, person_identities
from jobs.sync.tracking import restrict_repo
from profiles.errors import BylinesError
from profiles.people.decisions import Action
from storage.slack.members import save_member
from storage.slack.tables import SlackAccount
from tests.support.histories import ADA, BORIS, CARMEN, DEPENDABOT, numbered, run_git
from tests.support.teams import ADA_EMAIL, SHOP_URL, shop


def roles(bylines, person, **arguments):
    result = bylines.tool("get_profile", person=person, **arguments)
    return {each["repo"]: each["roles"] for each in result["role_by_repo"]}


def team_history(bylines):
    """Ada starts it and leaves in 2024. Boris commits every month of 2026, and Carmen joins in July."""
    history = bylines.history()
    made = [(ADA, f"2024-01-{day:02}") for day in range(1, 13)]
    made += [(by, f"2026-{month:02}-05") for month in range(1, 9) for by in (BORIS, *[DEPENDABOT] * 5)]
    made.append((CARMEN, "2026-07-20"))
    history.commit_all([(f"Add step {n}", None, by, on, None, None) for n, (by, on) in enumerate(made)])
    return history


def test_it_has_the_manuals_fields_and_cites_its_main_work(bylines):
    history = shop(bylines)
    result, report = bylines.tool("get_profile", person="me", me=ADA_EMAIL), bylines.report("who is Ada")

    assert set(report) - set(result) == {"quality", "ai_usage", "lines_by_language", "in_flight"}
    same = set(report) & set(result) - {"projects", "network"}
    assert {name: result[name] for name in same} == {name: report[name] for name in same}
    cited = {change["title"].capitalize(): change for work in result["main_work"] for change in work["changes"]}
    basket, sha = cited["Add a shopping basket"], history.git("rev-list", "--max-parents=0", "main")
    assert (basket["sha"], basket["repo"], basket["url"]) == (sha, "acme/shop", f"{SHOP_URL}/commit/{sha}")
    assert ADA_EMAIL not in json.dumps(result) and "Claude" not in json.dumps(result)

    narrowed = bylines.tool("get_profile", person="Ada", since="2026-03-01", exclude={"kinds": ["docs"]})
    assert (narrowed["commits"], [month["month"] for month in narrowed["months"]]) == (2, ["2026-03", "2026-04"])
    assert narrowed["role_by_repo"] == result["role_by_repo"]


def test_roles_come_with_the_facts_that_git_has_and_leave_out_bots(bylines):
    history = team_history(bylines)
    bylines.add(history)

    ada = bylines.tool("get_profile", person="Ada", since="2026-01-01")
    assert (
        ada["role"] == "Ada Lindgren started acme/app and was one of its main authors, with 12 commits in January 2024."
    )
    [facts] = ada["role_by_repo"]
    assert [facts[name] for name in ("commits", "of_commits", "percent", "first", "last")] == [
        12, 21, 57.14, "2024-01-01", "2024-01-12"
    ]  # fmt: skip
    assert facts["beginning"]["sha"] == history.git("rev-list", "--max-parents=0", "main")
    assert (ada["commits"], ada["quiet"], ada["last_active"]) == (0, True, "2024-01-12")
    assert roles(bylines, "Boris") == {"acme/app": ["maintainer"]}
    assert (
        bylines.tool("get_profile", person="Carmen")["role"]
        == "Carmen Villalobos is new to acme/app, with 1 commit in July 2026."
    )
    assert roles(bylines, "Carmen", today=date(2026, 7, 10)) == {}


def test_a_shallow_clone_an_import_and_a_tracked_folder_start_nothing(bylines, tmp_path):
    history = team_history(bylines)
    run_git("clone", "--quiet", "--bare", "--depth=7", history.url, tmp_path / "shallow.git")
    bylines.add(tmp_path / "shallow.git", "acme/shallow")
    imported = bylines.history("imported")
    imported.commit("First commit", {f"old/part{n}.py": numbered(60) for n in range(120)}, by=BORIS)
    bylines.add(imported, "acme/imported")
    folder = bylines.history("folder")
    folder.commit("Add the till", {"till/till.py": numbered(9)}, by=BORIS)
    bylines.add(folder, "acme/folder", folders=["till"])

    found = bylines.tool("get_profile", person="Boris")["role_by_repo"]
    assert {each["repo"]: (each["beginning"]["kind"], each["beginning"]["by_this_person"]) for each in found} == {
        "acme/shallow": ("unknown", True),
        "acme/imported": ("import", True),
        "acme/folder": ("unknown", True),
    }
    assert all(each["roles"] == ["occasional"] for each in found)


def test_colleagues_are_marked_and_nothing_hidden_or_restricted_is_given(bylines):
    shop(bylines)
    secret = bylines.history("secret")
    secret.commit("Add the falcon", by=ADA)
    bylines.add(secret, "acme/secret")
    restrict_repo(bylines.installation, next(repo for repo in bylines.repos() if "secret" in repo.name), "C0VAULT")
    with bylines.installation.db.write() as session:
        save_member(session, SlackAccount(id="U0BORIS", email="boris@fictional-works.com", handle="boris", gone=True))

    result = bylines.tool("get_profile", person="Ada", today=date(2027, 1, 1))
    assert [(each["name"], each["quiet"], each["left"]) for each in result["network"]["collaborators"]] == [
        ("Boris Okonkwo", True, True)
    ]
    assert "secret" not in json.dumps(result) and "falcon" not in json.dumps(result)

    [boris] = bylines.ask("who is Boris").question.people
    decide(bylines.installation, Action.HIDE, person_identities(bylines.installation, boris), "terminal")
    assert "Boris" not in json.dumps(bylines.tool("get_profile", person="Ada"))
    with pytest.raises(BylinesError, match="Nobody is called"):
        bylines.tool("get_profile", person="Boris Okonkwo")


def test_a_long_career_is_cut_to_size_and_says_so(bylines):
    history = bylines.history()
    history.git("config", "remote.origin.url", "https://github.com/fictional-works/regional-billing.git")
    topics = ("billing", "tariffs", "meters", "exports", "webhooks", "invoices", "sessions", "reports")
    why = "Because the nightly job was far too slow for the largest customers, and timed out before the morning."
    history.commit_all([
        (f"feat({topic}): add {topic} step {month}\n\n{why}",
         {f"{topic}/step{month}.py": numbered(20)}, ADA, f"{2023 + month // 12}-{month % 12 + 1:02}-1{day}", None, None)
        for month in range(30) for day, topic in enumerate(topics)
    ])  # fmt: skip
    bylines.add(history, "fictional-works/regional-billing")

    result = bylines.tool("get_profile", person="Ada")
    assert len(json.dumps(result, ensure_ascii=False, separators=(",", ":"))) < MOST_CHARACTERS
    assert (result["commits"], result["months"][-1]["month"]) == (240, "2025-06")
    assert len(result["months"]) <= 12 and f"`months` has {len(result['months'])} of 30." in " ".join(result["cut"])


def test_it_asks_no_model_for_a_summary(bylines):
    shop(bylines)
    bylines.configure(BYLINES_LLM_URL="http://127.0.0.1:9/v1", BYLINES_LLM_MODEL="small")
    bylines.tool("get_profile", person="Ada")
    assert take_from_backlog(bylines.installation.settings) is None
    bylines.ask("who is Ada")
    assert take_from_backlog(bylines.installation.settings) is not None


@pytest.mark.parametrize(
    ("arguments", "named"),
    [({"people": ["Boris"]}, "people"), ({"bots": True}, "bots"), ({"exclude": {"teams": ["web"]}}, "exclude.teams")],
)
def test_an_argument_about_other_people_is_refused(arguments, named):
    with pytest.raises(BylinesError, match=f"cannot take {named}"):
        TOOLS["get_profile"].parse({"person": "Ada", **arguments})
