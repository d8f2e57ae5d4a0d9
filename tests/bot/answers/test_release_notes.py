"""Release notes, and thanks to outside contributors."""

import json

import pytest

from bot.answers.kinds import KINDS
from bot.assistant import Assistant
from bot.questions.encoding import decode
from bot.questions.question import Question
from bot.render.blocks import to_blocks
from bot.render.markdown import to_markdown
from bot.render.reply import Button
from profiles.errors import BylinesError
from profiles.people.insiders import own_domains
from profiles.scope import Scope
from storage.reports import release_notes
from storage.slack.members import save_member
from storage.slack.tables import SlackAccount
from tests.support.histories import ADA, BORIS, CARMEN, DEPENDABOT, numbered
from tests.support.installations import TODAY, viewer_with

DANA = "Dana Whitlock <1234+here@users.noreply.github.com>"
EMIL = "Emil Sandoval <emil@gmail.com>"


def answer(bylines, question, whole=True):
    return Assistant(bylines.installation).answer(question, viewer_with(), TODAY, whole=whole)


def notes(bylines, whole=True, **scope):
    return answer(bylines, Question("release_notes", Scope(**scope)), whole)


def titles(report, section):
    return sorted(change["title"] for change in report[section])


def buttons(shown):
    return {each.label: decode(each.value) for each in shown.reply.controls if isinstance(each, Button)}


def revert(history, sha, title, **options):
    return history.commit(f'Revert "{title}"\n\nThis reverts commit {sha}.', **options)


@pytest.fixture
def history(bylines):
    history = bylines.history()
    old = history.commit("feat: add coupons", on="2026-01-04")
    history.git("tag", "v1.0.0", history.commit("feat: add baskets", by=BORIS, on="2026-01-05"))
    history.commit("feat!: drop the XML export", on="2026-02-01")
    history.commit("Escape product names\n\nThis mends CVE-2026-1234.", by=BORIS, on="2026-02-02")
    history.commit("Add gift cards for <!channel> and <@U123>", by=DANA, on="2026-02-03")
    history.commit("fix: count stock once", by=CARMEN, on="2026-02-04")
    history.commit("refactor: split the basket module", on="2026-02-05")
    history.commit("fix(deps): bump requests to 2.32", by=DEPENDABOT, on="2026-02-06")
    revert(history, history.commit("feat: add wish lists", on="2026-02-07"), "feat: add wish lists", on="2026-02-08")
    revert(history, old, "feat: add coupons", on="2026-02-09")
    refunds = history.commit("feat: add refunds", on="2026-02-10")
    history.git("tag", "v1.1.0", refunds)
    revert(history, refunds, "feat: add refunds", on="2026-03-01")
    history.commit("feat: add invoices", by=EMIL, on="2026-03-02")
    return history


def test_a_release_is_sorted_into_sections_without_what_it_reverted(bylines, history):
    bylines.add(history)
    shown = notes(bylines, after_tag="v1.0.0", up_to_tag="v1.1.0")
    report, text = shown.report, to_markdown(shown.reply)
    assert report["commits"] == int(history.git("rev-list", "--count", "--no-merges", "v1.0.0..v1.1.0"))
    assert titles(report, "security") == ["Escape product names"]
    assert titles(report, "breaking") == ["drop the XML export"]
    estimated = {change["title"][:14]: change["kind_estimated"] for change in report["features"]}
    assert estimated == {"Add gift cards": True, "add refunds": False}
    assert titles(report, "fixes") == ["count stock once"]
    assert ["coupons" in title for title in titles(report, "reverts")] == [True]
    assert "wish lists" not in text and "split the basket" not in text and "requests" not in text
    assert "Not listed: 1 piece of upkeep, 1 update by a bot and 1 commit that was reverted." in text
    assert "The kind of 1 of 4 changes is estimated" in text
    headings = [line[3:] for line in text.splitlines() if line.startswith("## ")]
    assert headings == ["Security", "Breaking changes", "Features", "Fixes", "Reverted or put back", "Contributors"]
    assert "**First-time contributors:** Carmen Villalobos and Dana Whitlock (@here)." in text
    assert "Split the basket module" in to_markdown(answer(bylines, buttons(shown)["List the upkeep too"]).reply)


def test_no_handle_or_title_is_a_mention_in_slack(bylines, history):
    bylines.add(history)
    blocks = to_blocks(notes(bylines, whole=False, after_tag="v1.0.0", up_to_tag="v1.1.0").reply)
    texts = []
    json.loads(json.dumps(blocks), object_hook=texts.append)
    risky = [each for each in texts if any(word in str(each.get("text")) for word in ("@here", "<!channel>", "<@U"))]
    assert risky and {each["type"] for each in risky} == {"text"}


def test_without_a_range_the_notes_are_of_what_is_unreleased_or_else_of_the_last_release(bylines, history):
    bylines.add(history)
    shown = notes(bylines)
    assert to_markdown(shown.reply).startswith("**Unreleased changes in acme/app since v1.1.0**")
    assert titles(shown.report, "features") == ["add invoices"]
    history.git("tag", "v1.2.0", "main")
    bylines.sync()
    assert "Nothing has landed since v1.2.0" in to_markdown(notes(bylines).reply)
    assert notes(bylines).report["after_tag"] == "v1.1.0"

    untagged = bylines.history("site")
    untagged.commit("feat: add a blog", on="2026-09-10")
    bylines.add(untagged, "acme/site")
    choices = buttons(notes(bylines))
    assert list(choices) == ["acme/app", "acme/site"]
    text = to_markdown(answer(bylines, choices["acme/site"]).reply)
    assert "no version tag yet" in text and "Add a blog" in text


def test_a_pull_request_is_one_entry_and_one_that_was_reverted_is_none(bylines):
    history = bylines.history()
    history.git("tag", "v1.0.0", history.commit("feat: add baskets", on="2026-01-05"))
    for number, title in ((7, "Add gift cards"), (8, "Add wish lists")):
        history.git("branch", f"work{number}")
        history.commit("wip", {f"app/{number}.py": numbered(30)}, branch=f"work{number}", by=BORIS)
        tip = history.commit("more", branch=f"work{number}", by=BORIS)
        history.commit(f"Merge pull request #{number} from boris/work\n\n{title}", {}, merge=tip)
    history.commit('Revert "Add wish lists" (#9)\n\nReverts acme/app#8', {"app/8.py": None})
    history.commit("Fix mypy findings")
    bylines.add(history)
    shown = notes(bylines)
    assert [(change["title"], change["pull"]) for change in shown.report["features"]] == [("Add gift cards", 7)]
    assert "wish" not in to_markdown(shown.reply) and titles(shown.report, "upkeep") == ["Fix mypy findings"]


def test_long_notes_are_paged_whole_and_longer_ones_are_refused(bylines, monkeypatch):
    history = bylines.history()
    history.git("tag", "v1.0.0", history.commit("feat: add baskets", on="2026-01-05"))
    subjects = [f"feat: add the report number {number}x for the whole of the accounts team" for number in range(150)]
    history.commit_all([(subject, None, ADA, "2026-02-01", None, None) for subject in subjects])
    bylines.add(history)
    pages = [notes(bylines, whole=False)]
    while "More" in buttons(pages[-1]):
        pages.append(answer(bylines, buttons(pages[-1])["More"], whole=False))
    assert len(pages) > 1
    assert sum(json.dumps(to_blocks(page.reply)).count("accounts team") for page in pages) == 150
    assert to_markdown(notes(bylines).reply).count("accounts team") == 150
    monkeypatch.setattr(release_notes, "MOST_COMMITS", 149)
    with pytest.raises(BylinesError, match="at most 149 commits"):
        notes(bylines)


def test_somebody_who_opted_out_is_in_neither_the_notes_nor_the_thanks(bylines, history):
    history.commit("fix: round totals as Dana Whitlock asked", on="2026-03-03")
    bylines.add(history)
    bylines.call("people", "hide", "Dana Whitlock")
    for shown in (notes(bylines, after_tag="v1.0.0"), answer(bylines, Question("thank_you", argument="outside"))):
        everything = to_markdown(shown.reply) + json.dumps(shown.report)
        assert "Emil" in everything and "Dana" not in everything and "@here" not in everything


def test_a_thank_you_to_outside_contributors_says_whom_it_left_out(bylines, history):
    bylines.add(history)
    shown = answer(bylines, Question("thank_you", argument="outside"))
    assert shown.report["contributors"] == ["Dana Whitlock", "Emil Sandoval"]
    assert "at fictional-works.com (Ada Lindgren, Boris Okonkwo and Carmen Villalobos)" in to_markdown(shown.reply)
    first = answer(bylines, Question("thank_you", Scope(up_to_tag="v1.0.0"), argument="outside"))
    assert "no commits by outside contributors" in to_markdown(first.reply)

    with bylines.installation.db.write() as session:
        save_member(session, SlackAccount(id="U1", email="ada@fictional-works.com", handle="ada", gone=False))
        save_member(session, SlackAccount(id="U2", email="emil@gmail.com", handle="a-guest", gone=False))
    assert "Emil Sandoval" in answer(bylines, Question("thank_you", argument="outside")).report["contributors"]


def test_the_organisations_domains_come_from_its_name_its_workspace_or_its_commits():
    users = {"acme.tools": [1], "acmetools.com": [2], "big.com": [3, 4], "solo.dev": [5]}
    commits = {1: 5, 2: 5, 3: 20, 4: 20, 5: 50}
    assert own_domains(users, commits, ["AcmeTools"], []) == ["acme.tools", "acmetools.com"]
    assert own_domains(users, commits, ["shop"], ["solo.dev"] * 9 + ["big.com"]) == ["solo.dev"]
    assert own_domains(users, commits, ["shop"], []) == ["big.com"]
    assert own_domains(users, commits | {5: 900}, ["shop"], []) == []


@pytest.mark.parametrize(
    ("words", "argument"),
    [
        ("thank the outside contributors to R", "outside"),
        ("thank our external contributors T", "outside"),
        ("write a thank-you for the community contributors of R", "outside"),
        ("thank internal and external contributors", ""),
        ("write a thank-you post for the community call", ""),
    ],
)
def test_the_words_that_limit_a_thank_you(words, argument):
    assert KINDS["thank_you"].argument(words) == argument


def test_one_person_is_not_given_the_commits_of_bots(bylines):
    history = bylines.history()
    history.commit("feat: add a basket", {"shop/basket.py": numbered(9)}, by=ADA, on="2026-03-02")
    for version in (1, 2, 3):
        bump = {"shop/requirements.txt": f"redis==5.{version}\n"}
        history.commit(f"Bump redis to 5.{version}", bump, by=DEPENDABOT, on=f"2026-03-0{version + 2}")
    bylines.add(history)
    for question in ("repo app March", "release notes for app in March", "what changed in shop/ in March"):
        assert "4 commits (3 from bots)" in bylines.text(question).replace("*", ""), question
    assert "Bump" not in bylines.text("repo app March")
