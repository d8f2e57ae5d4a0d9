from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.answers.kinds import KINDS
from bot.questions.context import Context, History
from bot.questions.dates import parse_period
from bot.questions.directory import Directory, KnownPerson, KnownRepo, KnownTeam
from bot.questions.encoding import LIMIT, decode, encode
from bot.questions.parse import parse
from bot.questions.people import find_people
from bot.questions.question import Intent, Problem, Question
from profiles.errors import BylinesError
from profiles.scope import Scope
from training import phrasings

NAMES = ("Ann Example", "Ben Okafor", "Ben Lindqvist", "Wen Chen", "April Young", "Will Marsh", "王伟", "J. R. Moss")
NAMES += ("Marc Dubois", "Marc", "Quill")
PEOPLE = [KnownPerson(n, name) for n, name in enumerate(NAMES, 1)]
REPOS = [KnownRepo(1, "acme/api"), KnownRepo(2, "acme/zephyr")]
DIRECTORY = Directory(PEOPLE, REPOS).with_teams([KnownTeam(1, "payments", "pay", "S1"), KnownTeam(2, "Core Services")])


class Known(History):
    def mentions(self, topic):
        return topic not in ("nosuchrepo", "quantum")

    def has_path(self, path, repos):
        return path.startswith("src/")

    def active(self, people, scope):
        return [one for one in people if not scope.repos or one % 2 + 1 in scope.repos]

    def own_teams(self):
        return [1]


CONTEXT = Context(KINDS, DIRECTORY, date(2025, 10, 15), 1, history=Known())


def ask(*texts):
    question = None
    for text in texts:
        question = parse(text, replace(CONTEXT, previous=question and decode(encode(question))))
    return question


def test_every_stored_phrasing_is_answered_or_offered_first():
    """They are training data, so this guards the rules around the models and says nothing of new questions."""
    path = Path(phrasings.__file__).with_suffix(".tsv")
    assert [wrong for wrong in phrasings.misses(path, phrasings.CASTS[:1], offers_count=True) if wrong] == []


@pytest.mark.parametrize(
    ("text", "person"),
    [
        ("who is ann exmaple", 1),
        ("anns skills", 1),
        ("what did april do in may", 5),
        ("what did will do", 6),
        ("/bylines *王伟*", 7),
        ("history J. R. Moss", 8),
        ("what did ben do in api", 2),
    ],
)
def test_a_person_is_found_however_they_are_named(text, person):
    assert ask(text).people == (person,)


@pytest.mark.parametrize(
    ("text", "problem", "words"),
    [
        ("who is Ann Sample", Problem.UNKNOWN_PERSON, "Ann Sample"),
        ("what did Zzyzx do in may", Problem.UNKNOWN_PERSON, "Zzyzx"),
        ("what did wei chen do", Problem.UNKNOWN_PERSON, "wei chen"),
        ("who is <@U9|zed>", Problem.UNKNOWN_PERSON, "@zed"),
        ("ben's skills", Problem.AMBIGUOUS_PERSON, "ben"),
        ("what did ann do in nosuchrepo", Problem.UNKNOWN_REPO, "nosuchrepo"),
        ("who knows caching in nosuchrepo", Problem.UNKNOWN_REPO, "nosuchrepo"),
        ("repo nosuchrepo", Problem.UNKNOWN_REPO, "nosuchrepo"),
        ("remove zephyrr", Problem.UNKNOWN_REPO, "zephyrr"),
        ("history ann 2025-02-30", Problem.UNKNOWN_PERIOD, "2025-02-30"),
        ("history ann since 31 February 2025", Problem.UNKNOWN_PERIOD, "since 31 February 2025"),
    ],
)
def test_what_is_in_doubt_is_asked_back(text, problem, words):
    assert (ask(text).problem, ask(text).argument) == (problem, words)


@pytest.mark.parametrize("answer", ["2", "the second one", "Ben Lindqvist", "lindqvist"])
def test_a_typed_answer_completes_the_question(answer):
    assert ask("bugs ben fixed in april", answer) == ask("bugs Ben Lindqvist fixed in april")


def test_follow_ups_inherit_and_new_questions_do_not():
    assert ask("who knows caching in api", "anyone else?") == Question(
        Intent.EXPERTS, Scope(repos=(1,), topic="caching"), page=1
    )
    assert ask("history ann in api", "all repos") == Question(Intent.HISTORY, Scope((1,)))
    assert ask("history ann in api 2024", "who is will") == Question(Intent.PROFILE, Scope((6,)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("add <https://example.com/A/b.git>", Question(Intent.ADD, argument="https://example.com/A/b.git")),
        ("restrict api <#C1|core>", Question(Intent.RESTRICT, Scope(repos=(1,)), argument="api <#C1|core>")),
        ("merge ann and me", Question(Intent.MERGE, Scope((1,)), argument="ann and me")),
        ("call me Annie", Question(Intent.RENAME, argument="Annie")),
        ("claim <mailto:a@b.example|a@b.example>", Question(Intent.CLAIM, argument="a@b.example")),
        ("subscribe", Question(Intent.SUBSCRIBE)),
        ("hide me", Question(Intent.OPT_OUT)),
        ("name someone who knows rust", Question(Intent.EXPERTS, Scope(topic="rust"))),
    ],
)
def test_commands_need_clear_wording(text, expected):
    assert ask(text) == expected


def test_a_list_of_names_gives_people_or_a_clarification():
    assert find_people("ann, Wen Chen and will", CONTEXT) == [1, 4, 6]
    assert find_people("ann and ben", CONTEXT).problem is Problem.AMBIGUOUS_PERSON


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("december", "2024-12-01", "2024-12-31"),
        ("2025", "2025-01-01", "2025-12-31"),
        ("last quarter", "2025-07-01", "2025-09-30"),
        ("H1", "2025-01-01", "2025-06-30"),
        ("last week", "2025-10-06", "2025-10-12"),
        ("since march", "2025-03-01", "2025-10-15"),
        ("lately", "2025-07-18", "2025-10-15"),
        ("the last six months", "2025-04-16", "2025-10-15"),
        ("between nov and feb", "2024-11-01", "2025-02-28"),
        ("jan-mar 2024", "2024-01-01", "2024-03-31"),
        ("before 2024-03-05", "1970-01-01", "2024-03-04"),
        ("the last quarter of 2024", "2024-10-01", "2024-12-31"),
        ("last summer", "2025-06-01", "2025-08-31"),
        ("the first half of march", "2025-03-01", "2025-03-15"),
        ("the last two months of '24", "2024-11-01", "2024-12-31"),
        ("the week of march 5", "2025-03-03", "2025-03-09"),
        ("the year before last", "2023-01-01", "2023-12-31"),
        ("between christmas and new year", "2024-12-25", "2025-01-01"),
    ],
)
def test_a_period_has_the_right_days(text, start, end):
    period = parse_period(text, CONTEXT.today)
    assert (str(period.start), str(period.end)) == (start, end)


@pytest.mark.parametrize("value", ["", "[]", '{"i":"x"}', '{"p":["1"]}', '{"n":-1}', '{"d":[1,2,3]}', '{"c":[1]}'])
def test_a_bad_button_value_is_a_plain_error(value):
    with pytest.raises(BylinesError):
        decode(value)


WORDS = "who knows ben ann april since in api and not me 0 9999 last days q7 v1.2 to 's ` <@U1> @ merge add repo - ²"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4)).map(" ".join), min_size=1, max_size=2))
def test_any_text_gives_a_question_that_fits_a_button(texts):
    value = encode(ask(*texts))
    assert len(value) < LIMIT
    assert encode(decode(value)) == value


@pytest.mark.parametrize(
    "subject",
    [
        "Fix typo in the March 2024 release notes",
        "remove the best effort retry, not needed since v1.2",
        "[ci] add Ann Example to the owners",
        "api: do not rank results in May",
        "Add resizing in Zephyr",
        "Update dependencies",
        "who cares (#412)",
    ],
)
def test_a_pasted_subject_is_the_whole_topic(subject):
    assert ask(f"who knows about {subject}") == Question(Intent.EXPERTS, Scope(topic=subject))


def test_a_scope_is_taken_off_the_end_of_a_pasted_subject():
    question = ask("who knows about Fix the leak in workers in zephyr last year besides Wen Chen?")
    assert (question.scope.topic, question.repos, question.scope.without.people) == (
        "Fix the leak in workers",
        (2,),
        (4,),
    )
    assert question.period.start == date(2024, 1, 1)


def test_a_lone_name_that_others_share_is_asked_back_with_the_exact_one_first():
    for text in ("Marc", "who is marc", "what did Marc do in april"):
        assert [choice.question.people for choice in ask(text).choices] == [(10,), (9,)]
        assert ask(text).problem is Problem.AMBIGUOUS_PERSON
    assert ask("@Marc").people == ask("marc's skills", "Marc").people == ask("marc", "just marc").people == (10,)
    assert ask("Quill").people == (11,)


def test_a_follow_up_keeps_an_unanswered_doubt_open():
    assert ask("what did ben do", "and in april?") == ask("what did ben do in april")
    assert ask("what did ben do", "and in april?", "2") == ask("what did Ben Lindqvist do in april")
    assert ask("what did ben do in nosuchrepo", "and in april?").problem is Problem.AMBIGUOUS_PERSON
    assert ask("who should i ask", "and last year?").problem is Problem.MISSING_TOPIC


def test_thanks_do_not_end_a_conversation():
    assert ask("history ann", "great, thanks").problem is Problem.THANKS
    assert ask("history ann", "great, thanks", "and in april?") == ask("history ann april")


def test_a_month_that_follows_up_an_earlier_year_is_in_that_year():
    assert ask("history ann march 2023", "and in april?") == ask("history ann april 2023")
    assert ask("history ann december", "and in april?") == ask("history ann april 2025")


@pytest.mark.parametrize("form", ["hey team, quick q: {}", "{} thx", "out of curiosity {}, thanks in advance! 🙏"])
@pytest.mark.parametrize("text", ["who knows caching", "ann skills", "who works on zephyr", "digest"])
def test_politeness_changes_nothing(form, text):
    assert ask(form.format(text)) == ask(text)


@pytest.mark.parametrize("text", ["what has ann been up to last month", "were ann's changes rolled back in september"])
def test_the_end_of_a_verb_is_not_the_start_of_a_period(text):
    assert (ask(text).period.start, ask(text).period.end) == (date(2025, 9, 1), date(2025, 9, 30))


@pytest.mark.parametrize(
    ("texts", "earlier", "later"),
    [
        (["ann's H1 compared to H2 2024"], "2024-07-01", "2025-01-01"),
        (["how has my focus shifted from 2021 to now"], "2021-01-01", "2025-01-01"),
        (["am I doing more than I was this time last year"], "2024-07-18", "2025-07-18"),
        (["history ann march", "how does that compare with the same stretch last year"], "2024-03-01", "2025-03-01"),
    ],
)
def test_a_comparison_finds_both_of_its_periods(texts, earlier, later):
    question = ask(*texts)
    assert (str(question.before.start), str(question.period.start)) == (earlier, later)


def test_periods_build_on_each_other():
    assert ask("what did ann do last year in March") == ask("what did ann do in March 2024")
    assert ask("history ann april", "and the month before?") == ask("history ann march")
    assert ask("what did ann do in Febuary") == ask("what did ann do in February")


def test_an_accent_picks_among_namesakes():
    directory = Directory([KnownPerson(1, "Márk Tóth"), KnownPerson(2, "Mark Dow")], [])
    assert (directory.named("márk"), directory.named("mark")) == ([1], [1, 2])


def test_the_only_namesake_with_work_in_the_scope_is_taken_and_named():
    assert ask("what did ben do in api").assumed == (2,)


def test_only_an_attempt_at_a_name_gets_names_as_suggestions():
    for typed in ("https://example.com/ann", "search", "will do", "march"):
        assert DIRECTORY.nearest_people(typed) == [], typed
    assert DIRECTORY.nearest_people("okafur") == [2]
