import pytest

from profiles.people.trailers import MOST_COAUTHORS, Credits, read_credits

BEN = ("Ben Sample", "ben@corp.test")


def credits(message):
    return read_credits("Ann Example", "ann@corp.test", message)


@pytest.mark.parametrize(
    "trailer",
    [
        "Co-authored-by: Ben Sample <ben@corp.test>",
        "CO-AUTHORED-BY:Ben Sample<ben@corp.test>  \r",
        'Co-developed-by: "Ben Sample" <ben@corp.test>',
        "    Co-authored-by: Ben Sample <ben@corp.test>\n\n* Second squashed commit",
        "Co-authored-by: Ben Sample ben@corp.test",
        "Co-authored-by: Ben Sample <ben@corp.test>\nCo-authored-by: Ben Sample <BEN@corp.test>",
        "Co-authored-by: Ann Example <Ann@corp.test>\nCo-authored-by: Ben Sample <ben@corp.test>",
    ],
)
def test_a_coauthor_is_read_once_wherever_the_trailer_is(trailer):
    assert credits(f"Add search\n\n{trailer}\n") == Credits(coauthors=(BEN,))


@pytest.mark.parametrize(
    ("line", "tool"),
    [
        ("Co-Authored-By: Claude Opus <noreply@anthropic.com>", "Claude Code"),
        ("🤖 Generated with [Claude Code](https://claude.example)", "Claude Code"),
        ("Claude-Session: https://claude.example/1", "Claude Code"),
        ("Co-authored-by: Copilot <198982749+Copilot@users.noreply.github.com>", "Copilot"),
        ("Co-authored-by: aider (some-model) <noreply@aider.chat>", "Aider"),
        ("Made-with: Cursor", "Cursor"),
        ("Assisted-by: OpenAI Codex", "Codex"),
        ("Generated-by: an in-house LLM", "Other"),
    ],
)
def test_a_disclosed_tool_is_no_coauthor(line, tool):
    assert credits(f"Add search\n\n{line}") == Credits(ai_tools=(tool,))


@pytest.mark.parametrize(
    "line",
    [
        "Explain the Co-authored-by: Ben Sample <ben@corp.test> trailer",
        "Detect the Generated with [Claude Code] footer",
        "Signed-off-by: Ben Sample <ben@corp.test>",
        "Co-authored-by: Copilot <175728472+Copilot@users.noreply.github.com>",
        "Co-authored-by: gemini-code-assist[bot] <176961590+gemini-code-assist[bot]@users.noreply.github.com>",
        "Co-authored-by:",
        "Assisted-by: Claude Sample <claude@corp.test>",
        "Assisted-by: Jules Sample",
        "Generated-by: scripts/make_tables.py",
    ],
)
def test_mentions_reviewers_and_people_disclose_nothing(line):
    assert credits(f"Add search\n\n{line}\n") == Credits()


def test_a_person_called_claude_is_a_coauthor():
    assert credits("Co-authored-by: Claude <claude@corp.test>") == Credits((("Claude", "claude@corp.test"),))


def test_the_author_can_disclose_a_tool_and_tools_are_sorted():
    assert read_credits("Agent", "CursorAgent@cursor.com", "Add search").ai_tools == ("Cursor",)
    assert read_credits("Ann (aider)", "ann@corp.test", "Made-with: Cursor").ai_tools == ("Aider", "Cursor")


def test_coauthors_are_bounded():
    message = "".join(f"Co-authored-by: P{n} <p{n}@corp.test>\n" for n in range(MOST_COAUTHORS + 5))
    assert len(credits(message).coauthors) == MOST_COAUTHORS


@pytest.mark.parametrize(
    ("signed", "tool"),
    [
        ("Claude Sonnet 4.5 <ann@corp.test>", "Claude Code"),
        ("Claude <ann+ai@corp.test>", "Claude Code"),
        ("Gemini 2.5 Pro <model@elsewhere.test>", "Gemini"),
        ("GPT-5 <gpt@elsewhere.test>", "Other"),
        ("Qwen3-Coder <qwen@elsewhere.test>", "Other"),
        ("Kimi K2 Thinking <kimi@elsewhere.test>", "Other"),
        ("Amp <amp@ampcode.com>", "Amp"),
        ("Nimbus <no-reply@maker.test>", "Other"),
        ("Nimbus Code <noreply@maker.test>", "Other"),
        ("Nimbus Agent <agent@nimbus.test>", "Other"),
        ("Nimbus <nimbus-agent@maker.test>", "Other"),
        ("Nimbus <nimbus@nimbus.ai>", "Other"),
        ("nimbus-ai[bot] <5+nimbus-ai[bot]@users.noreply.github.com>", "Other"),
    ],
)
def test_a_tool_is_known_by_its_signs(signed, tool):
    assert credits(f"Add search\n\nCo-authored-by: {signed}") == Credits(ai_tools=(tool,))


@pytest.mark.parametrize(
    "signed",
    [
        ("Devin", "devin@devin.test"),
        ("Devin", "noreply@github.com"),
        ("devin-2", "2+devin-2@users.noreply.github.com"),
        ("claude42", "c42@home.test"),
        ("Kimi Sample", "kimi@maker.ai"),
        ("Gemini Sample", "gs@home.test"),
        ("Mei Ai", "mei@mei.test"),
        ("Ben Sample", "noreply@maker.test"),
        ("quill", "quill@quill.test"),
        ("Anderson and Sons", "anderson@sons.test"),
        ("Black Rock and White Stone Ltd", "office@stone.test"),
        ("García López, Juan Carlos", "jc@home.test"),
        ("Weblate", "noreply@weblate.org"),
    ],
)
def test_other_coauthors_are_left_as_they_signed(signed):
    assert credits("Add search\n\nCo-authored-by: {} <{}>".format(*signed)) == Credits((signed,))


@pytest.mark.parametrize(
    ("name", "email", "members"),
    [
        ("Ann Example & Ben Sample", "ben@corp.test", [("Ann Example", ""), BEN]),
        ("Ann and Ben", "pair+ben+ann@corp.test", [("Ann", "ann@corp.test"), ("Ben", "ben@corp.test")]),
        ("Al Aye, Bo Bee and Cy Cee", "trio@corp.test", [("Al Aye", ""), ("Bo Bee", ""), ("Cy Cee", "")]),
    ],
)
def test_a_pair_is_its_members_and_nobody_gets_anothers_address(name, email, members):
    found = read_credits(name, email, "Add search")
    assert [found.author, *found.coauthors] == members


@pytest.mark.parametrize(
    ("author", "trailers", "principal"),
    [
        (("Cursor Agent", "cursoragent@cursor.com"), "Co-authored-by: CI <ci@corp.test>\nCo-authored-by: {}", BEN),
        (("Cursor Agent", "cursoragent@cursor.com"), "Reviewed-by: {}", None),
        (("Widget Authors", "export@corp.test"), "Original-Author: {}", BEN),
        (("Widget Authors", "export@corp.test"), "Co-authored-by: {}\nGitOrigin-RevId: 1", BEN),
        (("Widgets", "oss@corp.test"), "ORIGINAL_AUTHOR={}\nGitOrigin-RevId: 1", BEN),
        (("Ann Example", "ann@corp.test"), "Original-Author: {}", None),
        (("bumper[bot]", "1+bumper[bot]@users.noreply.github.com"), "Co-authored-by: {}", None),
    ],
)
def test_only_agents_and_exports_commit_for_somebody(author, trailers, principal):
    found = read_credits(*author, "Add search\n\n" + trailers.format("Ben Sample <ben@corp.test>"))
    assert found.author == principal
    assert principal not in found.coauthors
