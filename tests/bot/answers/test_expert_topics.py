"""Names that look like other words, several topics at once, and topics that only partly match."""

import pytest

from tests.bot.answers.test_experts import DARA, RECENT, ask, names, text
from tests.support.histories import ADA, BORIS, CARMEN, numbered


def add(bylines, *commits, name="app"):
    """Each commit is its author, subject, path and perhaps the file's first line."""
    history = bylines.history(name)
    history.commit_all(
        [
            (subject, {path: "".join(first) + numbered(30, path)}, by, RECENT, None, None)
            for by, subject, path, *first in commits
        ]
    )
    return bylines.add(history, f"acme/{name}")


@pytest.mark.parametrize(
    ("short", "long"), [("Java", "JavaScript"), ("Git", "GitHub"), ("Swift", "SwiftUI"), ("React", "React Native")]
)
def test_a_name_does_not_match_a_longer_one_that_starts_with_it(bylines, short, long):
    add(bylines, (ADA, f"Move the widget to {long}", "a.txt"), (BORIS, "Add notes", f"{long.replace(' ', '')}/b.txt"))
    assert names(bylines, short) == names(bylines, short.lower()) == names(bylines, f"{short} widget") == []
    assert sorted(names(bylines, long)) == ["Ada", "Boris"]
    add(bylines, (CARMEN, f"Call {short} from {long}", "c.txt"), name="more")
    assert names(bylines, short) == ["Carmen"]


def test_the_start_of_an_identifier_or_of_the_same_name_still_matches(bylines):
    add(bylines, (ADA, "Add RedisCache", "a.py"), (BORIS, "Use DynamoDB", "b.py"), (CARMEN, "Add carts", "Cart.java"))
    assert [names(bylines, topic) for topic in ("Redis", "Dynamo", "Java")] == [["Ada"], ["Boris"], ["Carmen"]]


@pytest.mark.parametrize(
    ("name", "subject", "path", "line"),
    [
        ("Spring", "Spring cleaning", "App.java", "import org.springframework.boot.SpringApplication;\n"),
        ("Express", "Parse a cron expression", "app.js", "import express from 'express';\n"),
        ("Rust", "Shake the rust off the build", "app.rs", ""),
    ],
)
def test_an_everyday_word_is_not_the_technology(bylines, name, subject, path, line):
    add(bylines, (ADA, subject, "a.txt"))
    assert names(bylines, name) == names(bylines, name.lower()) == []
    assert "only in another sense" in text(bylines, name)
    add(
        bylines,
        (BORIS, "Add a server", path, line),
        (CARMEN, f"Explain why we use {name}", "c.txt"),
        (DARA, f"{name.lower()}: tune it", "d.txt"),
        name="more",
    )
    assert sorted(names(bylines, name)) == sorted(names(bylines, name.lower())) == ["Boris", "Carmen", "Dara"]


def test_a_repository_may_have_a_thing_of_its_own_with_a_technologys_name(bylines):
    add(bylines, (ADA, "Draw lines", "src/arrow.ts"), (BORIS, "Bind the arrow to a box", "src/box.ts"))
    assert sorted(names(bylines, "arrow")) == sorted(names(bylines, "arrows")) == ["Ada", "Boris"]
    assert names(bylines, "arrow box") == ["Boris"]
    assert names(bylines, "Apache Arrow") == []


@pytest.fixture
def queues(bylines):
    add(
        bylines,
        *((ADA, f"Tune redis {n}", f"a{n}.py") for n in range(6)),
        *((BORIS, f"Retry celery tasks {n}", f"b{n}.py") for n in range(6)),
        *((CARMEN, f"Pool redis connections {n}", f"c{n}.py") for n in range(2)),
        (CARMEN, "Schedule celery", "c.py"),
        (DARA, "Add payroll export", "pay/d.py"),
    )


def test_two_topics_name_who_knows_both(bylines, queues):
    for topic in ("redis and celery", "celery, redis", "both Redis & celrey", "c.py and redis"):
        assert names(bylines, topic) == ["Carmen"], topic
    answer = bylines.text("who knows about redis and celery?")
    assert answer.startswith("Ask **Carmen Villalobos** about both “redis” and “celery”.")
    assert "(2 on “redis”, 1 on “celery”)" in answer
    assert "Pool redis" in answer
    assert "Schedule celery" in answer
    assert sorted(names(bylines, "redis or celery")) == ["Ada", "Boris", "Carmen"]


def test_where_nobody_knows_both_the_best_for_each_is_named_as_such(bylines, queues):
    assert text(bylines, "redis and payroll").startswith(
        "I found nobody who knows both “redis” and “payroll”. "
        "Ask **Ada Lindgren** about “redis” and **Dara Whitlock** about “payroll”."
    )


def test_nobody_is_named_for_half_of_a_topic(bylines, queues):
    for topic in ("payroll and kafka", "payroll redis", "payroll export kafka", "payroll export for kafka streams"):
        assert names(bylines, topic) == [], topic
    assert "No commit is about “kafka”." in text(bylines, "payroll and kafka")
    buttons = ask(bylines, "payroll and kafka").reply.parts[-1].items
    assert buttons[0].label == "Only “payroll”"


def test_words_that_no_commit_has_together_name_only_those_who_worked_on_each(bylines, queues):
    assert names(bylines, "redis celery") == ["Carmen"]
    assert "3 related commits" in text(bylines, "redis celery")
