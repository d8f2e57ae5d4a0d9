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
"""A forge's accounts have addresses at this domain, with the forge's host after it."""
_ID_AND_LOGIN = re.compile(r"(?:([0-9]{1,18})\+)?(.+)", re.DOTALL)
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
    """Says how many people are likely to use an address."""

    ONE = auto()
    """The mailbox is one person's, unless the names that are seen with it say otherwise."""
    UNSURE = auto()
    """The mailbox is as often shared as not, like `git@` or an address made up from a computer's name."""
    ANYONE = auto()
    """The address is a placeholder, a relay or a group's mailbox."""


class Address(NamedTuple):
    """An e-mail address, parsed."""

    key: str
    """The address in a form that is the same for every spelling of one mailbox."""
    local: str
    """The local part without its +tag, or the GitHub login."""
    domain: str
    holder: Holder
    handle: str
    """The letters and digits of `local`. It is empty if they name nobody."""
    github_id: int | None = None
    login: str | None = None

    @property
    def forge(self) -> str:
        """Returns the host that issued `login` and `github_id`. On another host they mean somebody else."""
        return self.domain.removeprefix(NOREPLY)


def squash(text: str) -> str:
    """Returns only the letters and digits of a lower-case text, in ASCII."""
    if text.isascii() and text.isalnum():
        return text
    return _NOT_ALPHANUMERIC.sub("", fold(text))


def is_computer(domain: str) -> bool:
    """Says whether the domain is a computer's name. Git makes up such a domain when no address is configured."""
    return "." not in domain or domain.endswith(_MACHINE_SUFFIXES)


def is_relay(email: str) -> bool:
    """Says whether the address is that of a gateway or a mailing list."""
    return email in _RELAYS or email.partition("@")[2].startswith(_LIST_HOSTS)


def is_no_reply(text: str) -> bool:
    return "reply" in text and _NO_REPLY.search(text) is not None


@lru_cache(maxsize=8192)
def read_address(email: str) -> Address:
    """Parses an address as git has it, which may be empty or malformed."""
    text = email[:LONGEST_ADDRESS].strip(" \t\r\n\u00a0<>\"'“”‘’.,").lower()
    if text.count("@") > 1:
        text = _SUBVERSION.sub("", text)
    mailbox, _, domain = text.partition("@")

    if domain.startswith(NOREPLY) and (account := _ID_AND_LOGIN.fullmatch(mailbox)):
        number, login = account.groups()
        if number:
            return Address(text, login, domain, Holder.ONE, _handle(login), github_id=int(number), login=login)
        if login not in NOBODY:
            return Address(text, login, domain, Holder.ONE, _handle(login), login=login)

    local = mailbox.partition("+")[0]
    holder = Holder.ANYONE if is_relay(text) else _holder(mailbox, domain)
    key = text
    if domain in ("gmail.com", "googlemail.com"):
        key = f"{mailbox.replace('.', '')}@gmail.com"
    # In ann@localhost only the host is missing, so the local part still names somebody.
    names_nobody = holder is Holder.ANYONE and domain not in _NO_HOST
    return Address(key, local, domain, holder, "" if names_nobody else _handle(local))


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
        never_personal = is_computer(domain) or domain in TEMPLATE_DOMAINS or plain == "root"
        return Holder.ANYONE if never_personal and len(plain) > 1 else Holder.UNSURE
    words = mailbox.replace("-", ".").replace("_", ".").split(".")
    if is_computer(domain) or NOBODY.issuperset(words):
        return Holder.UNSURE
    return Holder.ONE
