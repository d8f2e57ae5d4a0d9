"""What an e-mail address says about who holds it."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from profiles.people.spellings import fold, is_generic
from profiles.people.words import MAILBOXES, NOBODY, PAIRING
from profiles.text import word_set

LONGEST_ADDRESS = 320
NOREPLY = "users.noreply."
"""With a forge's host after it, the domain of the addresses that stand for its accounts."""
_NUMBERED = re.compile(r"(?:([0-9]{1,18})\+)?(.+)", re.DOTALL)
_NO_REPLY = re.compile(r"no[-_.]?reply|do[-_.]?not[-_.]?reply")
# git-svn appends the id of the Subversion repository to an address.
_SUBVERSION = re.compile(r"@[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$")
_NOT_ALPHANUMERIC = re.compile(r"[^a-z0-9]+")
_MACHINE_SUFFIXES = (".local", ".localdomain", ".internal", ".lan", ".home", ".(none)", ".cloudapp.net", ".arpa")
_NO_HOST = word_set("localhost localhost.localdomain localhost.local none.none")
TEMPLATE_DOMAINS = word_set("company.com domain.com email.com example.com example.net example.org test.com")
# Gateways and lists that put their own address on everybody's mail.
_RELAYS = word_set("gitgitgadget@gmail.com git@github.com github@github.com")
_LIST_HOSTS = ("lists.", "vger.", "googlegroups.")


class Holder(Enum):
    ONE = auto()
    """A mailbox of one person's, unless the names seen with it say otherwise."""
    UNSURE = auto()
    """As often shared as not: `git@`, or an address made up from a computer's name."""
    ANYONE = auto()
    """A placeholder, a relay or a group's mailbox."""


class Address(NamedTuple):
    key: str
    """Equal for the spellings of one mailbox."""
    local: str
    """The local part without its +tag, or the GitHub login."""
    domain: str
    holder: Holder
    handle: str
    """The letters and digits of `local`; empty where they name nobody."""
    github_id: int | None = None
    login: str | None = None

    @property
    def forge(self) -> str:
        """The host that issued `login` and `github_id`. On another, the same ones are somebody else's."""
        return self.domain.removeprefix(NOREPLY)


def squash(text: str) -> str:
    return text if text.isascii() and text.isalnum() else _NOT_ALPHANUMERIC.sub("", fold(text))


def is_computer(domain: str) -> bool:
    """Git makes up such a domain when no address is configured."""
    return "." not in domain or domain.endswith(_MACHINE_SUFFIXES)


def is_relay(email: str) -> bool:
    return email in _RELAYS or email.partition("@")[2].startswith(_LIST_HOSTS)


def is_no_reply(text: str) -> bool:
    return "reply" in text and _NO_REPLY.search(text) is not None


@lru_cache(maxsize=8192)
def read_address(email: str) -> Address:
    text = email[:LONGEST_ADDRESS].strip(" \t\r\n\u00a0<>\"'“”‘’.,").lower()
    if text.count("@") > 1:
        text = _SUBVERSION.sub("", text)
    mailbox, _, domain = text.partition("@")
    if domain.startswith(NOREPLY) and (numbered := _NUMBERED.fullmatch(mailbox)):
        number, login = numbered.groups()
        if number:
            return Address(text, login, domain, Holder.ONE, _handle(login), int(number), login)
        if login not in NOBODY:
            return Address(text, login, domain, Holder.ONE, _handle(login), None, login)
    local = mailbox.partition("+")[0]
    holder = Holder.ANYONE if is_relay(text) else _holder(mailbox, domain)
    if domain in ("gmail.com", "googlemail.com"):
        text = f"{mailbox.replace('.', '')}@gmail.com"
    return Address(
        text, local, domain, holder, "" if holder is Holder.ANYONE and domain not in _NO_HOST else _handle(local)
    )


def _handle(local: str) -> str:
    handle = squash(local)
    return "" if is_generic(handle) else handle


def _holder(mailbox: str, domain: str) -> Holder:
    if not mailbox or not domain or domain in _NO_HOST or is_no_reply(mailbox):
        return Holder.ANYONE
    if mailbox.partition("+")[0] in PAIRING:
        return Holder.ANYONE
    plain = squash(mailbox)
    if plain in MAILBOXES or plain in NOBODY:
        # dev@ann.example can be Ann's own; root@ or you@example.com never is.
        hopeless = is_computer(domain) or domain in TEMPLATE_DOMAINS or plain == "root"
        return Holder.ANYONE if hopeless and len(plain) > 1 else Holder.UNSURE
    if is_computer(domain) or NOBODY.issuperset(mailbox.replace("-", ".").replace("_", ".").split(".")):
        return Holder.UNSURE
    return Holder.ONE
