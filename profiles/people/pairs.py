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
    """Returns the name and address of each person in a signature. Mostly that is only the signature itself."""
    one_person = [(name, email)]
    if " " not in name or len(name) > LONGEST_NAME or not _BETWEEN.search(name):
        return one_person
    names = [part.strip() for part in _BETWEEN.split(without_asides(name))]
    spellings = [spell(each) for each in names]
    if len(names) < 2 or not all(_could_be_a_person(each) for each in spellings):
        return one_person

    # Pairing tools write addresses such as pair+ann+ben@, with a tag for each member.
    mailbox, _, domain = email.lower().partition("@")
    tags = [tag for tag in mailbox.split("+") if tag not in NOBODY | PAIRING]
    all_are_tagged = len(tags) == len(names) and all(_tags_of(each, tags) for each in spellings)
    # A comma alone also stands in "García López, Juan Carlos", and single words in "Anderson and Sons".
    all_are_named_in_full = _AND.search(name) and all(each.spaced for each in spellings)
    if not (all_are_named_in_full or all_are_tagged or mailbox.partition("+")[0] in PAIRING):
        return one_person

    address = read_address(email)
    owners = [each for each in spellings if _fits(each, address.local)]
    members = []
    for member, spelling in zip(names, spellings, strict=True):
        own_tags = _tags_of(spelling, tags)
        if all_are_tagged and not spelling.full and len(own_tags) == 1:
            members.append((member, f"{own_tags[0]}@{domain}"))
        elif address.holder is Holder.ANYONE or owners == [spelling]:
            members.append((member, email))
        else:
            # With one member's address, the others would be joined to that member.
            members.append((member, ""))
    return members


def _tags_of(name: Spelling, tags: list[str]) -> list[str]:
    return [tag for tag in tags if _fits(name, tag)]


def _could_be_a_person(name: Spelling) -> bool:
    return 0 < len(name.words) <= _MOST_WORDS and name.joined.isalpha() and _FIRMS.isdisjoint(name.words)


def _fits(name: Spelling, mailbox: str) -> bool:
    """Says whether the mailbox is made from the name in one of the usual ways."""
    given, family = name.words[0], name.words[-1]
    return squash(mailbox) in (given, family, name.joined, given[0] + family, given + family[0], family + given)
