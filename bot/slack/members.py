"""Who somebody is in Slack, and what that lets them see."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from slack_sdk import WebClient
from slack_sdk.web import SlackResponse

from bot.slack.client import SLACK_FAULTS, all_members, error_code, patiently
from bot.slack.runtime.cache import cached_for
from jobs.installation import Installation
from profiles.errors import BylinesError
from storage.slack.members import member_address, read_admins, replace_members
from storage.slack.tables import SlackAccount
from storage.slack.tokens import revoke_tokens

TRUSTED_SECONDS = 20
"""How long a change of role or of channel can go unnoticed."""
_PATIENCE = 5
_LISTING_PATIENCE = 180
_ADMIN_ROLES = ("is_admin", "is_owner", "is_primary_owner")
_MOST_LOOKED_UP = 20
"""For more people than this, the workspace's whole list takes fewer calls than asking about each."""
_UNKNOWN_USER = ("user_not_found", "user_not_visible")
_SLACKBOT = "USLACKBOT"
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Member:
    """A Slack user, who may also be a guest, a bot, or somebody of another organisation."""

    id: str
    name: str
    handle: str
    email: str
    """It is in lower case. It is empty for somebody of another organisation, because we cannot trust theirs."""
    admin: bool
    guest: bool
    gone: bool
    bot: bool
    external: bool

    @property
    def is_full(self) -> bool:
        """Says whether they are a person with an active account of our own, and no guest."""
        return not (self.guest or self.gone or self.bot or self.external)


@dataclass(frozen=True, slots=True)
class Outsiders:
    """Those in a channel whom the bot itself would not answer."""

    organisation: bool = False
    """Whether it is shared with another organisation."""
    guests: bool = False
    """Whether it has guests, and guests are not allowed."""

    @property
    def present(self) -> bool:
        return self.organisation or self.guests

    @property
    def words(self) -> str:
        """Returns who they are, to start a sentence."""
        if self.organisation and self.guests:
            return "Guests and people from another organisation"
        return "Guests" if self.guests else "People from another organisation"


class SlackUnsure(BylinesError):
    """Slack did not answer a question about somebody. It may do so later."""


class Members:
    """Asks Slack about users and channels, and refuses access where Slack cannot say. Threads may share it."""

    def __init__(self, installation: Installation, client: WebClient) -> None:
        self._installation = installation
        self._client = client
        self._cached_user = cached_for(TRUSTED_SECONDS, self._fetch_user)
        self._cached_channel = cached_for(TRUSTED_SECONDS, self._fetch_channel)
        self._cached_everybody = cached_for(TRUSTED_SECONDS, partial(self._fetch_everybody, _PATIENCE))

    @cached_property
    def workspace(self) -> SlackResponse:
        """Returns Slack's answer to `auth.test`: who the bot is, and in which team and enterprise."""
        return patiently(self._client.auth_test, _PATIENCE)

    def admit(self, user_id: str) -> Member:
        """Returns the member, or raises the refusal if they may not use the bot."""
        try:
            member = self._cached_user(user_id)
        except SLACK_FAULTS as fault:
            raise _cannot_tell("who you are", fault) from None
        if member.external:
            raise BylinesError("Sorry, I only answer members of the organisation that runs me.")
        if member.gone or member.bot:
            raise BylinesError("Sorry, I only answer people with an active account in this workspace.")
        if member.guest and not self._installation.settings.allow_guests:
            raise BylinesError("Sorry, I don’t answer guests. An admin can change that with BYLINES_ALLOW_GUESTS.")
        return member

    def full_member(self, user_id: str) -> Member | None:
        """Returns the member, unless they have left or are a guest. It raises where Slack cannot say."""
        try:
            member = self._cached_user(user_id)
        except SLACK_FAULTS as fault:
            if error_code(fault) in _UNKNOWN_USER:
                return None
            raise _cannot_tell("who you are", fault) from None
        return member if member.is_full else None

    def is_admin(self, user_id: str) -> bool:
        try:
            return self.admit(user_id).admin
        except BylinesError:
            return False

    def admins(self) -> list[str]:
        """Returns the ids of the admins to send messages to. Those in BYLINES_ADMINS come first."""
        if not self._stored_admins():
            self.refresh_if_able()
        return list(dict.fromkeys((*self._installation.settings.admins, *self._stored_admins())))

    def address_of(self, user_id: str) -> str:
        """Returns the e-mail address of any Slack user, or an empty text if they have none."""
        with self._installation.db.read() as session:
            stored = member_address(session, user_id)
        try:
            return stored or self._cached_user(user_id).email
        except SLACK_FAULTS as fault:
            if error_code(fault) in _UNKNOWN_USER:
                return ""
            raise _cannot_tell("who that is", fault) from None

    def channel_members(self, channel: str) -> frozenset[str] | None:
        """Returns the ids of the channel's members, or None if Slack will not say, as when the bot is not in it."""
        try:
            return self._cached_channel(channel)
        except SLACK_FAULTS as fault:
            _log.warning("The members of %s cannot be read: %s", channel, error_code(fault))
            return None

    def channels_of(self, user_id: str, channels: Iterable[str]) -> frozenset[str]:
        """Returns those of the channels that the user is in."""
        return frozenset(channel for channel in channels if user_id in (self.channel_members(channel) or ()))

    def channel_info(self, channel: str, patience: float = _PATIENCE) -> dict[str, Any]:
        """Returns what Slack says about the channel now, and raises where it will not say."""
        return dict(patiently(lambda: self._client.conversations_info(channel=channel), patience)["channel"])

    def outsiders_in(self, info: dict[str, Any]) -> Outsiders:
        """Finds out who besides members reads the channel that `info` describes, and raises where Slack cannot say."""
        shared = bool(info.get("is_ext_shared") or info.get("is_pending_ext_shared"))
        if self._installation.settings.allow_guests:
            return Outsiders(organisation=shared)
        return Outsiders(organisation=shared, guests=self._has_guests(info["id"]))

    def names_of_others(self, user_id: str) -> list[str]:
        """Returns the name of everybody else who is or was in the workspace."""
        try:
            return [one.name for one in self._cached_everybody().values() if one.id != user_id and not one.bot]
        except SLACK_FAULTS as fault:
            raise _cannot_tell("who is in the workspace", fault) from None

    def refresh(self, patience: float = _LISTING_PATIENCE) -> None:
        """Stores the member list, and revokes the tokens of leavers and guests. Half a list is never stored."""
        try:
            members = [one for one in self._fetch_everybody(patience).values() if not (one.bot or one.external)]
        except SLACK_FAULTS as fault:
            raise _cannot_tell("who is in the workspace", fault) from None
        listed = [SlackAccount(id=one.id, email=one.email, handle=one.handle, gone=one.gone) for one in members]
        with self._installation.db.write() as session:
            replace_members(session, listed, {one.id for one in members if one.admin and not one.gone})
            revoke_tokens(session, [one.id for one in members if not one.is_full])

    def refresh_if_able(self) -> None:
        """Brings the stored list up to date, or leaves it as it is if Slack does not answer soon."""
        try:
            self.refresh(_PATIENCE)
        except SlackUnsure as error:
            _log.warning("%s", error)

    def _has_guests(self, channel: str) -> bool:
        """Says whether a guest is in the channel. Its members are fetched afresh, since one may have just joined."""
        readers = self._fetch_channel(channel) - {self.workspace["user_id"]}
        listed = self._cached_everybody() if len(readers) > _MOST_LOOKED_UP else {}
        # Those on the list come first, because each of the others costs a call.
        for user_id in sorted(readers, key=lambda one: one not in listed):
            member = listed.get(user_id) or self._cached_user(user_id)
            if member.guest and not (member.gone or member.external):
                return True
        return False

    def _fetch_everybody(self, patience: float) -> dict[str, Member]:
        users = all_members(lambda cursor: self._client.users_list(cursor=cursor, limit=1000), patience)
        return {member.id: member for member in map(self._member, users)}

    def _stored_admins(self) -> list[str]:
        with self._installation.db.read() as session:
            return read_admins(session)

    def _fetch_user(self, user_id: str) -> Member:
        return self._member(patiently(lambda: self._client.users_info(user=user_id), _PATIENCE)["user"])

    def _fetch_channel(self, channel: str) -> frozenset[str]:
        def page(cursor: str | None) -> SlackResponse:
            return self._client.conversations_members(channel=channel, cursor=cursor, limit=1000)

        return frozenset(all_members(page, _PATIENCE))

    def _member(self, user: dict[str, Any]) -> Member:
        """Returns the member that one of Slack's user objects describes."""
        profile = user.get("profile") or {}
        on_grid = user.get("enterprise_user") or {}
        enterprise = on_grid.get("enterprise_id") or user.get("enterprise_id")
        # On Enterprise Grid, `team_id` may be missing or name another of the user's workspaces.
        same_team = self.workspace["team_id"] in (user.get("team_id"), *(on_grid.get("teams") or ()))
        ours = same_team or bool(enterprise and enterprise == self.workspace["enterprise_id"])
        external = not ours or bool(user.get("is_stranger"))
        # Being an admin of another workspace of the enterprise makes nobody one here.
        has_admin_role = any(user.get(role) or on_grid.get(role) for role in _ADMIN_ROLES)
        runs_workspace = same_team and has_admin_role
        handle = profile.get("display_name") or user.get("name") or ""
        return Member(
            id=user["id"],
            name=profile.get("real_name") or user.get("real_name") or handle,
            handle=handle,
            email="" if external else (profile.get("email") or "").strip().lower(),
            admin=runs_workspace or user["id"] in self._installation.settings.admins,
            guest=bool(user.get("is_restricted") or user.get("is_ultra_restricted")),
            gone=bool(user.get("deleted")),
            bot=bool(user.get("is_bot")) or user["id"] == _SLACKBOT,
            external=external,
        )


def _cannot_tell(what: str, fault: BaseException) -> SlackUnsure:
    code = error_code(fault)
    cure = "An admin should reinstall me from the manifest" if code == "missing_scope" else "Try again in a minute"
    return SlackUnsure(f"Slack didn’t tell me {what} ({code}). {cure}.")
