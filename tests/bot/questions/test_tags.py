"""Reading ranges of tags."""

from dataclasses import replace
from datetime import date

import pytest

from bot.answers.kinds import KINDS
from bot.questions.context import Context, History
from bot.questions.directory import Directory, KnownPerson, KnownRepo
from bot.questions.encoding import decode, encode
from bot.questions.parse import parse
from bot.questions.question import Intent, Problem
from profiles.history.releases import RepoTags, Tag
from profiles.periods import DAY

API, WEB, MALL, DOCS = 1, 2, 3, 4
REPOS = {API: "acme/api", WEB: "acme/web", MALL: "acme/mall", DOCS: "acme/docs"}
TAGS = {
    API: "v1.0.0 v1.1.0 v1.2.0 cutover v2.0.0-rc.1",
    WEB: "v0.9.0 v1.0.0 v17 v18 26.01 26.02 2026-03-09 2026-04-02",
    MALL: "shop-v1.4.0 till-v0.3.0 @acme/till-ui@3.1.0 shop-v1.5.0 till-v1.5.0",
}
PEOPLE = [KnownPerson(1, "Ann Example"), KnownPerson(2, "Ben Okafor"), KnownPerson(3, "Ben Lindqvist")]


class Tagged(History):
    def tags(self, repos):
        return {repo: RepoTags(REPOS[repo], self._in_a_line(repo)) for repo in repos or TAGS if repo in TAGS}

    def _in_a_line(self, repo):
        names = enumerate(TAGS[repo].split(), 1)
        return [Tag(name, (20_000 + place) * DAY, name, reach=((0, place),)) for place, name in names]


DIRECTORY = Directory(PEOPLE, [KnownRepo(*each) for each in REPOS.items()])
CONTEXT = Context(KINDS, DIRECTORY, date(2026, 9, 15), 1, history=Tagged())


def ask(conversation):
    """Each question goes through its encoding, as in a Slack conversation."""
    question = None
    for text in conversation.split(" // "):
        question = parse(text, replace(CONTEXT, previous=question))
        assert decode(encode(question)) == question
    return question


def range_of(question):
    return (*question.repos, question.scope.after_tag, question.scope.up_to_tag)


@pytest.mark.parametrize(
    ("conversation", "wanted"),
    [
        ("what shipped in v1.2.0", (API, "v1.1.0", "v1.2.0")),
        ("what shipped in version 1.2", (API, "v1.1.0", "v1.2.0")),
        ("release notes for `v1.2.0`", (API, "v1.1.0", "v1.2.0")),
        ("what did Ann do since v1.2", (API, "v1.2.0", None)),
        ("what changed since api 1.0", (API, "v1.0.0", None)),
        ("who contributed between v1.0.0 and v1.2.0", (API, "v1.0.0", "v1.2.0")),
        ("who contributed between v1.2.0 and v1.0.0", (API, "v1.0.0", "v1.2.0")),
        ("what changed in api v1.1..v1.2", (API, "v1.1.0", "v1.2.0")),
        ("what changed from v1.1 to main", (API, "v1.1.0", None)),
        ("what changed v1.1.0..cutover", (API, "v1.1.0", "cutover")),
        ("what changed since tag cutover", (API, "cutover", None)),
        ("what changed before v1.1", (API, None, "v1.1.0")),
        ("what shipped in v2.0.0-rc.1", (API, "v1.2.0", "v2.0.0-rc.1")),
        ("what shipped in api in the last release", (API, "v1.1.0", "v1.2.0")),
        ("what was fixed in api since the last release", (API, "v1.2.0", None)),
        ("what's unreleased in api", (API, "v1.2.0", None)),
        ("which fixes in api are not released yet", (API, "v1.2.0", None)),
        ("what hasn't been released yet in api", (API, "v1.2.0", None)),
        ("what shipped in shop-v1.5.0", (MALL, "shop-v1.4.0", "shop-v1.5.0")),
        ("what shipped in shop 1.5", (MALL, "shop-v1.4.0", "shop-v1.5.0")),
        ("what shipped in @acme/till-ui@3.1.0", (MALL, None, "@acme/till-ui@3.1.0")),
        ("what changed between shop-v1.4.0 and 1.5.0", (MALL, "shop-v1.4.0", "shop-v1.5.0")),
        ("what changed since the last shop release", (MALL, "shop-v1.5.0", None)),
        ("what's unreleased in packages/shop/ in mall", (MALL, "shop-v1.5.0", None)),
        ("what shipped in 26.02", (WEB, "26.01", "26.02")),
        ("who is new in v18", (WEB, "v17", "v18")),
        ("what shipped in 2026-04-02", (WEB, "2026-03-09", "2026-04-02")),
        ("what changed since release 2026-03-09", (WEB, "2026-03-09", None)),
        ("what did Ann do in v1.2.0 // just fixes // what about Okafor", (API, "v1.1.0", "v1.2.0")),
        ("what did Ann do in April // and in v1.2.0?", (API, "v1.1.0", "v1.2.0")),
        ("what did Ann do in v1.2.0 // and the release before?", (API, "v1.0.0", "v1.1.0")),
        ("what did Ann do in api in v1.0.0 // and in web?", (WEB, "v0.9.0", "v1.0.0")),
        ("what's unreleased in api // just fixes // and in web?", (WEB, "2026-04-02", None)),
        ("what shipped in v1.0.0 // web", (WEB, "v0.9.0", "v1.0.0")),
        ("what shipped in 1.5.0 // till", (MALL, "till-v0.3.0", "till-v1.5.0")),
        ("what shipped in api in v1.3 // v1.1", (API, "v1.0.0", "v1.1.0")),
        ("what did Ben do in v1.2.0 // Okafor", (API, "v1.1.0", "v1.2.0")),
    ],
)
def test_tags_become_the_scope(conversation, wanted):
    question = ask(conversation)
    assert (range_of(question), question.period, question.problem, question.ignored) == (wanted, None, None, ())
    assert question.intent != Intent.RELEASES


@pytest.mark.parametrize(
    ("text", "problem", "labels"),
    [
        ("what shipped in v1.0.0", Problem.TAG_IN_SEVERAL_REPOS, ["acme/web", "acme/api"]),
        ("what shipped in 1.5.0", Problem.AMBIGUOUS_TAG, ["shop-v1.5.0", "till-v1.5.0"]),
        ("what's unreleased in mall", Problem.AMBIGUOUS_TAG, ["till-v1.5.0", "shop-v1.5.0", "@acme/till-ui@3.1.0"]),
        ("what shipped in api since v1.3", Problem.UNKNOWN_TAG, ["v1.2.0", "v1.1.0", "v1.0.0"]),
        ("what shipped in mall in shop-v1.6.0", Problem.UNKNOWN_TAG, ["shop-v1.5.0", "shop-v1.4.0"]),
        ("what shipped in docs since v1.2.0", Problem.NO_RELEASE, []),
        ("what's unreleased in docs", Problem.NO_RELEASE, []),
    ],
)
def test_a_tag_in_doubt_is_asked_back_and_each_choice_is_whole(text, problem, labels):
    question = ask(text)
    assert (question.problem, [choice.label for choice in question.choices]) == (problem, labels)
    assert all(choice.question.scope.has_tags and len(choice.question.repos) == 1 for choice in question.choices)


@pytest.mark.parametrize(
    "conversation", ["what did Ann do in v1.2.0 // and in April?", "what did Ann do since 2026-03-09"]
)
def test_days_are_no_tags_and_replace_them(conversation):
    scope = ask(conversation).scope
    assert scope.period and not scope.has_tags


def test_a_range_may_have_a_date_at_one_end():
    question = ask("what changed between v1.1 and May")
    assert (range_of(question), question.period.end) == ((API, "v1.1.0", None), date(2026, 5, 31))


@pytest.mark.parametrize("text", ["who knows about python 3.12", "who knows about v8", "what did Ann do in 1.5 years"])
def test_a_number_that_is_no_tag_is_left_alone(text):
    question = ask(text)
    assert not (question.scope.has_tags or question.problem)


@pytest.mark.parametrize(
    ("conversation", "words"),
    [
        ("bus factor of api since v1.1", "since v1.1"),
        ("what shipped in v1.2.0 // who has gone quiet there", "v1.1.0..v1.2.0"),
        ("what changed in api this year except v1.2", "v1.2"),
    ],
)
def test_tags_that_cannot_be_honoured_are_said_back(conversation, words):
    question = ask(conversation)
    assert ([typed for typed, _ in question.ignored], question.scope.has_tags) == ([words], False)


@pytest.mark.parametrize("text", ["compare v1.2 with v1.0", "api v1.0 vs v1.2", "compare api v1.0 to v1.2"])
def test_two_releases_are_compared_in_their_order(text):
    question = ask(text)
    assert (question.intent, question.before.up_to_tag) == (Intent.COMPARISON, "v1.0.0")
    assert range_of(question) == (API, "v1.1.0", "v1.2.0")


@pytest.mark.parametrize("text", ["who cut v1.2.0", "when was the last release", "what is the latest release of api"])
def test_a_question_about_a_release_itself_gets_the_list(text):
    assert ask(text).intent == Intent.RELEASES
