"""Who is who is worked out only among those whom a change can reach, with the same result as from scratch."""

import random

import pytest

from bot.assistant import Assistant
from jobs.people import decide, undo
from jobs.sync import people as updating
from jobs.sync.tracking import remove_repo, restrict_repo
from profiles.people.clues import census_of
from profiles.people.decisions import OPERATOR, Action, traits_of, who_is_who
from profiles.people.doubts import doubts_among
from storage.people.decisions import read_decisions
from storage.people.doubts import doubts_about, read_cosignings
from storage.people.identities import read_signatures
from storage.people.people import read_people
from tests.support.installations import TODAY, viewer_with

GIVEN = ("Wei", "Ann", "Ingeborg", "Bartholomew", "Jörg")
FAMILY = ("Zhang", "Smith", "Quillfeather", "Quilllfeather", "Okonkwo", "Li", "Müller")
DOMAINS = ("gmail.com", "corp.test.org", "quillfeather.dev", "okonkwo.io", "laptop.local", "localhost")
PAIRINGS = (Action.MERGE, Action.SPLIT)


def contact(chance):
    given, family = chance.choice(GIVEN), chance.choice(FAMILY)
    handles = (given, family, given + family, family + given, given[0] + family, f"{given}{family}7", "root", "n4n5")
    names = (*[f"{given} {family}"] * 4, f"{family} {given}", f"{given} B. {family}", *handles[:5], "n4n5")
    handle = chance.choice(handles).lower()
    noreply = f"{chance.randrange(1, 40)}+{handle}@users.noreply.github.com"
    return f"{chance.choice(names)} <{noreply if chance.random() < 0.15 else f'{handle}@{chance.choice(DOMAINS)}'}>"


def stored_and_from_scratch(bylines):
    with bylines.installation.db.read() as session:
        stored, people = read_signatures(session), read_people(session)
        decisions = read_decisions(session, with_undone_merges=True)
        cosignings = read_cosignings(session, [each.id for own in stored.values() for each in own])
        doubts = doubts_about(session, people)
    in_force = [each for each in decisions if not each.undone]
    kept = set().union(*(each.identities | each.others for each in in_force))
    in_use = [each for own in stored.values() for each in own if each.commits or each.id in kept]
    census = census_of(in_use)
    groups = who_is_who(in_use, decisions, [each[:2] for each in cosignings], census)
    traits = {frozenset(each.id for each in group): traits_of(group, decisions) for group in groups}
    humans = [sorted(g, key=lambda s: (-s.commits, s.id)) for g in groups if not traits_of(g, decisions).bot]
    whose = {identity: group for group in traits for identity in group}
    ids = {person: frozenset(each.id for each in stored[person]) for person in people}
    return (
        ({ids[key]: (p.name, p.bot) for key, p in people.items()}, {(ids[a], ids[b]) for a, b in doubts}),
        (
            {group: (each.name, each.bot) for group, each in traits.items()},
            {(whose[a], whose[b]) for a, b in doubts_among(humans, cosignings, in_force, census)},
        ),
    )


@pytest.mark.parametrize("seed", range(2))
def test_any_series_of_changes_gives_the_people_and_doubts_of_a_fresh_start(bylines, seed):
    chance, decisions, known = random.Random(seed), [], set()
    for step in range(14):
        roll = chance.random()
        if roll < 0.2 and bylines.repos():
            remove_repo(bylines.installation, chance.choice(bylines.repos()))
        elif roll < 0.3 and len(known) > 1:
            one, other = chance.sample(sorted(known), 2)
            decisions.append(decide(bylines.installation, chance.choice(PAIRINGS), [one], OPERATOR, [other]))
        elif roll < 0.35 and decisions:
            undo(bylines.installation, decisions.pop())
        else:
            history = bylines.history(f"app{step}")
            trailers = (f"\n\nCo-authored-by: {contact(chance)}" * (n % 3 == 0) for n in range(chance.randint(1, 9)))
            messages = [f"fix: mend part {step} (#{n + 1}){trailer}" for n, trailer in enumerate(trailers)]
            history.commit_all([(message, None, contact(chance), "2026-03-10", None, None) for message in messages])
            bylines.add(history, f"acme/app{step}")
        stored, from_scratch = stored_and_from_scratch(bylines)
        assert stored == from_scratch
        known = set().union(*stored[0])


def test_a_newcomer_is_compared_with_nobody_unrelated(bylines, monkeypatch):
    history = bylines.history()
    crowd = [f"{given} {family} <{given}.{family}@corp.test.org>" for given in GIVEN[:4] for family in FAMILY[:4]]
    history.commit_all([("fix: mend it", None, by, "2026-03-10", None, None) for by in crowd])
    bylines.add(history)
    compared = []
    monkeypatch.setattr(updating, "who_is_who", lambda own, *rest: compared.extend(own) or who_is_who(own, *rest))
    history.commit("feat: add tides", by="Noor Halvorsen <noor@corp.test.org>")
    bylines.sync()
    assert [each.name for each in compared] == ["Noor Halvorsen"]


def test_the_index_of_names_that_follows_each_change_equals_a_new_one(bylines):
    chance, kept = random.Random(3), Assistant(bylines.installation)
    histories = [bylines.history(f"app{number}") for number in range(3)]
    for step in range(9):
        history = histories[step % 3]
        history.commit_all([("fix: mend it", None, contact(chance), f"2026-0{9 - step}-10", None, None) for _ in "abc"])
        repo = bylines.add(history, f"acme/app{step % 3}")
        if step == 4:
            restrict_repo(bylines.installation, next(each for each in bylines.repos() if each.id == repo), "C1")
        action = chance.choice((Action.HIDE, Action.MERGE, Action.RENAME))
        decide(bylines.installation, action, [step + 1], OPERATOR, [step + 2] * (action is Action.MERGE), "Noor Li")
        for asker in (viewer_with(channels=()), viewer_with(channels=("C1",))):
            ours, fresh = (each.context(asker, TODAY).directory for each in (kept, Assistant(bylines.installation)))
            assert [*ours.people.values()] == [*fresh.people.values()]
            for typed in (*GIVEN, *FAMILY, "noor", "n4n5", "annsmith", "ann smith"):
                assert ours.named(typed) == fresh.named(typed)
