import threading
from http.client import RemoteDisconnected
from wsgiref.simple_server import make_server

import pytest
from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_bolt.adapter.wsgi import SlackRequestHandler
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.webhook import WebhookClient

from tests.support.slack_checks import Refused, assert_no_mention, check_blocks
from tests.support.slack_fake import FakeSlack, text_of


def words(text):
    return {"type": "plain_text", "text": text}


def button(**fields):
    return {"type": "button", "action_id": "more", "text": words("More"), "value": "2", **fields}


def actions(*elements):
    return {"type": "actions", "elements": list(elements)}


def pie(*values):
    segments = [{"label": f"s{n}", "value": value} for n, value in enumerate(values)]
    return {"type": "data_visualization", "title": "Pie", "chart": {"type": "pie", "segments": segments}}


def error_of(method, **args):
    with pytest.raises(SlackApiError) as raised:
        method(**args)
    return raised.value.response["error"]


@pytest.fixture
def slack():
    with FakeSlack() as fake:
        yield fake


@pytest.fixture
def client(slack):
    return WebClient(slack.bot_token, base_url=slack.api_url, retry_handlers=[])


@pytest.fixture
def app(slack, client):
    app = App(client=client, signing_secret=slack.signing_secret)
    field = {"type": "input", "label": words("Name"), "element": {"type": "plain_text_input", "action_id": "name"}}
    modal = {"type": "modal", "callback_id": "name", "title": words("You"), "submit": words("Save"), "blocks": [field]}

    @app.command("/bylines")
    def command(ack, respond, command):
        ack()
        respond(blocks=[{"type": "section", "text": words(command["text"])}, actions(button())])

    @app.action("more")
    def more(ack, respond, action, body, client):
        ack()
        if "view" in body:
            client.views_open(trigger_id=body["trigger_id"], view=modal)
        else:
            respond(f"page {action['value']}")

    @app.view("name")
    def name(ack, view, body, client):
        ack()
        (typed,) = view["state"]["values"].values()
        client.chat_postMessage(channel=body["user"]["id"], text=typed["name"]["value"])

    @app.event("message")
    @app.event("app_mention")
    def echo(event, say):
        say(event["text"].split()[-1])

    @app.event("app_home_opened")
    def home(event, client):
        client.views_publish(user_id=event["user"], view={"type": "home", "blocks": [actions(button())]})

    return app


@pytest.fixture
def over_http(slack, app):
    with make_server("127.0.0.1", 0, SlackRequestHandler(app)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        slack.request_url = f"http://127.0.0.1:{server.server_port}/slack/events"
        yield
        server.shutdown()


@pytest.fixture
def over_socket(slack, app):
    handler = SocketModeHandler(app, slack.app_token, ping_interval=0.2)
    handler.connect()
    yield
    handler.close()


@pytest.mark.parametrize("mode", ["over_http", "over_socket"])
def test_a_bolt_app_hears_every_kind_of_payload(slack, mode, request):
    request.getfixturevalue(mode)
    ada = slack.add_user("Ada Lin")
    team = slack.add_channel("team", [ada])

    answer = slack.ask(slack.command(ada, "hello", team))
    assert (text_of(answer), answer["ephemeral_to"]) == ("hello\nMore", ada)
    slack.ask(slack.click(ada, answer, "More"))
    assert [text_of(one) for one in slack.ephemerals] == ["page 2"]
    assert slack.ask(slack.mention(ada, "there", team)) == slack.messages(team)[0]
    slack.ask(slack.dm(ada, "psst"))
    modal = slack.ask(slack.click(ada, slack.ask(slack.home_opened(ada)), "More"))
    slack.ask(slack.submission(ada, modal, {"name": "Ada L."}))
    assert [text_of(one) for one in slack.messages(ada)] == ["psst", "Ada L."]


def test_a_wrong_signature_is_turned_away(slack, over_http):
    assert slack.send(slack.dm(slack.add_user("Ada Lin"), "hi"), secret="wrong").status == 401


@pytest.mark.parametrize("cut", ["disconnect", "drop"])
def test_a_socket_client_comes_back(slack, over_socket, cut):
    slack.wait_for(lambda: slack.socket.connections)
    getattr(slack.socket, cut)()
    assert text_of(slack.ask(slack.dm(slack.add_user("Ada Lin"), "back"))) == "back"
    assert slack.socket.opened >= 2


def test_faults_strike_in_order_before_or_after_storing(slack, client):
    team, other = slack.add_channel("team"), slack.add_channel("other")
    seen = []
    slack.fail("chat.postMessage", "fatal_error", after=True, channel=team)
    slack.rate_limit("chat.postMessage", 7, channel=team)
    slack.drop("chat.postMessage", channel=team)
    slack.hook("chat.postMessage", lambda: seen.append(len(slack.messages(team))), after=True, channel=team, nth=5)

    client.chat_postMessage(channel=other, text="untouched")
    assert error_of(client.chat_postMessage, channel=team, text="1") == "fatal_error"
    with pytest.raises(SlackApiError) as limited:
        client.chat_postMessage(channel=team, text="2")
    assert (limited.value.response.status_code, limited.value.response.headers["Retry-After"]) == (429, "7")
    with pytest.raises(RemoteDisconnected):
        client.chat_postMessage(channel=team, text="3")
    for text in "45":
        client.chat_postMessage(channel=team, text=text)
    assert ([one["text"] for one in slack.messages(team)], seen) == (["1", "4", "5"], [3])


def test_history_is_paged_newest_first_and_gives_metadata_only_when_asked(slack, client):
    team, metadata = slack.add_channel("team"), {"event_type": "digest", "event_payload": {"month": "2025-04"}}
    stamps = [client.chat_postMessage(channel=team, text=text, metadata=metadata)["ts"] for text in "abcd"]
    client.chat_postMessage(channel=team, text="detail", thread_ts=stamps[0])

    pages = client.conversations_history(channel=team, oldest=stamps[0], limit=2)
    assert [[one["text"] for one in page["messages"]] for page in pages] == [["d", "c"], ["b"]]
    assert "event_payload" not in client.conversations_history(channel=team)["messages"][0]["metadata"]
    parent, detail = client.conversations_replies(channel=team, ts=stamps[0], include_all_metadata=True)["messages"]
    assert (parent["metadata"], parent["reply_count"], detail["text"]) == (metadata, 1, "detail")


def test_users_come_in_short_pages_with_addresses_only_under_the_scope(slack, client):
    ids = [slack.add_user(f"Person {n}", f"p{n}@acme.example") for n in range(5)]
    slack.add_user("Visitor", external=True)
    assert [len(page["members"]) for page in client.users_list(limit=4)] == [3, 3]
    assert client.users_info(user=ids[0])["user"]["profile"]["email"] == "p0@acme.example"
    slack.scopes.remove("users:read.email")
    assert "email" not in client.users_info(user=ids[0])["user"]["profile"]
    assert "users:read.email" not in client.auth_test().headers["x-oauth-scopes"]


def test_tokens_scopes_and_destinations_are_checked(slack, client):
    post, team = client.chat_postMessage, slack.add_channel("team")
    outside = slack.add_channel("outside", bot_member=False)
    hidden = slack.add_channel("hidden", private=True, bot_member=False)
    assert error_of(post, channel=outside, text="x") == "not_in_channel"
    assert error_of(post, channel=hidden, text="x") == "channel_not_found"
    assert error_of(post, channel=slack.add_channel("old", archived=True), text="x") == "is_archived"
    assert error_of(post, channel=team, text="x", token="xoxb-other") == "invalid_auth"
    assert error_of(post, channel=team, text="x", colour="red") == "invalid_arguments"
    assert client.blocks_validate(blocks=[pie(1)])["ok"]
    slack.refuse_charts = True
    assert error_of(post, channel=team, text="x", blocks=[pie(1)]) == "invalid_blocks"
    slack.scopes.remove("channels:history")
    assert error_of(client.conversations_history, channel=team) == "missing_scope"


def test_a_response_url_takes_five_uses(slack):
    hook = WebhookClient(slack.command(slack.add_user("Ada Lin"), "help")["response_url"])
    assert [hook.send(text="x").status_code for _ in range(6)] == [200] * 5 + [404]


@pytest.mark.parametrize(
    "blocks",
    [
        [{"type": "divider"}] * 51,
        [{"type": "divider", "colour": "red"}],
        [{"type": "divider", "block_id": "a"}] * 2,
        [{"type": "section", "text": words("x" * 3001)}],
        [{"type": "section", "text": words("x" * 3000)}] * 4,
        [{"type": "section", "text": words("")}],
        [{"type": "section", "text": "bare"}],
        [{"type": "section", "fields": [words("x")] * 11}],
        [{"type": "section", "fields": [words("x" * 2001)]}],
        [{"type": "header", "text": words("x" * 151)}],
        [{"type": "header", "text": {"type": "mrkdwn", "text": "x"}}],
        [{"type": "context", "elements": [words("x")] * 11}],
        [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": []}]}],
        [actions(button(), button())],
        [actions(*(button(action_id=str(n)) for n in range(26)))],
        [actions(button(text=words("x" * 76)))],
        [actions(button(value="x" * 2001))],
        [actions({"type": "static_select", "options": [{"text": words("x"), "value": "x" * 151}]})],
        [button()],
        [pie(1)] * 3,
        [pie(1, 0)],
        [pie(*[1] * 13)],
    ],
)
def test_blocks_that_break_a_limit_are_refused(blocks):
    with pytest.raises(Refused):
        check_blocks(blocks)


@pytest.mark.parametrize(
    "payload",
    [
        {"text": "hi @here"},
        {"text": "<@U1>"},
        {"text": "see https://acme.example"},
        [{"type": "mrkdwn", "text": "@everyone"}],
        [{"type": "mrkdwn", "text": "<!channel>", "verbatim": True}],
        [{"type": "rich_text_section", "elements": [{"type": "user", "user_id": "U1"}]}],
    ],
)
def test_a_mention_is_noticed(payload):
    with pytest.raises(AssertionError):
        assert_no_mention(payload)
