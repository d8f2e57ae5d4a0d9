"""Projects, highlights and the documents that are told from them."""

import pytest

from bot.assistant import Assistant
from bot.questions.encoding import decode
from bot.render.blocks import fits
from bot.render.markdown import to_markdown
from bot.render.reply import Bullets, Button, Controls
from jobs.people import decide, person_identities
from profiles.people.decisions import Action
from profiles.prose import plain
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


def test_a_profile_leads_with_the_role_and_the_names_and_then_lists_the_authors_own_titles(billing):
    summary = (
        "Ada Lindgren started acme/app and maintains it, with 8 commits since June 2025."
        " The main work was on plans and tax. It included creating billing/plans/ and billing/tax/."
    )
    assert billing.report("who is Ada")["summary"] == summary
    reply = billing.ask("who is Ada", whole=False).reply
    assert plain(reply.lead) == summary
    plans, tax, *_ = [part for part in reply.parts if isinstance(part, Bullets) and part.items]
    assert (plans.title, plans.detail, tax.title) == ("Plans", "3 commits, February to April 2026", "Tax")
    assert [plain(line).rpartition(" ")[0] for line in plans.items] == [
        "Add payment plans",
        "Retry failed cards",
        "Pause for holidays",
    ]


def test_somebody_with_a_few_commits_gets_each_with_its_reason(billing):
    text = billing.text("who is Ada in Q1 2026")
    assert "The main change in Q1 2026 was “Add payment plans”" in text
    assert text.lower().index("retry failed cards") < text.index(f"“{WHY}”") < text.index("Commits")


@pytest.mark.parametrize(
    ("message", "also"),
    [
        ("Hash passwords with Argon2", {"CHANGELOG.md": "- Hash passwords with Argon2\n"}),
        ("Fix a path traversal in the Argon2 settings", {}),
        ("feat!: require Argon2 for passwords", {}),
    ],
)
def test_a_small_change_that_users_must_know_of_comes_before_larger_ones(bylines, message, also):
    history = bylines.history()
    for what in ("menus", "icons", "fonts", "colours", "borders", "shadows", "margins", "labels", "hints"):
        history.commit(f"Add plainer {what} to the page", {"look.py": numbered(30, what)}, on="2026-03-02")
    history.commit(message, {"look.py": numbered(30, "hints") + "HASH = 2\n", **also}, on="2026-03-20")
    bylines.add(history)
    text = bylines.text("digest March 2026")
    assert text.index("Argon2") < text.index("Add plainer")


def test_work_whose_files_are_gone_comes_after_work_that_lasts(bylines):
    history = bylines.history()
    history.commit("Add a fax gateway for orders", {"fax.py": numbered(200)}, on="2026-01-05")
    history.commit("Add printed receipts for orders", {"receipts.py": numbered(100, "r")}, on="2026-02-05")
    history.commit("Drop faxes", {"fax.py": None}, by=BORIS, on="2026-03-05")
    bylines.add(history)
    bylines.call("sync")
    assert bylines.report("who is Ada")["summary"].endswith("was “Add printed receipts for orders”.")


def test_a_repositorys_overview_opens_with_what_it_is_and_who_maintains_it(bylines):
    history = bylines.history()
    history.commit("Start", {"README.md": "# App\n\nA till for small shops that works offline.\n"}, on="2025-01-05")
    for month in range(3, 9):
        history.commit(f"Add part {month}", {f"p{month}.py": numbered(9)}, by=BORIS, on=f"2026-0{month}-05")
    bylines.add(history)
    bylines.call("sync")
    lead, _, second, *_ = bylines.text("repo app").splitlines()
    assert lead == "**acme/app**: A till for small shops that works offline."
    assert second.startswith("Going by the last year’s commits, it is maintained by Boris Okonkwo. It has 7 commits")


def test_projects_are_named_with_their_people_and_a_button_opens_their_commits(billing):
    question = "what are the main projects in app this year"
    answer = billing.ask(question, whole=False)
    assert [(each["name"], each["people"]) for each in billing.report(question)["projects"][:2]] == [
        ("plans", ["Ada Lindgren", "Boris Okonkwo"]),
        ("tax", ["Ada Lindgren"]),
    ]
    buttons = [each for part in answer.reply.parts if isinstance(part, Controls) for each in part.items]
    [button] = [each for each in buttons if isinstance(each, Button) and each.label == "Tax"]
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
    places = [text.index(part) for part in ("**Plans** · 3 commits", WHY, "**Tax** · 3", "Compared with", "1 → 7")]
    assert places == sorted(places)


def test_a_team_update_is_by_project_and_counts_nobodys_commits(billing):
    text = billing.text("write a team update for Ada and Boris for 2026")
    assert text.index("Plans") < text.index("Prorate upgrades") < text.index("Exempt charities")
    assert "gift" not in text
    counting = [line.partition(" ")[0] for line in text.splitlines() if "commits" in line]
    assert counting == ["Update:", "**Plans**", "**Tax**"]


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


def test_a_busy_profile_lists_fewer_titles_rather_than_be_cut(bylines):
    history = bylines.history()
    history.git("config", "remote.origin.url", f"https://github.com/{'acme' * 9}/{'shop' * 12}")
    subjects = [f"feat(area{n % 9}): add Part{n} to Whole{n}" for n in range(60)]
    history.commit_all([(text, None, ADA, f"2026-0{n // 10 + 1}-10", None, None) for n, text in enumerate(subjects)])
    bylines.add(history)
    reply = bylines.ask("who is Ada", whole=False).reply
    assert fits(reply)
    assert "add part" in to_markdown(reply).lower()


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
    assert summary.endswith("It included creating sea/wind/.")


def test_adding_a_folder_to_a_question_adds_no_repository(bylines):
    history = bylines.history()
    history.commit("feat: add invoices", {"src/billing/invoices.py": numbered(3)})
    bylines.add(history)
    previous = bylines.ask("what changed in app").question
    assert bylines.ask("add src/billing", previous=previous).question.scope.paths == ("src/billing",)
    assert bylines.ask("add acme/billing", previous=previous).question.intent == "add"


def test_the_commits_of_a_very_long_branch_keep_their_own_titles(bylines):
    history = bylines.history()
    history.git("branch", "two", history.commit("Start", on="2026-01-05"))
    history.commit_all([(f"Add gadget{n}", None, ADA, "2026-02-10", None, None) for n in range(101)], "two")
    tip = history.commit("Tidy the gadgets", by=BORIS, on="2026-02-11", branch="two")
    history.commit("Merge pull request #9 from acme/two\n\nVersion two of everything", {}, on="2026-03-04", merge=tip)
    bylines.add(history)
    assert bylines.report("who is Boris")["summary"].endswith("The work was “Tidy the gadgets”.")
