"""The people, channels and messages of the fake Slack. `slack_fake` describes its use."""

import itertools
import threading
import time
from dataclasses import dataclass, field

TEAM, OTHER_TEAM, APP, BOT_USER, BOT = "T0HOME", "T0OTHER", "A0BYLINES", "U0BYLINES", "B0BYLINES"
ENTERPRISE = "E0ACME"
SCOPES = frozenset(
    {"app_mentions:read", "commands", "chat:write", "users:read", "users:read.email"}
    | {"files:write", "usergroups:read"}
    | {f"{kind}:{access}" for kind in ("channels", "groups", "im") for access in ("read", "history")}
)


@dataclass
class Channel:
    id: str
    name: str
    members: set[str]
    private: bool = False
    archived: bool = False
    shared: bool = False
    user: str | None = None
    """The other party, in a direct conversation."""
    messages: list[dict] = field(default_factory=list)

    @property
    def kind(self):
        """The prefix of the scopes that cover it."""
        if self.name.startswith("mpdm-"):
            return "mpim"
        return "im" if self.user else "groups" if self.private else "channels"

    def info(self):
        if self.user:
            return {"id": self.id, "is_im": True, "is_archived": False, "user": self.user}
        return {
            "id": self.id,
            "name": self.name,
            "is_channel": True,
            "is_im": False,
            "is_mpim": self.kind == "mpim",
            "is_private": self.private,
            "is_archived": self.archived,
            "is_shared": self.shared,
            "is_ext_shared": self.shared,
            "is_member": BOT_USER in self.members,
        }


class Workspace:
    bot_token, app_token, signing_secret = "xoxb-fake", "xapp-fake", "fake-signing-secret"
    team_id, bot_user_id = TEAM, BOT_USER

    def __init__(self, scopes):
        self.lock = threading.RLock()
        self.scopes = set(scopes)
        self.refuse_charts = False
        self.page_size = 200
        self.clock = time.time
        self.users, self.channels, self.homes = {}, {}, {}
        self.shown, self.ephemerals, self.modals = [], [], []
        self.triggers, self.groups, self.files = {}, {}, {}
        self.enterprise = None
        self._numbers = itertools.count(1)
        self._microseconds = 0
        self.add_user("Bylines", id=BOT_USER, bot=True)

    def add_group(self, name, users):
        id = self.new_id("S")
        self.groups[id] = {"id": id, "name": name, "handle": name.lower(), "date_delete": 0, "users": list(users)}
        return id

    def new_id(self, prefix):
        return f"{prefix}{next(self._numbers):08d}"

    def new_ts(self):
        with self.lock:
            self._microseconds = max(self._microseconds + 1, int(self.clock() * 1_000_000))
            return "{}.{:06d}".format(*divmod(self._microseconds, 1_000_000))

    def add_user(
        self,
        name,
        email=None,
        *,
        id=None,
        handle=None,
        admin=False,
        owner=False,
        guest=False,
        deleted=False,
        bot=False,
        external=False,
    ):
        id, handle = id or self.new_id("U"), handle or name.lower().replace(" ", ".")
        self.users[id] = {
            "id": id,
            "team_id": OTHER_TEAM if external else TEAM,
            "name": handle,
            "real_name": name,
            "deleted": deleted,
            "is_admin": admin or owner,
            "is_owner": owner,
            "is_restricted": guest,
            "is_ultra_restricted": False,
            "is_bot": bot,
            "profile": {"real_name": name, "display_name": handle} | ({"email": email} if email else {}),
        }
        return id

    def add_channel(self, name, members=(), *, id=None, private=False, archived=False, shared=False, bot_member=True):
        id = id or self.new_id("C")
        self.channels[id] = Channel(id, name, {*members, *[BOT_USER] * bot_member}, private, archived, shared)
        return id

    def move_to_grid(self, user, teams=(TEAM,), team_id=None, org_admin=False):
        """On Enterprise Grid `team_id` is missing, or any one of the user's workspaces."""
        self.enterprise = ENTERPRISE
        grid = {"enterprise_id": ENTERPRISE, "teams": list(teams), "is_admin": org_admin, "is_owner": False}
        self.users[user] |= {"enterprise_user": grid, "team_id": team_id}

    def add_group_chat(self, members, bot_member=False):
        name = "mpdm-" + "--".join(self.users[user]["name"] for user in members) + "-1"
        return self.add_channel(name, members, private=True, bot_member=bot_member)

    def dm_channel(self, user):
        id = "D" + user[1:]
        self.channels.setdefault(id, Channel(id, "directmessage", {user, BOT_USER}, private=True, user=user))
        return id

    def store(self, channel, message):
        with self.lock:
            stored = {"type": "message", "channel": channel, "ts": self.new_ts(), **message}
            self.channels[channel].messages.append(stored)
            return stored

    def add_message(self, channel, user, text, thread_ts=None):
        """Something that a person said. No event is sent."""
        return self.store(channel, {"user": user, "text": text} | ({"thread_ts": thread_ts} if thread_ts else {}))

    def messages(self, channel, thread_ts=None):
        """What the bot posted, oldest first: at the top level of a channel or a user's DM, or in one thread."""
        with self.lock:
            stored = self.channels[self.dm_channel(channel) if channel in self.users else channel].messages
            return [one for one in stored if one["user"] == BOT_USER and one.get("thread_ts") == thread_ts]
