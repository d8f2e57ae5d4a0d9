"""What Slack sends to an app when someone acts, and the response_urls that come with it."""

import re
from dataclasses import dataclass

from tests.support import slack_api
from tests.support.slack_checks import nodes, require
from tests.support.slack_workspace import APP, BOT_USER, TEAM, Workspace

_RESPONSE_KEYS = slack_api.CONTENT | {"response_type", "replace_original", "delete_original"}
_LIKE_A_DOMAIN = re.compile(r"<[^<>]*>|(?<![\w@.:/-])([\w.-]+\.(?:py|md|io|rs|sh))(?![\w@/-])")


def as_sent(typed):
    """Slack links a file's name whose ending is also a country's."""
    return _LIKE_A_DOMAIN.sub(lambda word: f"<http://{word[1].lower()}|{word[1]}>" if word[1] else word[0], typed)


@dataclass
class ResponseUrl:
    channel: str
    user: str
    issued: float
    original: dict | None
    uses: int = 0


class Payloads(Workspace):
    def __init__(self, scopes):
        super().__init__(scopes)
        self.base_url = None
        self.response_urls = {}

    def command(self, user, text, channel=None, command="/bylines"):
        channel = channel or self.dm_channel(user)
        return {
            "command": command,
            "text": as_sent(text),
            "api_app_id": APP,
            "team_id": TEAM,
            "channel_id": channel,
            "channel_name": self.channels[channel].name,
            "user_id": user,
            "user_name": self.users[user]["name"],
            "is_enterprise_install": "false",
            "response_url": self._response_url(channel, user),
            "trigger_id": self._trigger(),
        }

    def dm(self, user, text, thread_ts=None):
        return self._said(self.dm_channel(user), user, text, thread_ts, channel_type="im")

    def mention(self, user, text, channel, thread_ts=None):
        return self._said(channel, user, f"<@{BOT_USER}> {text}", thread_ts, type="app_mention")

    def home_opened(self, user, tab="home"):
        return self.event({"type": "app_home_opened", "user": user, "channel": self.dm_channel(user), "tab": tab})

    def event(self, event):
        channel = self.channels.get(event.get("channel"))
        return {
            "type": "event_callback",
            "api_app_id": APP,
            "team_id": TEAM,
            "event_id": self.new_id("Ev"),
            "event_time": int(self.clock()),
            "event": {"event_ts": event.get("ts") or self.new_ts(), **event},
            "is_ext_shared_channel": bool(channel and channel.shared),
            "authorizations": [{"team_id": TEAM, "user_id": BOT_USER, "is_bot": True, "is_enterprise_install": False}],
        }

    def click(self, user, shown, label, **chosen):
        for block in shown["blocks"]:
            for element in (node for node in nodes(block) if "action_id" in node):
                action = {key: element[key] for key in ("type", "action_id", "text", "value") if key in element}
                action |= {"block_id": block.get("block_id", "auto"), **chosen}
                if label in (element["action_id"], element.get("text", element.get("placeholder", {})).get("text")):
                    return self.block_actions(user, shown, action)
                for option in element.get("options", ()):
                    if option["text"]["text"] == label:
                        return self.block_actions(user, shown, action | {"selected_option": option})
        raise AssertionError(f"No control is labelled {label!r} in {shown['blocks']}")

    def block_actions(self, user, shown, action):
        payload = self._interaction("block_actions", user) | {"actions": [{"action_ts": self.new_ts(), **action}]}
        if "channel" not in shown:
            return payload | {"container": {"type": "view", "view_id": shown["id"]}, "view": shown}
        channel, ephemeral = shown["channel"], "ephemeral_to" in shown
        return payload | {
            "container": {
                "type": "message",
                "message_ts": shown["ts"],
                "channel_id": channel,
                "is_ephemeral": ephemeral,
            },
            "channel": {"id": channel, "name": self.channels[channel].name},
            "response_url": self._response_url(channel, user, shown),
            # Slack keeps no copy of an ephemeral message to send back.
            **({} if ephemeral else {"message": shown}),
        }

    def submission(self, user, view, values):
        state = {}
        for block in (block for block in view["blocks"] if block["type"] == "input"):
            element = block["element"]
            value = values.get(element["action_id"], values.get(block.get("block_id")))
            entry = {"type": element["type"], **(value if isinstance(value, dict) else {"value": value})}
            state[block.get("block_id") or self.new_id("auto")] = {element["action_id"]: entry}
        return self._interaction("view_submission", user) | {"view": view | {"state": {"values": state}}}

    def use_response_url(self, url, args):
        target = self.response_urls.get(url)
        require(target and self.clock() - target.issued <= 30 * 60, "expired_url")
        require(target.uses < 5, "used_url")
        target.uses += 1
        require(args.keys() <= _RESPONSE_KEYS, "invalid_payload", f"unknown: {sorted(args.keys() - _RESPONSE_KEYS)}")
        original, deleting = target.original, args.get("delete_original")
        message = None if deleting and not (args.get("text") or args.get("blocks")) else slack_api.content(self, args)
        if original and deleting:
            for stored in (self.ephemerals, self.channels[target.channel].messages):
                stored[:] = [one for one in stored if one is not original]
        # A button's response replaces its message unless it says otherwise.
        if message and original and not deleting and args.get("replace_original", True):
            original.pop("blocks", None)
            original.update(message)
            self.shown.append(original)
        elif message:
            self.respond(target.channel, target.user, args.get("response_type"), message)
        return {}

    def respond(self, channel, user, response_type, message):
        if response_type == "in_channel":
            slack_api.post(self, channel, message)
        else:
            # Only a public reply can stay in a thread.
            slack_api.whisper(self, channel, user, {key: message[key] for key in message.keys() - {"thread_ts"}})

    def _said(self, channel, user, text, thread_ts, **fields):
        team, text = self.users[user]["team_id"], as_sent(text)
        return self.event(self.add_message(channel, user, text, thread_ts) | {"team": team, "user_team": team} | fields)

    def _interaction(self, kind, user):
        return {
            "type": kind,
            "api_app_id": APP,
            "team": {"id": TEAM, "domain": "acme"},
            "user": {"id": user, "username": self.users[user]["name"], "team_id": self.users[user]["team_id"]},
            "is_enterprise_install": False,
            "trigger_id": self._trigger(),
        }

    def _trigger(self):
        self.triggers[trigger := self.new_id("trigger")] = self.clock()
        return trigger

    def _response_url(self, channel, user, original=None):
        url = f"{self.base_url}/respond/{self.new_id('R')}"
        self.response_urls[url] = ResponseUrl(channel, user, self.clock(), original)
        return url
