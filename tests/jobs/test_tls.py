"""A certificate that is not trusted is named as the cause, with a cure that works."""

import socket
from urllib.parse import urlsplit

import pytest
from slack_bolt import App

from bot.doctor.checkup import check_up
from bot.slack.client import client_options, web_client
from bot.slack.runtime.service import open_dispatcher
from bot.slack.runtime.transports import socket_mode
from jobs.forge.job import check_forge
from jobs.forge.sites import shorthand_site
from jobs.llm.job import check_llm
from jobs.settings import load_settings
from jobs.sync.reachability import reach_repo
from jobs.sync.repo import sync_repo
from jobs.sync.tracking import add_repo
from jobs.tls import tls_context
from profiles.errors import BylinesError
from tests.support.certificates import self_signed_server

NAMED = "certificate.*SSL_CERT_FILE"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with self_signed_server(tmp_path_factory.mktemp("certificate")) as server:
        yield server


@pytest.fixture
def url(server):
    return server[0]


@pytest.fixture
def trust(server, monkeypatch):
    """Follows the cure, and reads the certificates again as a restart would."""

    def forget():
        tls_context.cache_clear()
        client_options.cache_clear()

    def trust():
        monkeypatch.setenv("SSL_CERT_FILE", str(server[1]))
        forget()

    yield trust
    forget()


def test_slack_at_the_start_and_in_the_doctor(bylines, url):
    bylines.configure(SLACK_API_URL=url, SLACK_BOT_TOKEN="xoxb-1", SLACK_APP_TOKEN="xapp-1")
    with pytest.raises(BylinesError, match=NAMED):
        open_dispatcher(bylines.installation, print)
    named = [finding.subject for finding in check_up(load_settings()) if "SSL_CERT_FILE" in finding.text]
    assert named == ["Slack connection", "Slack bot token"]


def test_slacks_websocket(bylines, url, monkeypatch):
    # The SDK uses TLS only for port 443, so its connection is led to the server's port.
    connect, address = socket.create_connection, ("127.0.0.1", urlsplit(url).port)
    monkeypatch.setattr(socket, "create_connection", lambda _, *options: connect(address, *options))
    bylines.configure(SLACK_BOT_TOKEN="xoxb-1")
    app = App(client=web_client(load_settings()), token_verification_enabled=False, request_verification_enabled=False)
    with pytest.raises(BylinesError, match=NAMED), socket_mode(app, "xapp-1", "wss://127.0.0.1/"):
        pass


def check_github(installation):
    return check_forge(installation, shorthand_site(installation.settings))


@pytest.mark.parametrize("check", [check_github, check_llm])
def test_github_and_the_model(bylines, url, trust, check):
    bylines.configure(GITHUB_API_URL=url, GITHUB_TOKEN="ghp_secret", BYLINES_LLM_URL=url, BYLINES_LLM_MODEL="any")
    problem = check(bylines.installation)
    assert "certificate" in problem and "SSL_CERT_FILE" in problem and "network" not in problem
    trust()
    assert "certificate" not in (check(bylines.installation) or "")


def test_a_fetch(bylines, server, tmp_path, monkeypatch):
    url, certificate = server
    repo, _ = add_repo(bylines.installation, f"{url}/acme/app.git")
    problem = sync_repo(bylines.installation, repo.id).error
    assert "http.sslCAInfo" in problem and "network" not in problem
    with pytest.raises(BylinesError, match=r"http\.sslCAInfo"):
        reach_repo(bylines.installation.settings, repo)

    (tmp_path / "gitconfig").write_text(f"[http]\nsslCAInfo = {certificate}\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    assert "not found" in sync_repo(bylines.installation, repo.id).error
