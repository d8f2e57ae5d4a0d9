import json

import pytest

from bot.tools.tool import MOST_CHARACTERS
from jobs.sync.tracking import add_repo, restrict_repo
from profiles.errors import BylinesError
from storage.readmes.tables import Readme
from tests.support.damage import lost
from tests.support.histories import BORIS, numbered
from tests.support.teams import SHOP_URL, shop

CORA = "Cora Stand <cora@fictional-works.com>"


def described(bylines, name="app"):
    [repo] = bylines.tool("get_repository", repo=name)["repos"]
    return repo


def test_a_repository_has_its_opening_figures_areas_and_releases(bylines):
    history = shop(bylines)
    history.git("tag", "v1.0.0", "main")
    files = {"README.md": "# Shop\n\nSells [things](https://a.example) online.\n", "shop/web/router.py": None}
    tip = history.commit("docs: say what it is", files, by=BORIS, on="2026-05-04")
    history.git("tag", "v1.1.0", "main")
    bylines.sync()
    repo = described(bylines, "shop")
    assert (repo["name"], repo["url"], repo["branch"], repo["tracked_folders"]) == ("acme/shop", SHOP_URL, "main", [])
    assert (repo["about"], repo["readme"]) == ("Sells things online.", "README.md")
    assert (repo["commits"], repo["bot_commits"], repo["contributor_count"]) == (9, 1, 3)
    assert (repo["first_commit"], repo["last_commit"]) == ("2026-01-10", "2026-05-04")
    assert repo["languages"][0]["name"] == "Python"
    assert repo["areas"][0] == {"path": "shop/basket", "commits": 2, "files": 1}
    assert "shop/web" not in [area["path"] for area in repo["areas"]]
    assert repo["releases"][0] == {"tag": "v1.1.0", "date": "2026-05-04", "url": f"{SHOP_URL}/commit/{tip}"}
    assert (repo["release_count"], repo["last_sync_failed"]) == (2, False)


def test_the_opening_follows_the_tip_and_is_read_after_an_upgrade_without_a_new_commit(bylines):
    history = bylines.history()
    history.commit("Begin", {"README.rst": "App\n===\n\nIt counts sheep.\n".encode("utf-16")})
    bylines.add(history)
    with bylines.installation.db.write() as session:
        session.delete_where(Readme)
    assert described(bylines)["about"] is None
    bylines.sync()
    assert described(bylines)["about"] == "It counts sheep."

    large = "Zählt Ziegen.\n\n" + "Größe\n" * 300_000
    history.commit("Move it", {"README.rst": None, "README.md": ("120000", "app/intro.md"), "app/intro.md": large})
    bylines.sync()
    assert described(bylines)["about"] == "Zählt Ziegen."
    history.commit("Drop it", {"README.md": None})
    bylines.sync()
    assert described(bylines)["about"] is None


def test_a_readme_that_git_could_not_read_is_tried_again(bylines):
    history = bylines.history()
    history.commit("Begin", {"README": "It counts sheep.\n", "a.py": numbered(3)})
    with lost(history, "main:README"):
        bylines.add(history)
        assert described(bylines)["about"] is None
    bylines.sync()
    assert described(bylines)["about"] == "It counts sheep."


def test_with_folders_only_a_readme_inside_them_is_read(bylines):
    history = bylines.history()
    files = {"README.md": "All of our secret plans.", "api/README.md": "It serves meters.", "web/a.py": numbered(3)}
    history.commit("Begin", files | {"web/README.md": ("120000", "../README.md")})
    bylines.add(history)
    assert described(bylines)["about"] == "All of our secret plans."
    add_repo(bylines.installation, str(history.path), "acme/app", folders=["web"])
    assert "secret" not in json.dumps(bylines.tool("get_repository"))
    bylines.sync()
    assert (described(bylines)["about"], described(bylines)["tracked_folders"]) == (None, ["web"])
    bylines.add(history, folders=["web", "api"])
    assert described(bylines)["about"] == "It serves meters."


def test_somebody_who_opts_out_later_is_in_no_field(bylines):
    history = bylines.history()
    readme = f"{'It counts sheep and goats ' * 30}and then some, **Cora** Stand says.\n"
    history.commit("Begin", {"README.md": readme, "sandbox/cora_stand/a.py": numbered(3)}, by=CORA)
    history.commit("Go on", {"flock/count.py": numbered(3, "sheep")})
    bylines.add(history)
    assert described(bylines)["about"].endswith("Cora…")
    bylines.call("people", "hide", "cora@fictional-works.com")
    repo = described(bylines)
    assert "cora" not in json.dumps(repo).lower()
    assert ([area["path"] for area in repo["areas"]], repo["contributor_count"]) == (["flock"], 2)


def test_the_list_is_paged_and_leaves_out_what_is_restricted(bylines, monkeypatch):
    monkeypatch.setattr("bot.tools.work.repositories._MOST_ON_A_PAGE", 2)
    for name in ("web", "api", "falcon", "docs"):
        history = bylines.history(name)
        history.commit(f"Begin {name}", {"README.md": f"The {name} of ours. " * 200})
        bylines.add(history, f"acme/{name}")
    restrict_repo(
        bylines.installation, next(repo for repo in bylines.repos() if repo.name == "acme/falcon"), "C0SECRET"
    )
    first = bylines.tool("get_repository")
    second = bylines.tool("get_repository", cursor=first["next_cursor"])
    assert [repo["name"] for repo in first["repos"] + second["repos"]] == ["acme/api", "acme/docs", "acme/web"]
    assert (first["total"], second["next_cursor"]) == (3, None)
    assert len(first["repos"][0]["about"]) <= 300 < len(described(bylines, "api")["about"]) < MOST_CHARACTERS
    with pytest.raises(BylinesError, match="No repository is called “falcon”"):
        described(bylines, "falcon")
    with pytest.raises(BylinesError, match="past the end"):
        bylines.tool("get_repository", repo="api", cursor="2")
