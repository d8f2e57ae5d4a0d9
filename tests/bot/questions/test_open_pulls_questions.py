from dataclasses import replace
from datetime import date

import pytest

from bot.answers.kinds import KINDS
from bot.questions.context import Context
from bot.questions.directory import Directory, KnownPerson, KnownRepo, KnownTeam
from bot.questions.open_pulls import read_open_pulls_question
from bot.questions.parse import parse
from bot.questions.question import UNFINISHED, Intent, Problem

ME, JAMES, WILL = 1, 2, 3
PEOPLE = [KnownPerson(ME, "Ada Lindgren"), KnownPerson(JAMES, "James Okoro"), KnownPerson(WILL, "Will Harrow")]
DIRECTORY = Directory(PEOPLE, [KnownRepo(1, "acme/api")]).with_teams([KnownTeam(1, "payments")])
CONTEXT = Context(KINDS, DIRECTORY, date(2026, 9, 15), ME)
OPEN, REVIEWS = Intent.OPEN_PULLS, Intent.REVIEW_REQUESTS


@pytest.mark.parametrize(
    ("text", "intent", "people", "repos"),
    [
        ("What does James have open?", OPEN, (JAMES,), ()),
        ("james's open PRs in api", OPEN, (JAMES,), (1,)),
        ("what PRs does James Okoro have open right now", OPEN, (JAMES,), ()),
        ("does Will have anything in flight", OPEN, (WILL,), ()),
        ("open pull requests by James and Will", OPEN, (JAMES, WILL), ()),
        ("which of my PRs are still waiting for review", OPEN, (ME,), ()),
        ("got a 1:1 with james, what does he have open", OPEN, (JAMES,), ()),
        ("what did James leave unfinished before he left", OPEN, (JAMES,), ()),
        ("what did James have open when he left", OPEN, (JAMES,), ()),
        ("what's James working on that isn't merged", OPEN, (JAMES,), ()),
        ("do I have any reviews waiting", REVIEWS, (ME,), ()),
        ("show me open merge requests", OPEN, (), ()),
        ("whose PRs are still sitting open in api", OPEN, (), (1,)),
        ("what's waiting for review", OPEN, (), ()),
        ("what is waiting for my review", REVIEWS, (ME,), ()),
        ("anything for me to review?", REVIEWS, (ME,), ()),
        ("what should I review today", REVIEWS, (ME,), ()),
        ("my review queue", REVIEWS, (ME,), ()),
        ("which PRs need my approval", REVIEWS, (ME,), ()),
        ("how many PRs are waiting on James for review in api", REVIEWS, (JAMES,), (1,)),
        ("what is waiting for a review from Will", REVIEWS, (WILL,), ()),
    ],
)
def test_what_is_in_flight_is_read_by_rule(text, intent, people, repos):
    question = parse(text, CONTEXT)
    assert (question.intent, question.people, question.repos, question.ignored) == (intent, people, repos, ())


@pytest.mark.parametrize(
    "text",
    [
        "who should review my open PR",
        "who knows about open pull requests",
        "how many PRs did James open last month",
        "why did we drop draft PRs",
        "what issues are open",
        "what did James do in the middle of March",
        "what did James review",
        "what is James waiting on",
        "who wrote the progress bar",
        "open PRs that are not drafts",
        "what depends on James, and what does he have open",
        "write my self-review",
    ],
)
def test_a_question_that_only_shares_its_words_is_left_to_the_classifier(text):
    assert read_open_pulls_question(text, CONTEXT) is None


def test_he_is_the_person_of_the_conversation_and_a_follow_up_keeps_the_kind():
    after = replace(CONTEXT, previous=parse("who is James", CONTEXT))
    question = parse("what was he in the middle of", after)
    assert (question.intent, question.people, question.argument) == (OPEN, (JAMES,), UNFINISHED)
    assert parse("what was he in the middle of", CONTEXT).problem is Problem.MISSING_PERSON
    following = parse("and Will?", replace(CONTEXT, previous=parse("what is waiting for my review", CONTEXT)))
    assert (following.intent, following.people) == (REVIEWS, (WILL,))


def test_no_word_that_narrows_is_dropped_in_silence():
    assert parse("what does the payments team have open", CONTEXT).scope.teams == (1,)
    assert parse("what does Zebulon have open", CONTEXT).problem is Problem.UNKNOWN_PERSON
    assert parse("what does James Zebulon have open", CONTEXT).problem is Problem.UNKNOWN_PERSON
    assert parse("what is waiting for my review", replace(CONTEXT, asker=None)).problem is Problem.UNKNOWN_ASKER
    for text, unused in [
        ("any stale PRs", "stale"),
        ("open PRs about caching", "caching"),
        ("what did James have open last month", "last month"),
        ("which of James's PRs are waiting for my review", "James"),
    ]:
        assert [words for words, _ in parse(text, CONTEXT).ignored] == [unused]
