"""Projects, highlights and the documents that are told from them."""

import pytest

from bot.assistant import Assistant
from bot.questions.encoding import decode
from bot.render.blocks import fits
from bot.render.markdown import to_markdown
from bot.render.reply import Button, Controls
from bot.tools.people import months
from jobs.people import decide, person_identities
from profiles.people.decisions import Action
from tests.support.histories import ADA, BORIS, CARMEN, numbered
from tests.support.installations import TODAY, viewer_with
from tests.support.teams import ADA_EMAIL

WHY = "A failed card no longer cancels the plan, as Carmen Villalobos asked"
WORK = [
    ("feat(plans): add payment plans", "billing/plans/plan.py", 200, ADA, "2026-02-03"),
    (f"feat(plans): retry failed cards\n\n{WHY}.", "billing/plans/retry.py", 120, ADA, "2026-03-03"),
    ("feat(plans): prorate upgrades", "billing/plans/prorate.py", 80, BORIS, "2026-04-03"),
    ("feat(plans): pause for holidays", "billing/plans/pause.py", 60, ADA, "2026-04-23"),
    ("feat(tax): keep rates in the database", "billing/tax/rates.py", 50, ADA, "2026-05-03"),
    ("feat(tax): exempt charities", "billing/tax/exempt.py", 40, ADA, "2026-06-03"),
    ("fix(tax): round half up", "billing/tax/round.py", 10, ADA, "2026-07-03"),
    ("feat: sell gift cards", "shop/gifts.py", 30, CARMEN, "2026-06-10"),
    ("test: record gateway replies", "tests/replies.json", 4000, ADA, "2026-06-20"),
    ("feat: print receipts", "shop/receipts.py", 20, ADA, "2025-06-03"),
]


@pytest.fixture
def billing(bylines):
    history = bylines.history("app")
    for message, path, lines, by, on in sorted(WORK, key=lambda row: row[-1]):
        history.commit(message, {path: numbered(lines, path.rpartition("/")[2][:3])}, by=by, on=on)
    bylines.add(history)
    return bylines


def test_a_summary_leads_with_the_largest_project_and_its_reason(billing):
    summary = billing.report("who is Ada")["summary"]
    assert summary.startswith(
        "Ada Lindgren worked mostly on plans (February to April 2026, 3 commits): created billing/plans/"
    )
    assert summary.index("tax") < summary.index("receipts")
    assert "gateway" not in summary


def test_projects_are_named_with_their_people_and_a_button_opens_their_commits(billing):
    question = "what are the main projects in app this year"
    answer = billing.ask(question, whole=False)
    assert [(each["name"], each["people"]) for each in billing.report(question)["projects"][:2]] == [
        ("plans", ["Ada Lindgren", "Boris Okonkwo"]),
        ("tax", ["Ada Lindgren"]),
    ]
    buttons = [each for part in answer.reply.parts if isinstance(part, Controls) for each in part.items]
    [button] = [each for each in buttons if isinstance(each, Button) and each.label == "tax"]
    opened = to_markdown(Assistant(billing.installation).answer(decode(button.value), viewer_with(), TODAY).reply)
    assert "has 3 commits in acme/app" in opened
    assert "Exempt charities" in opened
    assert "Prorate" not in opened


@pytest.mark.parametrize(
    ("text", "count"), [("my top five", 5), ("my top 2 this year", 2), ("my three biggest PRs", 3)]
)
def test_highlights_are_as_many_as_were_asked_for(billing, text, count):
    reply = billing.text(text, me=ADA_EMAIL)
    assert [n for n in range(1, 9) if f"{n}. " in reply.replace("\\", "").partition(":")[2][:-150]] == list(
        range(1, count + 1)
    )


def test_a_self_review_has_projects_reasons_and_the_change_from_before(billing):
    text = billing.text("write my self-review for 2026", me=ADA_EMAIL)
    places = [text.index(part) for part in ("plans (February", WHY, "tax (May", "Reviews", "Compared with", "1 → 7")]
    assert places == sorted(places)


def test_a_team_update_is_by_project_and_counts_nobodys_commits(billing):
    text = billing.text("write a team update for Ada and Boris for 2026")
    assert text.index("plans") < text.index("Prorate upgrades") < text.index("Exempt charities")
    assert "gift" not in text
    assert text.count("commits") == 1


def test_a_thank_you_names_every_contributor_and_marks_the_new(billing):
    text = billing.text("write a thank-you post for app for 2026")
    assert text.startswith(
        "Thank you to **Ada Lindgren, Boris Okonkwo and Carmen Villalobos**, who contributed to acme/app in 2026"
    )
    assert "**Ada Lindgren**: Add payment plans" in text
    assert "**Carmen Villalobos** (first contribution): Sell gift cards" in text


def test_somebody_who_opted_out_is_in_no_reason_and_no_document(billing):
    carmen = billing.ask("who is Carmen").question.people[0]
    decide(billing.installation, Action.HIDE, person_identities(billing.installation, carmen), "terminal")
    for text in ("write my self-review for 2026", "write a thank-you post for app", "main projects in app"):
        answer = billing.ask(text, me=ADA_EMAIL)
        assert "Carmen" not in to_markdown(answer.reply) + str(answer.report)
    assert "as someone asked" in billing.text("write my self-review for 2026", me=ADA_EMAIL)


def test_a_month_that_cannot_be_worded_is_listed_and_the_answer_stands(billing, monkeypatch):
    worded = months.month_summary
    monkeypatch.setattr(
        months, "month_summary", lambda items: {}["paste"] if items[0].month == "2026-05" else worded(items)
    )
    text = billing.text("history Ada")
    assert "keep rates in the database" in text
    assert "Added payment plans" in text


def test_a_busy_profile_gives_up_its_latest_months_rather_than_be_cut(bylines):
    history = bylines.history()
    history.git("config", "remote.origin.url", f"https://github.com/{'acme' * 9}/{'shop' * 12}")
    subjects = [f"feat(area{n % 9}): add Part{n} to Whole{n}" for n in range(60)]
    history.commit_all([(text, None, ADA, f"2026-0{n // 10 + 1}-10", None, None) for n, text in enumerate(subjects)])
    bylines.add(history)
    reply = bylines.ask("who is Ada", whole=False).reply
    assert fits(reply)
    assert "May 2026:" not in to_markdown(reply)


def test_only_the_first_work_in_a_folder_is_said_to_have_created_it(bylines):
    history = bylines.history()
    history.commit("feat: add tide tables", {"sea/tides/tables.py": numbered(40)}, by=BORIS, on="2026-01-05")
    for number, what in enumerate(("alerts", "charts", "export", "forecasts", "history", "maps")):
        history.commit(f"feat(tides): add {what}", {f"sea/tides/{what}.py": numbered(60)}, on=f"2026-02-1{number}")
        history.commit(
            f"feat(wind): add {what}", {f"sea/wind/{what}.py": numbered(70 - number)}, on=f"2026-03-1{number}"
        )
    bylines.add(history)
    summary = bylines.report("who is ada")["summary"]
    assert "created sea/wind/" in summary and "created sea/tides/" not in summary


def test_adding_a_folder_to_a_question_adds_no_repository(bylines):
    history = bylines.history()
    history.commit("feat: add invoices", {"src/billing/invoices.py": numbered(3)})
    bylines.add(history)
    previous = bylines.ask("what changed in app").question
    assert bylines.ask("add src/billing", previous=previous).question.scope.paths == ("src/billing",)
    assert bylines.ask("add acme/billing", previous=previous).question.intent == "add"
