from dataclasses import replace
from datetime import date, time

import pytest

from bot.answers.kinds import KINDS
from bot.questions.context import Context
from bot.questions.directory import Directory, KnownPerson, KnownRepo, KnownTeam
from bot.questions.parse import parse
from bot.questions.question import Intent, Question
from bot.questions.subscription import read_subscription
from profiles.errors import BylinesError

NAMES = ("Ann Example", "Acme Security", "Will Okafor", "Jo Phoenix", "Est Okoro")
REPOS = ("acme/api", "acme/web", "acme/tools", "acme/repo-tools")


def context(*more):
    people = [KnownPerson(number, name) for number, name in enumerate(NAMES, 1)]
    repos = [KnownRepo(number, name) for number, name in enumerate((*REPOS, *more), 1)]
    return Context(KINDS, Directory(people, repos).with_teams([KnownTeam(1, "billing")]), date(2025, 10, 15), 1)


def subscription(text, *repos):
    question = parse(text, known := context(*repos))
    return read_subscription(question.argument, known)


UNDERSTOOD = {
    Intent.RESTRICT: (
        "restrict api to the <#C1|secret> channel",
        "please restrict the api repo to members of <#C1|secret> only.",
        "restrict access to acme/api to the private channel <#C1>",
        "Restrict `api` to just this channel",
        "repo restrict api <#C1|>",
    ),
    Intent.UNRESTRICT: ("unrestrict the api repository", "can you unrestrict api?"),
    Intent.REMOVE: ("remove the api repo from bylines", "stop tracking api", "`/bylines remove api`"),
}
MALFORMED = {
    Intent.RESTRICT: (
        *("restrict api to secret", "restrict api to <#C1|a> and <#C2|b>", "restrict api from <#C1|general>"),
        *("restrict api and web to <#C1>", "restrict api to everyone except <#C1>", "restrict api <#C1> until friday"),
        *("limit api to <#C1|secret>", "make api private", "restrict api to <@U1>", "restrict api?"),
    ),
    Intent.UNRESTRICT: ("unrestrict api for <#C1>", "unrestrict api and web", "lift the restriction on api"),
    Intent.REMOVE: ("remove api and web", "remove api tomorrow", "delete api", "remove api from <#C1>"),
    Intent.ADD: ("add acme/new but only for <#C1>", "add the new mobile repo"),
    Intent.TEAM: (
        "add <@U1> to the payments team",
        "remove me from the payments team",
        "team rename a b",
        "add Ann to billing",
    ),
    Intent.RENAME: ("call me back later", "call me at 5", "call me <@U1>", "call me", "rename Ann to Annie"),
    Intent.OPT_OUT: (
        "opt out of the digest",
        "remove me from this",
        "opt Ann out",
        "opt out?",
        "opt out of api",
        "how do I opt out?",
        "what happens if I opt out",
    ),
    Intent.OPT_IN: ("opt in to the digest", "show me again", "unhide Ann"),
    Intent.UNSUBSCRIBE: ("unsubscribe?", "unsub", "pause the digest"),
    Intent.SUBSCRIBE: ("subscribe?",),
    Intent.CLAIM: ("claim my commits", "claim that Ann broke it"),
}


@pytest.mark.parametrize(("intent", "text"), [(intent, text) for intent in UNDERSTOOD for text in UNDERSTOOD[intent]])
def test_a_command_is_understood_as_people_type_it(intent, text):
    question = parse(text, context())
    assert (question.intent, question.repos, question.problem) == (intent, (1,), None)


@pytest.mark.parametrize(("intent", "text"), [(intent, text) for intent in MALFORMED for text in MALFORMED[intent]])
def test_a_command_that_is_not_understood_in_full_is_not_guessed_at(intent, text):
    question = parse(text, context())
    assert (question.intent, question.problem) == (intent, "malformed")


@pytest.mark.parametrize(
    "text",
    [
        *("name Redis owners", "Name Kubernetes Experts", "name api contributors"),
        *("add Will too", "restrict that to api", "remove the bot commits"),
    ],
)
def test_a_sentence_that_only_begins_like_a_command_is_a_question(text):
    previous = parse("who works on web", context())
    assert parse(text, replace(context(), previous=previous)).intent in (*KINDS, Intent.CLARIFY, Intent.NONE)


def test_names_are_taken_whole():
    assert parse("restrict repo-tools", context()).repos == (4,)
    assert parse("add acme/new to bylines", context()) == Question(Intent.ADD, argument="acme/new")
    for name in ("Maria do Carmo", "Will Young", "mara"):
        assert parse(f"call me {name} from now on", context()) == Question(Intent.RENAME, argument=name)


@pytest.mark.parametrize("word", ["work", "people", "team", "updates", "digest", "us", "here", "time"])
def test_a_filler_word_that_names_a_repository_is_that_repository(word):
    for text in (f"subscribe {word}", f"unsubscribe from {word}"):
        assert subscription(text, f"acme/{word}").scope.repos == (5,)
    assert subscription("unsubscribe from the weekly digest", f"acme/{word}").scope.repos is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"subscribe {word}", "no repository") for word in ("security", "Security", "for security", "phoenix")),
        *((text, "“work”") for text in ("unsubscribe work", "subscribe work weekly", "unsubscribe the work digest")),
        ("unsubscribe from", "“from”"),
        ("subscribe at 9am EST", "America/New_York"),
        ("subscribe at 9 pacific time", "America/Los_Angeles"),
        ("subscribe at 14:00 Berlin time", "Europe/Berlin"),
        ("subscribe for Ann at 9am PT", "America/Los_Angeles"),
        ("subscribe at 9am UTC+2", "time zone. Give a region"),
        ("unsubscribe all", "could be the repository acme/all"),
    ],
)
def test_a_subscription_rests_on_no_guess(text, cause):
    with pytest.raises(BylinesError, match=cause):
        subscription(text, "acme/all")


def test_people_and_times_that_are_clear_are_still_understood():
    for words, person in {"ann": 1, "for Will": 3, "to the digest for okafor": 3, "Acme Security": 2}.items():
        assert subscription(f"subscribe {words}").scope.people == (person,)
    assert subscription("subscribe this channel to the digest at 9 UTC time").timing == {"at": time(9), "zone": "UTC"}


@pytest.mark.parametrize("link", ["http://README.md", "http://readme.md", "https://readme.md/"])
def test_a_file_that_slack_made_a_link_of_is_the_file(link):
    assert parse(f"who knows <{link}|README.md>", context()) == parse("who knows README.md", context())
