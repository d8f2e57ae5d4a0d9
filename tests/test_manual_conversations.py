"""The conversations that the manual shows are what Bylines prints about the demo's organisation."""

import re
from datetime import date
from pathlib import Path

from bot.cli.asking import Conversation, Format
from jobs.authorship.job import update_authorship
from seeds import organisation

DOCS = Path(__file__).parents[1] / "docs"
DAY_OF_THE_EXAMPLES = date(2026, 12, 31)
ASKER = "amara@lumen.example"


def conversations():
    """Yields each block of text that opens with a question, as pairs of a question and what is shown of its answer."""
    for page in sorted(DOCS.glob("*.md")):
        for block in re.findall(r"^```text\n(> .*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL):
            pieces = re.split(r"^> (.*)$", block, flags=re.MULTILINE)[1:]
            yield list(zip(pieces[::2], pieces[1::2], strict=True))


def on_one_line(text):
    return " ".join(text.split())


def test_every_conversation_in_the_manual_is_real_output(bylines, tmp_path, capsys):
    for name, path in organisation.build(tmp_path / "sources", DAY_OF_THE_EXAMPLES):
        bylines.add(path, name)
    update_authorship(bylines.installation)
    shown_conversations = list(conversations())
    assert shown_conversations
    for turns in shown_conversations:
        conversation = Conversation(bylines.installation, ASKER, DAY_OF_THE_EXAMPLES, Format.TEXT)
        for question, shown in turns:
            conversation.say(question)
            printed = on_one_line(capsys.readouterr().out)
            for excerpt in shown.split("\n…"):
                assert on_one_line(excerpt) in printed, question
