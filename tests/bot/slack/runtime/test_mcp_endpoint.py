import json

import httpx
import pytest

from bot.slack.manifest import manifest
from bot.slack.runtime import mcp_endpoint
from jobs.restore import restore_file
from jobs.settings import load_settings
from storage.slack.tokens import read_tokens
from tests.support.mcp_calls import make_token, names_in, post, signed, tool_call
from tests.support.slack_fake import text_of
from tests.support.slack_office import labels
from tests.support.slack_workspace import TEAM

ME = {"people": ["me"]}


def stored_tokens(office):
    with office.bylines.installation.db.read() as session:
        return read_tokens(session)


def test_a_token_is_shown_once_stored_as_a_hash_and_acts_as_its_member(office, caplog):
    caplog.set_level("INFO")
    token = make_token(office, office.ada)

    assert names_in(post(office, tool_call(arguments=ME), token)) == ["Ada Lindgren"]
    assert token not in text_of(office.home(office.ada))
    assert [shown for shown in office.slack.shown if token in json.dumps(shown) and shown.get("channel")] == []
    [row] = stored_tokens(office)
    assert token.removeprefix("bylines_") not in repr(row.values()) + caplog.text


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer bylines_0123", "Basic YTpi", "Bearer é".encode()])
def test_a_missing_or_wrong_token_is_refused(office, header):
    make_token(office, office.ada)
    response = post(office, tool_call(), headers={"Authorization": header} if header else {})
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, 'Bearer realm="bylines"')
    assert "Home tab" in response.json()["error"]["message"]


def test_a_revoked_token_is_dead_and_nobody_elses_is(office):
    adas, borises = make_token(office, office.ada), make_token(office, office.boris)
    assert "revoked" in text_of(office.press(office.ada, office.home(office.ada), "Revoke my token"))
    assert post(office, tool_call(), adas).status_code == 401
    assert names_in(post(office, tool_call(arguments=ME), borises)) == ["Boris Okonkwo"]


@pytest.mark.parametrize("change", ["deleted", "is_restricted", "is_ultra_restricted"])
@pytest.mark.parametrize("noticed_by", ["a call", "the hourly list"])
def test_a_token_dies_for_good_when_its_member_leaves_or_becomes_a_guest(office, change, noticed_by):
    office.start(BYLINES_ALLOW_GUESTS="true")
    token = make_token(office, office.ada)
    office.slack.users[office.ada][change] = True
    if noticed_by == "a call":
        assert post(office, tool_call(), token).status_code == 401
    else:
        office.dispatchers[-1].bot.members.refresh()
    office.slack.users[office.ada][change] = False
    assert post(office, tool_call(), token).status_code == 401


def test_a_guest_is_offered_no_token_even_where_guests_may_ask(office):
    office.start(BYLINES_ALLOW_GUESTS="true")
    before = office.home(office.ada)
    office.slack.users[office.ada]["is_restricted"] = True
    assert "Make a token" not in labels(office.home(office.ada))
    assert "Only full members" in text_of(office.press(office.ada, before, "Make a token"))
    assert stored_tokens(office) == []


def test_no_token_is_offered_where_no_port_is_open(office):
    office.start(socket=True, PORT="")
    assert "Make a token" not in labels(office.home(office.ada))


def test_while_slack_is_down_a_token_is_refused_but_kept(office):
    token = make_token(office, office.ada)
    office.slack.fail("users.info", "fatal_error", times=1)
    assert post(office, tool_call(), token).status_code == 503
    assert post(office, tool_call(), token).status_code == 200


def test_each_member_has_a_rate_limit_of_their_own(office, monkeypatch):
    monkeypatch.setattr(mcp_endpoint, "REQUESTS_A_MINUTE", 2)
    adas, borises = make_token(office, office.ada), make_token(office, office.boris)
    responses = [post(office, tool_call(), token) for token in (adas, adas, adas, borises)]
    assert [response.status_code for response in responses] == [200, 200, 429, 200]
    assert responses[2].headers["Retry-After"] == "60"


def test_a_member_of_its_channel_still_gets_no_restricted_repository(office):
    office.add_vault(office.ada, office.dana)
    for user in (office.ada, office.dana):
        assert "Quentin Marsh" not in names_in(post(office, tool_call(), make_token(office, user)))


def test_slackbot_calls_as_the_member_whom_slack_signed_for(office):
    office.start()
    body = tool_call(arguments=ME, slack={"user_id": office.boris, "team_id": TEAM})
    assert names_in(post(office, body, headers=signed(body, office.slack.signing_secret))) == ["Boris Okonkwo"]

    listing = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"})
    assert post(office, listing, headers=signed(listing, office.slack.signing_secret)).json()["result"]["tools"]
    nameless = post(office, tool_call(), headers=signed(tool_call(), office.slack.signing_secret)).json()["result"]
    assert (nameless["isError"], "Ada" in json.dumps(nameless)) == (True, False)


def test_a_forged_slack_identity_counts_for_nothing(office):
    token, secret = make_token(office, office.ada), office.slack.signing_secret
    body = tool_call(arguments=ME, slack={"user_id": office.boris, "team_id": TEAM})
    forgeries = [
        {},
        signed(body, "a guess"),
        signed(body, ""),
        signed(body, secret, age=3_600),
        signed(body.replace(office.boris, office.ada), secret),
        signed(body, secret) | {"X-Slack-Request-Timestamp": "soon"},
        signed(body, secret) | {"X-Slack-Signature": "v0=é".encode()},
    ]
    assert [post(office, body, headers=headers).status_code for headers in forgeries] == [401] * len(forgeries)
    assert names_in(post(office, body, token)) == ["Ada Lindgren"]


def test_slackbot_is_refused_for_guests_strangers_and_other_workspaces(office):
    office.start()
    office.slack.users[office.carmen]["is_restricted"] = True
    for user, team in ((office.carmen, TEAM), ("U0NOBODY", TEAM), (office.boris, "T0ELSEWHERE")):
        body = tool_call(slack={"user_id": user, "team_id": team})
        assert post(office, body, headers=signed(body, office.slack.signing_secret)).status_code == 403


def test_a_request_that_is_no_mcp_gets_a_clear_refusal(office):
    token = make_token(office, office.ada)
    assert httpx.get(f"{office.url}/mcp", trust_env=False).status_code == 405
    for body in ("{broken", "[]", b"\xff", "[" * 100_000):
        assert post(office, body, token).status_code == 400
    unknown = post(office, tool_call("delete_everything"), token).json()["result"]
    assert (unknown["isError"], "find_people" in unknown["content"][0]["text"]) == (True, True)


def test_a_restore_does_not_bring_a_revoked_token_back(office, tmp_path):
    revoked = make_token(office, office.ada)
    office.bylines.call("backup", tmp_path / "backup.db")
    office.press(office.ada, office.home(office.ada), "Revoke my token")
    later = make_token(office, office.boris)
    office.stop()
    restore_file(load_settings(), tmp_path / "backup.db")
    office.start()
    assert [post(office, tool_call(), token).status_code for token in (revoked, later)] == [401, 200]


def test_the_manifest_connects_slackbot_only_over_http(bylines):
    http = manifest(load_settings(), "https://bot.example.org/")
    assert http["mcp_servers"] == {
        "bylines": {"url": "https://bot.example.org/mcp", "auth_type": "slack_identity_auth"}
    }
    assert "mcp:connect" in http["oauth_config"]["scopes"]["bot"]
    for other in (manifest(load_settings()), manifest(load_settings(), "https://bot.example.org", slackbot=False)):
        assert "mcp" not in json.dumps(other)
