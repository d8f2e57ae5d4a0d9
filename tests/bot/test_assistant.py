import json
import random

import pytest

from bot.answers.kinds import KINDS
from bot.assistant import Assistant
from bot.questions.encoding import decode
from bot.questions.question import Intent, Question
from bot.render.blocks import notification_text, to_blocks
from bot.render.markdown import to_markdown
from bot.render.reply import Controls, Menu
from jobs.people import decide, person_identities
from jobs.sync.tracking import add_repo, restrict_repo
from jobs.teams import Editor, add_to_team
from profiles.errors import BylinesError
from profiles.people.decisions import Action
from profiles.periods import month_period
from profiles.scope import Scope
from tests.support.histories import ADA, numbered
from tests.support.installations import TODAY, viewer_with
from tests.support.slack_checks import assert_no_mention, check_blocks
from tests.support.teams import ADA_EMAIL, shop

ABOUT_PEOPLE = ("profile", "history", "skills", "network", "quality", "counted", "depends")
ABOUT_REPOS = ("repo", "contributors", "newcomers", "digest", "depends", "experts", "status", "help")


def every_answer(bylines, asker, people, topic, whole):
    assistant = Assistant(bylines.installation)
    for period in (None, month_period("2026-04")):
        questions = [Question(intent, Scope(period=period)) for intent in ABOUT_REPOS]
        questions += [Question(i, Scope((person,), period=period)) for i in ABOUT_PEOPLE for person in people]
        questions += [Question(Intent.NETWORK, Scope(tuple(people[:2]), period=period))]
        questions += [
            Question(Intent.EXPERTS, Scope(topic=topic)),
            Question(Intent.SKILLS, Scope(tuple(people[:1]), topic=topic)),
        ]
        for question in questions:
            yield assistant.answer(question, asker, TODAY, whole=whole, with_report=True)


def everything_said(bylines, asker, people, topic):
    answers = (answer for whole in (True, False) for answer in every_answer(bylines, asker, people, topic, whole))
    return "\n".join(to_markdown(each.reply) + json.dumps([each.report, each.people, each.repos]) for each in answers)


def people_named(bylines, *names):
    return [bylines.ask(f"who is {name}").question.people[0] for name in names]


def test_the_examples_in_the_help_are_understood(bylines):
    shop(bylines)
    add_to_team(bylines.installation, "tills", people_named(bylines, "ada"), (), Editor())
    examples = [line[0].text for line in bylines.ask("help").reply.parts[0].items]
    asked = [bylines.ask(text.replace("@someone", "@ada"), me=ADA_EMAIL).question for text in examples]
    assert [question.intent for question in asked] == [kind.name for kind in KINDS.values() if kind.in_help]
    assert not any(question.ignored for question in asked)


@pytest.mark.parametrize("text", ["who is Ada Lindgren", "digest", "who knows redis", "repo shop", "help"])
def test_an_empty_installation_says_how_to_add_a_repository(bylines, text):
    assert "bylines repo add" in bylines.text(text)


def test_a_repository_that_is_not_synced_yet_is_said_to_be_so(bylines):
    add_repo(bylines.installation, str(bylines.history().path), "acme/app")
    assert "not synced yet" in bylines.text("digest")


def test_an_unknown_name_gets_the_nearest_ones(bylines):
    shop(bylines)
    answer = bylines.ask("who is Ada Lundberg")
    assert answer.question.intent == Intent.CLARIFY
    assert "Ada Lindgren" in to_markdown(answer.reply)


def test_an_overlong_question_is_refused(bylines):
    with pytest.raises(BylinesError, match="too long"):
        bylines.ask("who " * 300)


def test_every_button_leads_to_an_answer(bylines):
    shop(bylines)
    assistant, values = Assistant(bylines.installation), set()
    for answer in every_answer(bylines, viewer_with(), people_named(bylines, "Ada"), "basket", whole=False):
        for item in (item for part in answer.reply.parts if isinstance(part, Controls) for item in part.items):
            values.update(button.value for button in (item.options[:1] if isinstance(item, Menu) else [item]))
    intents = {assistant.answer(decode(value), viewer_with(), TODAY).question.intent for value in values}
    assert len(intents) > 8
    assert Intent.CLARIFY not in intents


def test_somebody_who_opted_out_is_in_no_answer_though_totals_stay(bylines):
    shop(bylines).commit("feat: show boris okonkwo <boris@fictional-works.com> on gift cards", on="2026-03-01")
    bylines.sync()
    people = people_named(bylines, "Ada", "Boris", "Carmen")
    for person in people[1:]:
        decide(bylines.installation, Action.HIDE, person_identities(bylines.installation, person), "terminal")
    said = everything_said(bylines, viewer_with(), people, "gift cards") + bylines.text("who is Boris Okonkwo")
    assert "Ada Lindgren" in said
    said = (said + json.dumps(bylines.rows())).lower()
    assert "show someone" in said
    assert not any(word in said for word in ("boris", "okonkwo", "carmen", "villalobos"))
    report = bylines.report("digest april 2026")
    assert (report["commits"], report["people"], report["contributors"]) == (4, 3, ["Ada Lindgren"])
    assert "You opted out" in bylines.text("me", me="boris@fictional-works.com")


def test_a_restricted_repository_is_in_no_answer_for_anybody_else(bylines):
    shop(bylines)
    [ada] = people_named(bylines, "Ada")
    before = everything_said(bylines, viewer_with(channels=()), [ada], "zeppelin")
    secret = bylines.history("skunkworks")
    secret.commit("feat: add the zeppelin", {"airship/z.rs": numbered(9)}, on="2026-04-02")
    secret.commit(f"fix: moor it\n\nCo-authored-by: {ADA}", by="Ivo Brandt <ivo@fictional-works.com>", on="2026-04-03")
    repo_id = bylines.add(secret, "acme/skunkworks")
    restrict_repo(bylines.installation, bylines.repos()[1], "C1")
    assert everything_said(bylines, viewer_with(channels=("C2",)), [ada], "zeppelin") == before
    assert "Ivo" not in bylines.text("who is Ivo Brand", channels=())
    pressed = Assistant(bylines.installation).answer(
        Question(Intent.REPO, Scope(repos=(repo_id,))), viewer_with(channels=()), TODAY
    )
    assert "skunkworks" not in to_markdown(pressed.reply)
    assert bylines.report("who is Ada", channels=("C1",))["commits"] == 5


def test_a_former_name_is_neither_shown_nor_answered_to(bylines):
    shop(bylines)
    [ada] = people_named(bylines, "Ada")
    decide(
        bylines.installation,
        Action.RENAME,
        person_identities(bylines.installation, ada),
        "terminal",
        value="Noor Sandvik",
    )
    said = everything_said(bylines, viewer_with(), [ada], "basket")
    assert "Noor Sandvik" in said
    assert not any(text in said for text in ("Lindgren", ADA_EMAIL))
    assert bylines.ask("who is Ada Lindgren").people == []


@pytest.mark.parametrize("seed", range(2))
def test_every_screen_survives_hostile_and_huge_history(bylines, seed):
    chance = random.Random(seed)
    pieces = [
        "@channel",
        "@here",
        "*x*",
        "`",
        "&lt;!everyone&gt;",
        "\x1b[31m",
        "\u202e",
        "😀" * 9,
        "https://evil.example",
    ]

    def hostile(words, *more):
        return " ".join(chance.choices([*pieces, *more, "widget", "W" * 70], k=words))

    authors = [f"{hostile(chance.choice([2, 30]))} Name{n} <u{n}@corp.example>" for n in range(90)]
    history = bylines.history()
    history.git("config", "remote.origin.url", "https://github.com/acme/app")
    history.commit_all([
        (
            f"{chance.choice(['feat', 'fix'])}: {hostile(chance.choice([3, 200]), '<!channel>', '<@U1>', '<a|b>')}"
            f"\n\nCo-authored-by: {chance.choice(authors)}",
            {f"{hostile(2).replace('/', '')}/x.py": numbered(n % 7 + 1, f"v{n}"), "core/y.py": numbered(2, f"w{n}")},
            authors[n % 90] if n % 2 else ADA, f"2026-0{chance.randint(1, 4)}-11", None, None,
        )
        for n in range(180)
    ])  # fmt: skip
    bylines.add(history)
    people = list(dict.fromkeys(row["person_id"] for row in bylines.rows()))[:2]
    for answer in every_answer(bylines, viewer_with(), people, "<!channel> widget", whole=False):
        for charts in (True, False):
            blocks = to_blocks(answer.reply, charts=charts)
            check_blocks(blocks)
            assert_no_mention({"text": notification_text(answer.reply), "blocks": blocks})
