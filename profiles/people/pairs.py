"""One signature for several people, as pairing tools write it: "Ann Example and Ben Sample"."""

import re

from profiles.people.addresses import Holder, read_address, squash
from profiles.people.spellings import LONGEST_NAME, Spelling, spell, without_asides
from profiles.people.words import NOBODY, PAIRING
from profiles.text import word_set

_AND = re.compile(r",? (?:and|und|&|\+|/) ", re.IGNORECASE)
_BETWEEN = re.compile(rf"{_AND.pattern}|[,;] ", re.IGNORECASE)
_MOST_WORDS = 4
_FIRMS = word_set("""
    ag associates bros brothers co company consulting corp daughters department development engineering family
    foundation friends gmbh group inc institute labs llc llp ltd others partners research services software solutions
    sons studio studios systems team technologies technology the university
""")


def members_of(name: str, email: str) -> list[tuple[str, str]]:
    """The names and addresses of the people in a signature. Mostly that is the signature itself."""
    if " " not in name or len(name) > LONGEST_NAME or not _BETWEEN.search(name):
        return [(name, email)]
    names = [part.strip() for part in _BETWEEN.split(without_asides(name))]
    spelled = [spell(each) for each in names]
    if len(names) < 2 or not all(map(_could_be_a_person, spelled)):
        return [(name, email)]
    mailbox, _, domain = email.lower().partition("@")
    tags = [tag for tag in mailbox.split("+") if tag not in NOBODY | PAIRING]
    tagged = len(tags) == len(names) and all(any(_fits(each, tag) for tag in tags) for each in spelled)
    # A comma alone also stands in "García López, Juan Carlos", and single words in "Anderson and Sons".
    in_full = _AND.search(name) and all(each.spaced for each in spelled)
    if not (in_full or tagged or mailbox.partition("+")[0] in PAIRING):
        return [(name, email)]
    address = read_address(email)
    owners = [each for each in spelled if _fits(each, address.local)]
    members = []
    for member, spelling in zip(names, spelled, strict=True):
        own = [tag for tag in tags if _fits(spelling, tag)]
        if tagged and not spelling.full and len(own) == 1:
            members.append((member, f"{own[0]}@{domain}"))
        else:
            # One member's address would make the others that member.
            members.append((member, email if address.holder is Holder.ANYONE or owners == [spelling] else ""))
    return members


def _could_be_a_person(name: Spelling) -> bool:
    return 0 < len(name.words) <= _MOST_WORDS and name.joined.isalpha() and _FIRMS.isdisjoint(name.words)


def _fits(name: Spelling, mailbox: str) -> bool:
    given, family = name.words[0], name.words[-1]
    return squash(mailbox) in (given, family, name.joined, given[0] + family, given + family[0], family + given)
