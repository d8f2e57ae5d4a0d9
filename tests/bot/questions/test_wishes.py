from dataclasses import replace
from datetime import date, time

import pytest

from bot.answers.kinds import KINDS
from bot.questions.commands import read_command
from bot.questions.context import Context
from bot.questions.directory import Directory, KnownPerson, KnownRepo, KnownTeam
from bot.questions.instant import is_instant
from bot.questions.parse import parse
from bot.questions.question import Intent, Question
from bot.questions.wish_words import read_wish
from bot.questions.wishes import wishes_for_digest
from profiles.scope import Scope

PEOPLE = [KnownPerson(1, "Ann Example"), KnownPerson(2, "Will Okafor")]
DIRECTORY = Directory(PEOPLE, [KnownRepo(1, "acme/api"), KnownRepo(2, "acme/web")]).with_teams(
    [KnownTeam(1, "storage")]
)
CONTEXT = Context(KINDS, DIRECTORY, date(2025, 10, 15), 1)
STORAGE, WEEKLY, MONTHLY = Scope(teams=(1,)), {"how often": "weekly"}, {"how often": "monthly"}
FRIDAY = WEEKLY | {"weekday": 4}
WISHES = {
    "send me an update on @storage every Friday at 4pm": (STORAGE, FRIDAY | {"at": time(16)}),
    "send me a weekly update on @storage": (STORAGE, WEEKLY),
    "change the digest to weekly": (Scope(), WEEKLY),
    "move the digest to Friday": (Scope(), FRIDAY),
    "Can you move the digest from Monday to Friday?": (Scope(), FRIDAY),
    "switch the weekly digest to monthly": (Scope(), MONTHLY),
    "the digest should come on Friday instead of Monday": (Scope(), FRIDAY),
    "I'd like a monthly recap of api and web, please": (Scope(repos=(1, 2)), MONTHLY),
    "every Friday afternoon, post what Ann shipped last week": (Scope((1,)), FRIDAY | {"at": time(14)}),
    "keep me posted on rate limiting in api": (Scope(repos=(1,), topic="rate limiting"), {}),
    "could we get a summary of the storage team's fixes on Fridays": (Scope(teams=(1,), kinds=("fix",)), FRIDAY),
    "I will need a report on Will's work on the 15th of each month": (Scope((2,)), MONTHLY | {"day": 15}),
    "set up a digest for src/billing except web": (Scope(paths=("src/billing",), without=Scope(repos=(2,))), {}),
    "can we have the digest on the 15th instead": (Scope(), MONTHLY | {"day": 15}),
    "the digest is too noisy, only include fixes": (Scope(kinds=("fix",)), {}),
    "stop including web in the digest": (Scope(without=Scope(repos=(2,))), {}),
    "get me a weekly summary of what I did": (Scope((1,)), WEEKLY),
    "send me the weekly digest from now on": (Scope(), WEEKLY),
    "add api to the digest": (Scope(repos=(1,)), {}),
    "remove api from the digest": (Scope(without=Scope(repos=(1,))), {}),
}


@pytest.mark.parametrize("text", WISHES)
def test_a_wish_is_understood_and_never_goes_to_a_model(text):
    question, wish = parse(text, CONTEXT), read_wish(text, CONTEXT)
    assert (question.intent, question.scope, wish.request.timing) == ("start_digest", *WISHES[text])
    assert not wish.remarks and not wish.unknown
    assert is_instant(text, question, CONTEXT, model_asked_back=False)


@pytest.mark.parametrize(
    "text",
    [
        *("weekly update for storage last week", "digest for March", "digest", "weekly update for storage"),
        *("send me the digest for March", "write my weekly update", "give me a monthly summary for 2024"),
        *("when is the next digest", "who changed the digest code", "send me Ann's commits for each month"),
        *("how many commits land on Fridays", "make the summary shorter", "give me an update on storage"),
        *(
            "stop sending me the weekly update",
            "monthly summary of api",
            "post the weekly digest now",
            "send the monthly report",
        ),
        *("send me an update on storage for the weekly meeting", "summary of commits made on Fridays"),
    ],
)
def test_a_question_is_no_wish(text):
    assert not wishes_for_digest(text)


def test_a_wish_to_stop_and_a_wish_not_to_be_named_lead_elsewhere():
    assert parse("stop sending me the weekly update", CONTEXT).intent == "stop_digest"
    assert parse("remove me from the digest", CONTEXT).intent == "opt_out"


def test_what_cannot_be_used_is_kept_or_remarked_on():
    wish = read_wish("send me a daily update on @nobody and the falcon team", CONTEXT)
    assert [typed for _, typed in wish.unknown] == ["@nobody", "falcon"]
    assert "can’t do “daily”" in wish.remarks[0]


def test_an_edit_of_a_models_text_is_no_wish():
    after = replace(CONTEXT, previous=Question(Intent.MODEL))
    assert read_command("add the numbers to my weekly update", after) is None
    assert read_command("move the weekly update to Friday", after).intent == "start_digest"


def test_this_is_the_answer_before():
    after = replace(CONTEXT, previous=parse("repo api last week", CONTEXT))
    assert parse("send me this every Monday", after).scope == Scope(repos=(1,))
