from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from profiles.people.machines import is_machine
from profiles.people.merging import cluster
from profiles.people.signature import Signature
from tests.support.signatures import signature, signatures

GH = "@users.noreply.github.com"
SERVER = "@users.noreply.git.example-corp.com"
ANN = "Ann Example <ann@example-corp.com>"
BEN = "Ben Sample <ben@example-corp.com>"
TO_BEN = (("Ben Sample", "ben@example-corp.com"),)


def groups(*texts, **decisions):
    return sorted(sorted(each.id for each in person) for person in cluster(signatures(*texts), **decisions))


@pytest.mark.parametrize(
    "other",
    [
        "aexample <Ann@Example-Corp.com>",
        "Ann Married <ann@example-corp.com>",
        "root <ann@example-corp.com>",
        "ae <ann+git@example-corp.com>",
        "ann@example-corp.com <>",
        "ANN EXAMPLE <a@home.test>",
        "Ånn Éxample <a@home.test>",
        "Example Ann <a@home.test>",
        "Example, Ann <a@home.test>",
        "ann.example <a@home.test>",
        "Ann B. Example <a@home.test>",
        "Dr. Ann Example (she/her) <a@home.test>",
        "Ann Example | audits, fast and fair <a@home.test>",
        "AnnExample <a@home.test>",
        "annexample42 <a@home.test>",
        "ae <ann.example@home.test>",
        f"ae <7+ann-example{GH}>",
        "Ann Example <root@localhost>",
        "Ann Example <>",
        "ae <ann@example-corp.com@01234567-89ab-cdef-0123-456789abcdef>",
        "Ann <aexample7@home.test>",
        "ae <annexample1990@home.test>",
    ],
)
def test_the_usual_spellings_are_one_person(other):
    assert groups(ANN, other, BEN) == [[0, 1], [2]]


@pytest.mark.parametrize(
    "pair",
    [
        (f"Ann <7+annex{GH}>", f"x <annex{GH}>"),
        (f"Ann <7+annex{GH}>", f"x <7+renamed{GH}>"),
        (f"Ann Example <7+annex9{GH}>", "annex9 <a@home.test>"),
        (f"Ann <7+annex{GH}>", signature("x <a@home.test>", account=(7, "other"))),
        (f"Ann <annex{GH}>", signature("x <a@home.test>", account=(7, "AnnEx"))),
        ("Ann Example <ann@example.com>", "ae <ann@example.com>"),
        ("Ann Example <me@ann.example>", "annex <me@ann.example>"),
        ("Ann <a.nn@gmail.com>", "x <ann@googlemail.com>"),
        ("Jörg Möller <me@a.test>", "owl <me@a.test>"),
        ("Jörg Möller <owl@a.test>", "Jörg Mölner <owl@a.test>"),
        ("Annabel Example <annex@a.test>", "Pen Writer <annex@a.test>"),
        ("Jörg Möller <j@a.test>", "Joerg Moeller <m@b.test>"),
        ("Анна Петрова <j@a.test>", "Anna Petrova <m@b.test>"),
        ("林小雨 <j@a.test>", "林小雨 <m@b.test>"),
        ("Quill <shop@quill.example>", "quill <lists@quill.example>"),
        ("Sami <me@q7.example>", "Sami <git@q7.example>"),
        ("k9lv <one@a.test>", "K9lv <two@b.test>"),
        ("Person 17 <p17@a.test>", "Person 17 <seventeen@b.test>"),
        ("Widget Authors <no-reply@a.test>", "widget authors <export@a.test>"),
    ],
)
def test_shared_evidence_joins_two_signatures(pair):
    assert groups(*pair) == [[0, 1]]


@pytest.mark.parametrize(
    "pair",
    [
        *[
            (f"Ann Example <{address}>", f"Ben Sample <{address}>")
            for address in (
                *("", "none", "root@localhost", "you@example.com", "dev@corp.test", "git@corp.test"),
                *("noreply@github.com", "gitgitgadget@gmail.com", "sam@laptop.local", "all@lists.corp.test"),
            )
        ],
        *[
            (f"{name} <one@a.test>", f"{name} <two@b.test>")
            for name in ("", "root", "unknown", "Your Name", "Ann", "alexander", "Kaustubh", "John Doe", "user1")
        ],
        ("Ann Example <widgets@corp.test>", "Ben Sample <widgets@corp.test>"),
        ("Ann <dev@corp.test>", "Ben <dev@corp.test>"),
        ("alex <alex@a.test>", "alex <alex@b.test>"),
        ("Alex <alex.a@corp.example>", "Alex <alex.b@corp.example>"),
        ("Ann Example <ann@a.test>", "Abe <aexample@b.test>"),
        ("Dev 1 <dev1@corp.test>", "Dev 2 <dev2@corp.test>"),
        ("Person 17 <person+17@corp.test>", "Person 18 <person+18@corp.test>"),
        ("Person 1 <developer@a.test>", "Person 17 <developer@b.test>"),
        ("Ann Example <aexample@a.test>", "Abe Example <aexample@b.test>"),
        ("Ann B. Example <one@a.test>", "Ann C. Example <two@b.test>"),
        ("Ann Example <one@a.test>", "Ann Example Jr. <two@b.test>"),
        ("Yang Ning <one@a.test>", "Ning Yang <two@b.test>"),
        ("王伟 <one@a.test>", "王薇 <two@b.test>"),
        (f"Ann Example <1+one{GH}>", f"Ann Example <2+two{GH}>"),
        (f"Ann <1+reused{GH}>", f"Ben <2+reused{GH}>"),
        (signature(ANN, account=(1, "one")), signature("Ann Example <a@b.test>", account=(2, "two"))),
        ("Initech <one@initech.test>", "initech <two@b.test>"),
        ("Ann Example <ci@corp.test>", "Release Bot <ci@corp.test>"),
    ],
)
def test_weak_or_conflicting_evidence_joins_nobody(pair):
    assert groups(*pair) == [[0], [1]]


@pytest.mark.parametrize(
    ("coauthor", "same"),
    [
        (f"Greta Holm <2+second{GH}>", True),
        ("greta-h2 <other@else.test>", True),
        ("holmgreta <other@else.test>", True),
        ("gretaholm-corp <other@else.test>", True),
        ("gretchen <other@else.test>", False),
        ("gretahall <other@else.test>", False),
        ("Greta <greta@else.test>", False),
        ("Greta Lind <gretaholm@else.test>", False),
    ],
)
def test_a_lookalike_on_the_authors_own_commit_is_the_author(coauthor, same):
    assert len(groups(f"Greta Holm <1+owl{GH}>", coauthor, cosigned=[(0, 1)])) == (1 if same else 2)


def test_a_name_with_two_accounts_gives_a_third_signature_to_neither():
    assert groups(f"Ann Example <1+one{GH}>", f"Ann Example <2+two{GH}>", ANN) == [[0], [1], [2]]


def test_three_unrelated_names_make_an_address_shared():
    team = [f"{name} <ann@corp.test>" for name in ("Ann Example", "Ben Sample", "Cy Model")]
    assert groups(*team) == [[0], [1], [2]]


def test_committing_on_a_colleagues_computer_does_not_join_the_two():
    assert groups(ANN, BEN, "Ben Sample <ann@example-corp.com>") == [[0], [1, 2]]


def test_a_name_that_is_common_here_joins_only_within_an_organisation():
    crowd = [f"{name} <{n}@x.test>" for n, name in enumerate(["Kun Aa", "Kun Bb", "Kun Cc", "Dd Wu", "Ee Wu", "Ff Wu"])]
    namesakes = ["Kun Wu <one@a.example>", "Kun Wu <two@a.example>", "Kun Wu <three@b.example>"]
    assert groups(*namesakes) == [[0, 1, 2]]
    assert groups(*namesakes, *crowd)[:2] == [[0, 1], [2]]


def test_a_common_name_with_one_employer_and_one_account_is_one_person():
    crowd = [f"{name} <{n}@x.test>" for n, name in enumerate(["Wei Aa", "Wei Bb", "Wei Cc", "Dd Wu", "Ee Wu", "Ff Wu"])]
    assert groups("Wei Wu <one@a.example>", f"Wei Wu <7+seven{GH}>", *crowd)[0] == [0, 1]


def test_the_mailmap_outranks_the_address_and_the_account():
    assert groups(ANN, BEN, signature("Ann Example <ann@example-corp.com>", mapped=TO_BEN)) == [[0], [1, 2]]
    assert groups(signature(BEN, account=(1, "ben")), signature(f"b <2+old{GH}>", mapped=TO_BEN)) == [[0, 1]]


def test_the_mailmap_can_name_a_placeholder_and_divide_an_address():
    assert groups(BEN, signature("root <root@localhost>", mapped=TO_BEN), "x <root@localhost>") == [[0, 1], [2]]
    dispatcher = [
        signature(f"{n[0]} <desk7@corp.test>", mapped=((n, "desk7@corp.test"),)) for n in ("Ann Aye", "Ben Bee")
    ]
    assert groups(*dispatcher) == [[0], [1]]


def test_a_decided_merge_always_holds():
    assert groups(f"Ann <1+a{GH}>", f"b[bot] <2+b[bot]{GH}>", together=[(0, 1), (0, 99)]) == [[0, 1]]


def test_a_decided_split_holds_against_the_mailmap_and_through_others():
    assert groups(BEN, signature("b <old@a.test>", mapped=TO_BEN), apart=[(0, 1)]) == [[0], [1]]
    assert groups(ANN, "Ann Example <ae@home.test>", "owl <ae@home.test>", apart=[(0, 2)]) == [[0], [1, 2]]


NAMES = ["Ann Example", "ann example", "Ann B. Example", "Ben Sample", "annexample", "root", "", "Release Bot"]
EMAILS = ["ann@a.test", "ben@a.test", "annexample@b.test", "root@localhost", "", f"1+ann{GH}", f"2+ann{GH}"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(EMAILS)), min_size=2, unique=True), st.randoms())
def test_order_ids_and_counts_change_nothing_and_no_rule_is_broken(seen, random):
    def people(found):
        return {frozenset((each.name, each.email) for each in person) for person in found}

    first = [Signature(n, name, email, 1, 0) for n, (name, email) in enumerate(seen)]
    second = [replace(each, id=-each.id, commits=random.randint(1, 9), last_at=random.randrange(9)) for each in first]
    random.shuffle(second)
    found = cluster(first, apart=[(0, 1)])
    assert people(found) == people(cluster(second, apart=[(-1, 0)]))
    assert sorted(each.id for person in found for each in person) == list(range(len(seen)))
    for person in found:
        assert not {0, 1} <= {each.id for each in person}
        assert len({is_machine([each]) for each in person}) == 1


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (f"Ann <7+annex{SERVER}>", f"x <7+renamed{SERVER}>", True),
        (f"Ann Example <7+annex{SERVER}>", f"Ann Example <9+other{GH}>", True),
        (f"Ann Example <7+annex{SERVER}>", f"Ann Example <9+other{SERVER}>", False),
        (f"Ann <7+annex{SERVER}>", f"Ben <7+other{GH}>", False),
        (f"alex <7+alex{SERVER}>", f"Alex Sample <9+alex{GH}>", False),
    ],
)
def test_ids_and_logins_count_only_on_their_own_forge(one, other, same):
    assert groups(one, other) == ([[0, 1]] if same else [[0], [1]])


def in_repos(pair, *repos):
    return [signature(text, repos=frozenset({repo})) for text, repo in zip(pair, repos, strict=True)]


@pytest.mark.parametrize(
    "pair",
    [
        ("oxbowly <git@oxbowly.example>", "oxbowly <oxbowly@corp.example>"),
        ("oxbowly <one@a.example>", "Oxbowly <oxbowly@b.example>"),
        ("Wren <wren@home.example>", "Wren <wren@corp.example>"),
        ("pim <unknown>", "pim <>"),
        ("Jonas Böttgerling <one@a.example>", "Jonas Bötttgerling <two@b.example>"),
        ("Ann Quillfeather <one@a.example>", "Ann Quillfaether <two@b.example>"),
    ],
)
def test_a_distinctive_name_is_one_person_only_within_a_repository(pair):
    assert groups(*in_repos(pair, 1, 1)) == [[0, 1]]
    assert groups(*in_repos(pair, 1, 2)) == [[0], [1]]


@pytest.mark.parametrize(
    "pair",
    [
        ("Alex <alex@a.example>", "Alex <alex@b.example>"),
        ("michael <one@a.example>", "michael <two@b.example>"),
        ("Alex K <one@a.example>", "Alex K <two@b.example>"),
        ("Wei Wang <one@a.example>", "Wei Wang <two@b.example>"),
        ("wangwei <one@a.example>", "wangwei <two@b.example>"),
        ("Tariq <one@a.example>", "Tariq <two@b.example>"),
        ("labbox <ann@corp.example>", "labbox <ben@corp.example>"),
        (f"oxbowly <1+one{GH}>", f"oxbowly <2+two{GH}>"),
        ("Ann Kristensen <one@a.example>", "Ann Kristenson <two@b.example>"),
        ("Erik Johanson <one@a.example>", "Erik Johansson <two@b.example>"),
        ("Sasha Aleksandrov <one@a.example>", "Sasha Aleksandrova <two@b.example>"),
    ],
)
def test_namesakes_in_one_repository_stay_two_people(pair):
    assert groups(*in_repos(pair, 1, 1)) == [[0], [1]]


def test_somebody_who_changed_their_name_at_their_own_domain_is_one_person_and_a_companys_mailbox_is_not():
    own = [f"{name} <contact@quilla.test>" for name in ("Quilla Marsh", "Quilla Reed", "Morgan Marsh", "Quilla")]
    assert len(groups(*own)) == 1
    assert len(groups(*[f"{name} <contact@quilla.test>" for name in ("Quilla Team", "Ann Example", "Ben Sample")])) == 3
