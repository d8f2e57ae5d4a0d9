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
    """Says whether every signature is a placeholder, and the forge links none of them to a real account."""
    if not signatures:
        return False
    for signature in signatures:
        if signature.account and signature.account[1] not in NOBODY:
            return False
        if not all(is_placeholder(name, email) for name, email in signature.effective):
            return False
    return True


def is_placeholder(name: str, email: str) -> bool:
    """Says whether neither the name nor the address names anybody. A template name at a real address does."""
    if _is_removed(name):
        return True
    if spell(name).joined:
        return False
    address = read_address(email)
    if address.login:
        return address.login in NOBODY
    if address.holder is Holder.ANYONE:
        return not address.handle
    if address.holder is Holder.ONE:
        return False
    return NOBODY.issuperset(_WORD.findall(address.local)) and not organisation_of(email)


def _is_removed(name: str) -> bool:
    """Says whether the name is one that a forge gives to a removed account, such as "Deleted User"."""
    return _REMOVED.fullmatch(" ".join(_WORD.findall(name[:LONGEST_NAME].lower()))) is not None
