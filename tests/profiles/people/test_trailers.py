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
    ("handle", "credited"), [("greta-h2", False), ("holmgreta", False), ("gretaholm-corp", False), ("gretchen", True)]
)
def test_the_authors_own_handle_is_no_coauthor(handle, credited):
    credits = read_credits("Greta Holm", "greta@corp.test", f"Tidy\n\nCo-authored-by: {handle} <other@else.test>")
    assert bool(credits.coauthors) is credited
