"""Which forge an address belongs to, and the links that follow from it."""

from base64 import b64encode

import pytest

from bot.doctor.forges import check_forges, check_links
from jobs.forge.credentials import git_credentials
from jobs.forge.sites import owner_in, page_of
from jobs.secrets import redact
from jobs.settings import Settings, load_settings
from profiles.errors import BylinesError
from profiles.sources import file_url
from storage.authorship.files import read_trees

SITES = {
    "GITHUB_API_URL": "https://gitlab-successor.example/api/v3",
    "GITLAB_URL": "https://corp.example/code",
    "GITLAB_TOKEN": "fictional-gitlab-token",
    "GITEA_URL": "http://Tea.corp.example:3000/",
}


@pytest.mark.parametrize(
    ("source", "link"),
    [
        ("https://gitlab-successor.example/a/b.git", "https://gitlab-successor.example/a/b/blob/f00/x.py#L7"),
        ("https://corp.example/code/a/sub/b.git", "https://corp.example/code/a/sub/b/-/blob/f00/x.py#L7"),
        ("git@corp.example:a/sub/b.git", "https://corp.example/code/a/sub/b/-/blob/f00/x.py#L7"),
        ("ssh://git@tea.corp.example:2222/a/b.git", "http://tea.corp.example:3000/a/b/src/commit/f00/x.py#L7"),
        ("git@github-mirror.example:a/b.git", "https://github-mirror.example/a/b/src/commit/f00/x.py#L7"),
        ("git@github.com-work:a/b.git", "https://github.com/a/b/blob/f00/x.py#L7"),
        ("https://bitbucket.org/a/b", "https://bitbucket.org/a/b/src/f00/x.py#lines-7"),
        ("https://corp.example/other/a/b.git", None),
        ("https://git.elsewhere.example/a/b.git", None),
        ("file:///gitlab/a/b.git", None),
    ],
)
def test_links_follow_the_kind_of_forge_whatever_its_host_is_called(source, link):
    page = page_of(Settings(**SITES, forge_hosts="GitHub-mirror.example=forgejo"), source)
    assert (page and file_url(page, "f00", "x.py", 7)) == link


@pytest.mark.parametrize(
    ("url", "lent"),
    [
        ("https://corp.example/code/a/b.git", True),
        ("https://corp.example/codex/a/b.git", False),
        ("https://corp.example/code/../wiki/b.git", False),
        ("http://corp.example/code/a/b.git", False),
        ("http://tea.corp.example:3000/a/b.git", False),
    ],
)
def test_a_token_is_lent_only_under_its_sites_path(url, lent):
    login = b64encode(b"oauth2:fictional-gitlab-token").decode()
    assert (login in str(git_credentials(Settings(**SITES), url))) == lent


@pytest.mark.parametrize(
    ("source", "owner"),
    [
        ("Acme/*", "acme"),
        ("https://gitlab-successor.example/acme/*", "acme"),
        ("https://corp.example/code/Acme/data.eng/*", "https://corp.example/code/acme/data.eng"),
        ("http://tea.corp.example:3000/acme/app/*", None),
        ("https://corp.example/code/*", None),
        ("acme/data/*", None),
    ],
)
def test_an_owner_is_named_with_its_site(source, owner):
    assert owner_in(Settings(**SITES), source) == owner


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("BYLINES_FORGE_HOSTS", "git.corp.example=gogs", "one of github, gitlab, gitea, bitbucket"),
        ("GITLAB_URL", "https://ada:hunter2@corp.example", "no user, password or query"),
        ("GITEA_URL", "tea.corp.example", "starts with https://"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value, said):
    monkeypatch.setenv(name, value)
    with pytest.raises(BylinesError, match=f"{name} is not valid.*{said}"):
        load_settings()


def test_tokens_are_hidden():
    settings = Settings(**SITES, GITEA_TOKEN="0f1c7104a1")
    assert redact("fictional-gitlab-token 0f1c7104a1 glpat-fictional1234", settings) == "[hidden] [hidden] [hidden]"


def test_a_token_without_an_address_goes_nowhere(bylines):
    bylines.configure(GITLAB_TOKEN="fictional-gitlab-token")
    assert git_credentials(bylines.installation.settings, "https://gitlab.com/acme/app.git") == {}
    assert "GITLAB_TOKEN is not used until GITLAB_URL" in str(list(check_forges(bylines.installation)))


def test_codeowners_is_read_as_the_repositorys_forge_reads_it(bylines):
    bylines.configure(GITEA_URL="https://git.corp.example")
    history = bylines.history()
    history.commit("Start the project", {"CODEOWNERS": "app @ada\n"})
    history.git("config", "remote.origin.url", "git@git.corp.example:acme/app.git")
    repo = bylines.add(history)
    with bylines.installation.db.read() as session:
        assert read_trees(session, [repo])[repo].codeowners_dialect == "gitea"


def test_doctor_names_a_folder_without_links_until_its_host_has_a_kind(bylines):
    history = bylines.history()
    sha = history.commit("Start the project")
    history.git("config", "remote.origin.url", "git@git.corp.example:acme/app.git")
    bylines.add(history)
    [finding] = check_links(bylines.installation)
    assert "none for acme/app. Set BYLINES_FORGE_HOSTS=git.corp.example=KIND" in str(finding)
    bylines.configure(BYLINES_FORGE_HOSTS="git.corp.example=gitlab")
    bylines.sync()
    assert list(check_links(bylines.installation)) == []
    assert bylines.tool("get_change", ref=sha)["url"] == f"https://git.corp.example/acme/app/-/commit/{sha}"
