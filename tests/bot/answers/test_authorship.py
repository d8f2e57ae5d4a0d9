"""Who wrote today's code, who could take it over, and who comes and goes."""

import pytest

from jobs.authorship.job import update_authorship
from jobs.people import decide, person_identities
from jobs.sync.tracking import restrict_repo
from profiles.people.decisions import Action
from tests.support.histories import ADA, BORIS, CARMEN, numbered
from tests.support.teams import ADA_EMAIL

DEV = "Dev Mockford <dev@fictional-works.com>"
LEDGER = numbered(300, "entry")
SETTLE = "def settle_batches(day):\n" + "".join(f"    step_{n}(day)\n" for n in range(20))
SETTLE += '    raise RuntimeError(f"Cannot close a batch from within {day}")\n'
URL = "https://github.com/acme/app"


@pytest.fixture
def history(bylines):
    history = bylines.history()
    history.git("config", "remote.origin.url", URL)
    for month in range(1, 4):
        history.commit(
            "Grow the importer", {f"legacy/step{month}.py": numbered(100, f"s{month}")}, by=DEV, on=f"2023-0{month}-10"
        )
    history.commit(
        "Add the ledger", {"books/ledger.py": LEDGER, "tuning/knobs.py": numbered(90, "knob")}, on="2025-02-01"
    )
    history.commit(
        "Add reports",
        {"books/reports.py": numbered(200, "row"), "CODEOWNERS": "books/ @acme/finance\n"},
        by=BORIS,
        on="2025-03-01",
    )
    history.commit("Close the day", {"books/ledger.py": LEDGER + SETTLE}, by=CARMEN, on="2026-05-01")
    history.commit("Drop tuning", {"tuning/knobs.py": None}, by=BORIS, on="2026-08-01")
    history.commit("Add a helper", {"tests/books.py": "def settle_batches(day):\n    pass\n"}, on="2026-09-01")
    bylines.add(history)
    return history


@pytest.fixture
def books(bylines, history):
    update_authorship(bylines.installation)
    return bylines


def named(bylines, text, **options):
    return [each["name"].split()[0] for each in bylines.report(text, **options)["people"]]


def test_the_writer_comes_before_whoever_touched_it_last(books):
    assert named(books, "who wrote books/ledger.py") == named(books, "who owns ledger.py") == ["Ada", "Carmen"]
    assert "**Ada Lindgren** wrote 93% of" in books.text("who wrote books/ledger.py")
    assert [each["lines"] for each in books.report("who wrote books/")["people"]] == [300, 200, 22]


def test_until_the_code_is_blamed_the_answer_goes_by_commits_and_says_so(bylines, history):
    for text in ("who wrote books/ledger.py", "what depends on Ada"):
        assert "this goes by commits" in bylines.text(text)
    assert named(bylines, "who wrote settle_batches") == ["Carmen"]


def test_a_deleted_file_is_said_to_be_gone(books):
    assert "not in today’s code" in books.text("who wrote tuning/knobs.py")


def test_the_declared_owner_stands_beside_the_actual_one_where_they_differ(books, history):
    assert "**CODEOWNERS names** `@acme/finance`" in books.text("who owns books/ledger.py")
    history.commit("Hand over", {".github/CODEOWNERS": f"books/ {ADA_EMAIL}\n"}, on="2026-09-02")
    books.sync()
    assert "CODEOWNERS" not in books.text("who owns books/ledger.py")


def test_who_created_a_repository_is_who_made_its_first_commit(books):
    assert books.report("who created app")["created_by"] == "Dev Mockford"


def test_reviewers_are_active_and_not_the_asker(books):
    text = "who should review a change to books/ledger.py and legacy/step1.py"
    assert named(books, text, me=ADA_EMAIL) == ["Carmen"]


def test_a_name_leads_to_its_main_definition_and_lists_the_others(books, history):
    answer = books.ask("who wrote settle_batches")
    assert [(each["path"], each["line"]) for each in answer.report["places"]] == [
        ("books/ledger.py", 301),
        ("tests/books.py", 1),
    ]
    assert [(each["name"], each["lines"]) for each in answer.report["people"]] == [("Carmen Villalobos", 22)]
    assert f"{URL}/blob/{history.git('rev-parse', 'main').strip()}/books/ledger.py#L301" in books.text(
        "who wrote settle_batches"
    )


def test_an_error_message_leads_to_the_author_of_its_lines(books):
    assert named(books, 'I get "RuntimeError: Cannot close a batch from within 2026-01-01", who can help?') == [
        "Carmen"
    ]


def test_a_search_that_cannot_run_says_so(books, history):
    history.path.rename(history.path.with_name("elsewhere"))
    assert "I couldn’t search the code of acme/app" in books.text("who wrote settle_batches")


def test_a_handover_has_what_rests_on_them_and_who_could_take_it(books):
    [ledger] = books.report("Ada is leaving, what do we lose?")["paths"]
    assert (ledger["path"], ledger["lines"], ledger["successors"]) == ("books/ledger.py", 300, ["Carmen Villalobos"])
    [legacy] = books.report("write a handover doc for Dev Mockford")["paths"]
    assert (legacy["path"], legacy["files"], legacy["successors"]) == ("legacy/", 3, [])
    assert "**nobody**" in books.text("write a handover doc for Dev Mockford")


def test_the_bus_factor_is_of_the_code_that_has_active_authors(books):
    report = books.report("bus factor of app")
    assert (report["bus_factor"], report["orphaned_lines"]) == (1, 300)
    assert [each["path"] for each in report["paths"]] == ["books/ledger.py", "books/reports.py"]
    assert [each["path"] for each in books.report("what code in app is orphaned")["paths"]] == ["legacy/"]


def test_who_went_quiet_came_back_and_stayed(books):
    assert named(books, "who has gone quiet in app") == named(books, "who hasn't committed to app in a year") == ["Dev"]
    assert named(books, "who came back to app this month") == ["Ada"]
    assert named(books, "which newcomers of 2025 stayed in app") == ["Ada", "Boris"]
    months = books.report("contributors by month in app in Q2 2026")["months"]
    assert [(each["contributors"], each["new"]) for each in months] == [(0, 0), (1, 1), (0, 0)]


QUESTIONS = (
    "who wrote books/ledger.py",
    "who wrote settle_batches",
    "who should review a change to books/ledger.py",
    "what depends on Ada",
    "bus factor",
    "orphaned code",
    "who came back this year",
    "which newcomers stayed",
)


def test_authorship_follows_a_merge_of_people_and_an_opt_out(books):
    carmen, boris = (
        person_identities(books.installation, books.ask(f"who is {n}").question.people[0]) for n in ("Carmen", "Boris")
    )
    decide(books.installation, Action.MERGE, boris, "terminal", carmen)
    assert [each["lines"] for each in books.report("who wrote books/")["people"]] == [300, 222]
    decide(books.installation, Action.HIDE, [*boris, *carmen], "terminal")
    said = "".join(books.text(text) + str(books.report(text)) for text in QUESTIONS)
    assert "Ada" in said
    assert "Carmen" not in said
    assert "Boris" not in said


def test_a_restricted_repository_is_not_searched_or_told_of(books):
    other = books.history("site")
    other.commit("Add a header", {"header.js": numbered(40)}, by=ADA, on="2026-08-01")
    books.add(other, "acme/site")
    update_authorship(books.installation)
    restrict_repo(books.installation, books.repos()[0], "C0SECRET")
    said = "".join(books.text(text, channels=()) + str(books.report(text, channels=())) for text in QUESTIONS)
    assert "header.js" in said
    assert [word for word in ("Carmen", "legacy", "acme/app", "finance") if word in said] == []
