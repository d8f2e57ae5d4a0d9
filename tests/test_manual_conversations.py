"""The conversations that the manual shows are what Bylines prints about the demo's organisation."""

import re
from datetime import date
from pathlib import Path

from typer.testing import CliRunner

from bot.cli.main import app
from jobs.authorship.job import update_authorship
from seeds import organisation

DOCS = Path(__file__).parents[1] / "docs"
DAY_OF_THE_EXAMPLES = date(2026, 12, 31)
ASKER = "amara@lumen.example"


def conversations():
    """Yields the questions and the excerpts of their answers, for each block of text that opens with a question."""
    for page in sorted(DOCS.glob("*.md")):
        for block in re.findall(r"^```text\n(> .*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL):
            questions = re.findall(r"^> (.*)$", block, re.MULTILINE)
            excerpts = re.split(r"^(?:> .*|…)$", block, flags=re.MULTILINE)
            yield questions, excerpts


def on_one_line(text):
    return " ".join(text.split())


def test_every_conversation_in_the_manual_is_real_output(bylines, tmp_path):
    for name, path in organisation.build(tmp_path / "sources", DAY_OF_THE_EXAMPLES):
        bylines.add(path, name)
    update_authorship(bylines.installation)
    chat = ["chat", "--as", ASKER, "--today", DAY_OF_THE_EXAMPLES.isoformat()]
    shown = list(conversations())
    assert shown
    for questions, excerpts in shown:
        printed = CliRunner().invoke(app, chat, input="\n".join(questions), catch_exceptions=False).stdout
        for excerpt in excerpts:
            assert on_one_line(excerpt) in on_one_line(printed), questions
