"""What a signature can have in common with others, so that a change is followed to all it may affect and no further.

Every key that `evidence`, `handles` and `shared_names` can yield or look up for a signature must be among its links.
"""

import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from string import digits

from profiles.people.addresses import Holder, read_address
from profiles.people.census import THRESHOLDS, Census, Sort, clue
from profiles.people.evidence import Sighting, sightings_of
from profiles.people.handles import is_rare, login_of
from profiles.people.likeness import SHORTEST_OWN_STEM, is_stray, likeness_of, marks_of, outline_of, run_together
from profiles.people.organisations import organisation_of
from profiles.people.signature import Signature
from profiles.people.spellings import is_distinctive

Borne = tuple[str, int]
"""A clue and what it is counted by: a number for the name that has a word, and otherwise the signature's id."""
_AFFECTED: dict[str, tuple[Sort, ...]] = {Sort.WORD: (Sort.WORD, Sort.HANDLE, Sort.MARK), Sort.LABEL: (Sort.HANDLE,)}
_LOOKED_UP: dict[str, tuple[Sort, ...]] = {Sort.HANDLE: (Sort.WORD, Sort.LABEL), Sort.MARK: (Sort.MARK, Sort.WORD)}


@lru_cache(maxsize=8192)
def clues_of(signature: Signature) -> frozenset[Borne]:
    found = {clue(Sort.LINK, email) for email in signature.addresses if read_address(email).holder is not Holder.ANYONE}
    words: set[Borne] = set()
    for each in () if signature.stands_in else sightings_of([signature]):
        found.update(clue(Sort.LINK, text) for text in _links(each))
        found.update(clue(Sort.HANDLE, text) for text in _handles(each) if text)
        if each.address.handle:
            found.add(clue(Sort.LABEL, each.address.domain.partition(".")[0]))
        if each.name.joined and not each.address.login and organisation_of(f"me@{each.address.domain}"):
            found.add(clue(Sort.DOMAIN, each.address.domain))
        if each.name.spaced:
            name = zlib.crc32(" ".join(sorted(each.name.words)).encode())
            words.update((clue(Sort.WORD, word), name) for word in each.name.words)
    for look in (likeness_of(*contact) for contact in signature.effective):
        found.update(clue(Sort.HANDLE, handle) for handle in look.handles if len(handle) >= SHORTEST_OWN_STEM)
        found.update(clue(Sort.MARK, mark) for mark in marks_of(look))
        found.update(clue(Sort.GIVEN, word) for word in look.name.words[:1])
        found.update([clue(Sort.STRAY, look.name.words[0])] if is_stray(look) else ())
    return frozenset(words.union((each, signature.id) for each in found))


def clues_among(signatures: Iterable[Signature]) -> set[str]:
    return {each for signature in signatures for each, _ in clues_of(signature)}


def census_of(everybody: Iterable[Signature]) -> Census:
    return Census(Counter(each for each, _ in frozenset().union(*map(clues_of, everybody))))


def counted(clues: Iterable[str]) -> set[str]:
    return {each for each in clues if each[0] in THRESHOLDS}


def looked_up(clues: Collection[str]) -> set[str]:
    """The counts that the rules need, for signatures with those clues."""
    others = (sort + each[1:] for each in clues for sort in _LOOKED_UP.get(each[0], ()))
    return {each for each in counted(clues) if each[0] != Sort.LABEL}.union(others)


def turned(clues: Iterable[str], before: Census, after: Census) -> set[str]:
    """The clues whose bearers may be judged otherwise, now that the counts of those have changed."""
    changed = (each for each in clues if before.level(each) != after.level(each))
    return {sort + each[1:] for each in changed for sort in _AFFECTED.get(each[0], (each[0],))}


def joining(clues: Iterable[str], census: Census) -> set[str]:
    """Those whose bearers can only be told apart all together."""
    always = (Sort.LINK, Sort.HANDLE)
    return {each for each in clues if each[0] in always or (each[0] == Sort.DOMAIN and not census.is_crowded(each))}


def doubting(clues: Iterable[str], census: Census) -> Iterator[str]:
    """The clues of whoever may look like a bearer of those."""
    for each in clues:
        if each[0] == Sort.MARK and not census.is_crowded(each):
            yield each
        elif each[0] in (Sort.GIVEN, Sort.STRAY) and not census.is_crowded(Sort.GIVEN + each[1:]):
            yield (Sort.STRAY if each[0] == Sort.GIVEN else Sort.GIVEN) + each[1:]


def _links(each: Sighting) -> Iterator[str]:
    name, address, signature = each.name, each.address, each.signature
    if address.holder is not Holder.ANYONE:
        yield address.key
    elif name.joined or signature.mapped:
        yield f"{name.joined} {address.key}"
        yield from [f"{name.words[0][0]}{name.words[-1]} {address.key}"] if is_rare(name) else ()
    for mailbox in (address, read_address(signature.email)):
        yield from [f"{mailbox.local}@{mailbox.domain}"] if mailbox.holder is Holder.ONE else ()
    yield from (f"#{number}" for number in (address.github_id, *(signature.account or ())[:1]) if number is not None)
    if name.full:
        yield " ".join(sorted(name.words))
    if outline := outline_of(name):
        yield outline
    if len(name.words) == 1 and address.handle:
        yield f"{name.joined}/{address.handle.rstrip(digits)}"
    if is_rare(name):
        given, family = name.words[0], name.words[-1]
        yield from (f"{given}/{given[0]}{family}", f"{given}/{given}{family}", f"{family}/{given}{family}")


def _handles(each: Sighting) -> Iterator[str]:
    name, address = each.name, each.address
    yield from (name.joined, login_of(each), *run_together(name), "".join(name.words) if name.full else "")
    if address.login:
        yield from (address.handle, address.login.replace("-", ""))
    yield from filter(is_distinctive, (address.handle, address.handle.rstrip(digits), name.joined.rstrip(digits)))
