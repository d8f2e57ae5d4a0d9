"""The manual's examples, on the demo's organisation."""

import re
import tomllib
from pathlib import Path

from bot.questions.question import Intent
from docs.generate import pages
from jobs.authorship.job import update_authorship
from jobs.teams import Editor, add_to_team
from seeds import organisation
from tests.support.installations import TODAY

ROOT = Path(__file__).parents[1]


def test_every_example_question_gets_a_real_answer(bylines, tmp_path):
    for name, path in organisation.build(tmp_path / "sources", TODAY):
        bylines.add(path, name)
    update_authorship(bylines.installation)
    me = next(line for line in (ROOT / "seeds/data/people.toml").read_text("utf-8").splitlines() if "Amara" in line)
    amara = bylines.ask("who is Amara").question.people
    add_to_team(bylines.installation, "billing", amara, (), Editor())
    previous, intents = None, []
    without_answers = re.sub(r"(?m)^>.*", "", (ROOT / "README.md").read_text("utf-8"))
    for question in re.findall("“(.*?)”", without_answers):
        answer = bylines.ask(question, me=re.search("<(.*?)>", me)[1], previous=previous)
        previous = answer.question
        intents.append(previous.intent)
        assert previous.intent != Intent.EXPERTS or answer.report["people"]
    assert intents == [
        *(
            "profile",
            "history",
            "history",
            "history",
            "projects",
            "reason",
            "experts",
            "authors",
            "depends",
            "newcomers",
        ),
        *("thank_you", "release_notes", "self_review", "highlights", "counted"),
    ]
    opening = bylines.text(re.search("“(.*?)”", without_answers)[1], whole=False)
    assert "The main work was on [billing]" in opening and "[Collect payments by direct debit]" in opening
    *questions, follow_up = re.findall("“(.*?)”", (ROOT / "docs/experts.md").read_text("utf-8"))
    answers = [bylines.ask(question) for question in questions]
    answers.append(bylines.ask(follow_up, previous=answers[-1].question))
    assert [bool(answer.report["people"]) for answer in answers] == [True] * 4


def test_every_link_in_the_manual_leads_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)$", page.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, path, anchor)


def test_the_reference_is_what_the_code_says():
    for name, text in pages().items():
        assert (ROOT / "docs" / name).read_text("utf-8") == text, f"docs/{name} is out of date. Run: make docs"


def test_the_version_is_the_changelogs_latest():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert re.findall(r"^## (.*)$", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)[0] == version
