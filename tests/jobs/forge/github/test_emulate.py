"""Against a GitHub stand-in that others wrote. Set EMULATE_COMMAND to the command of npm's emulate@0.12.2."""

import base64
import json
import os
import socket
import subprocess
import time
from urllib.request import Request, urlopen

import pytest

from jobs.forge.job import open_forge
from tests.support.github_fixtures import add_source, check, github_site, refresh
from tests.support.histories import BORIS

EMULATE_COMMAND = os.environ.get("EMULATE_COMMAND")
pytestmark = pytest.mark.skipif(not EMULATE_COMMAND, reason="needs EMULATE_COMMAND")
SEED = {
    "tokens": {f"token-{login}": {"login": login, "scopes": ["repo", "user"]} for login in ("ada-l", "quietheron")},
    "github": {
        "users": [
            {"login": "ada-l", "name": "Ada Lindgren", "email": "ada@fictional-works.com"},
            {"login": "quietheron", "name": "Boris Okonkwo", "email": "boris@fictional-works.com"},
        ],
        "repos": [
            {"owner": "ada-l", "name": "app", "auto_init": True},
            {"owner": "ada-l", "name": "notes", "private": True, "auto_init": True},
        ],
    },
}


@pytest.fixture
def emulate(bylines):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    (bylines.folder / "seed.json").write_text(json.dumps(SEED))
    options = ["-s", "github", "--host", "127.0.0.1", "-p", str(port), "--base-url", url, "--seed", "seed.json"]
    bylines.configure(GITHUB_API_URL=url, GITHUB_TOKEN="token-ada-l")
    with subprocess.Popen([EMULATE_COMMAND, "start", *options], stdout=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 60
            while problem := check(bylines):
                assert time.monotonic() < deadline, problem
                time.sleep(0.1)
            yield url
        finally:
            server.terminate()


def test_listings_pull_requests_labels_reviews_and_accounts_are_read(bylines, emulate):
    def call(method, path, by="ada-l", **body):
        headers = {"Authorization": f"Bearer token-{by}", "Content-Type": "application/json"}
        data = json.dumps(body).encode() if body else None
        with urlopen(Request(f"{emulate}/repos/ada-l/app/{path}", data, headers, method=method), timeout=30) as answer:
            return json.load(answer)

    count = 103  # More than a page.
    for number in range(1, count + 1):
        tip = call("GET", "git/ref/heads/main")["object"]["sha"]
        call("POST", "git/refs", ref=f"refs/heads/topic{number}", sha=tip)
        content = base64.b64encode(b"x = 1\n").decode()
        call("PUT", f"contents/part{number}.py", message=f"Add part {number}", content=content, branch=f"topic{number}")
        call("POST", "pulls", title=f"Change {number}", head=f"topic{number}", base="main")
        call("POST", f"issues/{number}/labels", labels=["bug"])
        call("POST", f"pulls/{number}/reviews", by="quietheron", event="APPROVE", body="Fine")
        call("PUT", f"pulls/{number}/merge", merge_method=("merge", "squash", "rebase")[number % 3])

    # It serves no git, so a folder stands in for the clone.
    history = bylines.history()
    history.commit("Start", by=BORIS)
    history.git("remote", "add", "origin", f"{emulate}/ada-l/app.git")
    bylines.add(history, name=None)
    assert [repo.name for repo in add_source(bylines.installation, "ada-l/*")] == ["ada-l/app", "ada-l/notes"]
    assert refresh(bylines) == []
    boris = bylines.report("profile quietheron")
    assert (boris["name"], boris["commits"], boris["reviews"]) == ("Boris Okonkwo", 1, count)
    with bylines.installation.db.read() as session:
        assert dict(session.run_sql("SELECT kind, count(*) FROM pulls GROUP BY kind").all()) == {"fix": count}
    with open_forge(bylines.installation, github_site(bylines)) as forge:
        assert "Add part 1" in [commit.subject for commit in forge.commits("ada-l/app", 1)]
        assert forge.authors("ada-l/app", tip, "ada@fictional-works.com")["ada@fictional-works.com"].login == "ada-l"
