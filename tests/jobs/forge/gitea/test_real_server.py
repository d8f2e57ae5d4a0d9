"""Bylines' own commands against a real Gitea. Set GITEA_COMMAND to the program."""

import base64
import json
import os
import time

import httpx
import pytest

from jobs.forge.gitea import payloads
from tests.support.gitea_server import ADMIN, PASSWORD, running_gitea
from tests.support.schemas import route_differences, routes_in

PEOPLE = {"ada-l": "Ada Lindgren", "cvilla": "Carmen Villalobos", "quietheron": "Boris Okonkwo"}
STYLES = ("merge", "squash", "rebase")


@pytest.fixture
def gitea():
    if not os.environ.get("GITEA_COMMAND"):
        pytest.skip("needs GITEA_COMMAND")
    with running_gitea(os.environ["GITEA_COMMAND"]) as server:
        yield server


def found_organisation(gitea):
    """Makes acme with three members, and returns a token that may only read."""
    gitea.call("POST", "orgs", username="acme")
    [owners] = gitea.call("GET", "orgs/acme/teams")
    for login, name in PEOPLE.items():
        account = {"username": login, "full_name": name, "email": f"{login}@fictional-works.com"}
        gitea.call("POST", "admin/users", password=PASSWORD, must_change_password=False, **account)
        gitea.call("PUT", f"teams/{owners['id']}/members/{login}")
    for name in ("app", "tools"):
        gitea.call("POST", "orgs/acme/repos", name=name, auto_init=True, readme="Default", default_branch="main")
    gitea.call("POST", "orgs/acme/repos", name="vault", private=True, auto_init=True, gitignores="Go")
    gitea.call("POST", "orgs/acme/repos", name="empty")
    scopes = ["read:repository", "read:organization", "read:user"]
    return gitea.call("POST", f"users/{ADMIN}/tokens", name="bylines", scopes=scopes)["sha1"]


def propose(gitea, topic, subjects, **options):
    """Opens a pull request of Ada's with a commit for each subject, and returns its address in the API."""
    for number, subject in enumerate(subjects):
        branch = {"branch": topic} if number else {"branch": "main", "new_branch": topic}
        content = base64.b64encode(f"{topic}_{number} = {number}\n".encode()).decode()
        path = f"repos/acme/app/contents/{topic}/part{number}.py"
        gitea.call("POST", path, by="ada-l", message=subject, content=content, **branch)
    pull = gitea.call("POST", "repos/acme/app/pulls", by="ada-l", head=topic, base="main", **options)
    return f"repos/acme/app/pulls/{pull['number']}"


def merge(gitea, pull, style):
    """Gitea refuses until it has checked in the background that the branch can be merged."""
    deadline = time.monotonic() + 60
    while not (answer := gitea.send("POST", f"{pull}/merge", Do=style, delete_branch_after_merge=True)).is_success:
        assert answer.status_code == 405 and time.monotonic() < deadline, answer.text
        time.sleep(0.2)


def tool(bylines, name, **arguments):
    return json.loads(bylines.call("tool", name, json.dumps(arguments)))


def listed(bylines):
    """The line that `repo list` has for each repository, by name."""
    return {line.split()[0]: line for line in bylines.call("repo", "list").splitlines() if line.startswith("acme/")}


def test_an_organisation_is_followed_through_merges_a_rename_and_a_change_of_visibility(bylines, gitea):
    schema = httpx.get(f"{gitea.url}/swagger.v1.json", trust_env=False).json()
    assert [each for route in routes_in(payloads) for each in route_differences(route, schema, "", False)] == []

    token = found_organisation(gitea)
    bug = gitea.call("POST", "repos/acme/app/labels", name="bug", color="ee0701")
    pulls = {}
    for style in STYLES:
        subjects = [f"Begin the {style} work", f"Finish the {style} work"]
        about = {"title": f"Invoices by {style}", "body": f"Auditors asked for a {style}.", "labels": [bug["id"]]}
        pulls[style] = propose(gitea, style, subjects, **about)
        gitea.call("POST", f"{pulls[style]}/requested_reviewers", by="ada-l", reviewers=["cvilla", "quietheron"])
        gitea.call("POST", f"{pulls[style]}/reviews", by="cvilla", event="APPROVED", body="Fine.")
    waiting = propose(gitea, "refunds", ["Sketch refunds"], title="WIP: Refunds")
    gitea.call("POST", f"{waiting}/requested_reviewers", by="ada-l", reviewers=["cvilla", "quietheron"])
    gitea.call("POST", f"{waiting}/reviews", by="cvilla", event="COMMENT", body="Go on.")
    # The rebase comes last, when the branch has moved on, so that its commits get new hashes.
    for style in STYLES:
        merge(gitea, pulls[style], style)

    bylines.configure(GITEA_URL=gitea.url, GITEA_TOKEN=token)
    bylines.call("repo", "add", f"{gitea.url}/acme/*")
    repos = listed(bylines)
    assert list(repos) == ["acme/app", "acme/empty", "acme/tools", "acme/vault"]
    assert [name for name, line in repos.items() if "held" in line] == ["acme/vault"]
    assert not any("pull requests:" in line or "failed" in line for line in repos.values())
    assert repos["acme/vault"].split()[1:3] == ["main", "1"]
    assert "acme/vault" not in bylines.call("tool", "get_repository")

    changes = tool(bylines, "find_changes", people=["ada-l"], text="auditors")["changes"]
    assert sorted(change["pull"] for change in changes) == [1, 1, 2, 3, 3]
    for number, style in enumerate(STYLES, 1):
        change = tool(bylines, "get_change", ref=f"{gitea.url}/acme/app/pulls/{number}")
        assert change["reviewers"] == ["Carmen Villalobos"]
        assert f"Auditors asked for a {style}." in json.dumps(change)
        assert httpx.get(change["url"], trust_env=False).status_code == 200
    assert tool(bylines, "get_profile", person="cvilla")["reviews"] == 3
    with bylines.installation.db.read() as session:
        assert session.run_sql("SELECT kind FROM pulls").scalars().all() == ["fix"] * 3
    [pull] = tool(bylines, "find_open_pulls")["pulls"]
    assert (pull["title"], pull["author"], pull["draft"]) == ("WIP: Refunds", "Ada Lindgren", True)
    assert pull["reviewers"] == ["Boris Okonkwo"]
    assert httpx.get(pull["url"], trust_env=False).status_code == 200

    gitea.call("PATCH", "repos/acme/app", name="billing")
    gitea.call("PATCH", "repos/acme/tools", private=True)
    bylines.call("sync")
    repos = listed(bylines)
    assert list(repos) == ["acme/billing", "acme/empty", "acme/tools", "acme/vault"]
    assert [name for name, line in repos.items() if "held" in line] == ["acme/tools", "acme/vault"]
    assert tool(bylines, "get_change", ref="#2")["url"].startswith(f"{gitea.url}/acme/billing/commit/")
    assert tool(bylines, "get_profile", person="cvilla")["reviews"] == 3
    bylines.call("repo", "release", f"{gitea.url}/acme/*")
    assert not any("held" in line for line in listed(bylines).values())

    gitea.call("DELETE", f"users/{ADMIN}/tokens/bylines")
    assert "Set a new GITEA_TOKEN" in bylines.run("sync", "acme/billing").stderr
    files = [file for file in bylines.folder.rglob("*") if file.is_file()]
    assert [file for file in files if token.encode() in file.read_bytes()] == []
