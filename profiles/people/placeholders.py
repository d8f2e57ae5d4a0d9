"""Signatures that stand for nobody in particular: unedited templates, default logins and removed accounts."""

import re
from collections.abc import Sequence

from profiles.people.addresses import Holder, read_address
from profiles.people.organisations import organisation_of
from profiles.people.signature import Signature
from profiles.people.spellings import LONGEST_NAME, spell
from profiles.people.words import NOBODY

_WORD = re.compile(r"[^\W_]+")
_GONE = "(anonymi[sz]ed|deactivated|deleted|former|ghost|inactive|redacted|removed|suspended|unknown)"
_ACCOUNT = "(account|author|contributor|employee|member|user)"
_REMOVED = re.compile(rf"({_GONE} ?{_ACCOUNT}|{_ACCOUNT} ?{_GONE}|deleted|redacted)( ?[a-f]*\d[\da-f]*)?")


def is_nobody(signatures: Sequence[Signature]) -> bool:
    return bool(signatures) and all(
        is_placeholder(*seen) and (each.account is None or each.account[1] in NOBODY)
        for each in signatures
        for seen in each.effective
    )


def is_placeholder(name: str, email: str) -> bool:
    """A template name at somebody's real address is that somebody."""
    if is_removed(name):
        return True
    if spell(name).joined:
        return False
    address = read_address(email)
    if address.login:
        return address.login in NOBODY
    if address.holder is Holder.ANYONE:
        return not address.handle
    return (
        address.holder is Holder.UNSURE and NOBODY.issuperset(_WORD.findall(address.local))
    ) and not organisation_of(email)


def is_removed(name: str) -> bool:
    return _REMOVED.fullmatch(" ".join(_WORD.findall(name[:LONGEST_NAME].lower()))) is not None
