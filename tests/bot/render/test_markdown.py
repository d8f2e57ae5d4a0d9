import pytest
from hypothesis import example, given, settings
from markdown_it import MarkdownIt

from bot.render.literal import cleaned
from bot.render.markdown import to_markdown
from bot.render.reply import Bullets, Chart, Figures, Heading, Reply, Series
from profiles.prose import Span, bold, code, plain, prose
from tests.support.slack_replies import CONTROLS, proses, short_texts

PARSER = MarkdownIt("commonmark").enable(["strikethrough", "table"])
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def blocks_of(source):
    return [token.tag for token in PARSER.parse(source) if token.nesting >= 0 and token.type != "inline"]


def inline_of(source):
    return [child for token in PARSER.parse(source) for child in token.children or ()]


def squeezed(text):
    return "".join(text.split())


@seeded
@given(proses)
@example(prose(bold("a * "), "b"))
@example((code("a]:b", "https://ok.example/"),))
@example(prose("[", code("a]:b")))
@example(prose("[x]", bold("(https:evil.example)"), "y"))
def test_a_parser_finds_the_same_text_and_no_markup_but_ours(text):
    text = cleaned(Reply(text)).lead
    for reply, tags in ((Reply(text), ["p"]), (Reply((), (Bullets((text,)),)), ["ul", "li", "p"])):
        source = to_markdown(reply)
        inline = inline_of(source)
        kinds = [token.type for token in inline]
        assert blocks_of(source) == (tags if text else [])
        assert squeezed("".join(token.content for token in inline)) == squeezed(plain(text))
        assert {token.attrs["href"] for token in inline if token.type == "link_open"} == {s.url for s in text if s.url}
        assert kinds.count("code_inline") <= sum(span.code for span in text)
        assert kinds.count("strong_open") <= sum(span.bold for span in text)
        assert not {"em_open", "s_open", "image", "html_inline"} & set(kinds)


@seeded
@given(short_texts)
def test_a_heading_stays_one_heading(text):
    reply = cleaned(Reply((), (Heading(f"A {text}"),)))
    source = to_markdown(reply)
    assert blocks_of(source) == ["h2"]
    assert "".join(token.content for token in inline_of(source)) == reply.parts[0].text


@pytest.mark.parametrize(
    "text",
    [
        "snake_case_names",
        "acme/app",
        "Fix #12",
        "#12 again",
        "C++",
        "1,204 lines.",
        "[core] a < b & c * d",
        "~5 [x]: y!",
    ],
)
def test_ordinary_text_is_not_escaped(text):
    assert to_markdown(Reply(prose(text))) == text + "\n"


def test_a_bare_address_is_not_left_for_github_to_link():
    assert to_markdown(Reply(prose("https://a.example www.b.example"))) == "https\\://a.example www\\.b.example\n"


def test_a_reply_reads_as_a_document_without_its_controls():
    reply = Reply(
        prose(bold("Ada Lin"), " works on ", code("billing"), "."),
        (
            Figures((("Commits", "3"),)),
            Bullets((prose(Span("Fix it", "https://git.example/1")),)),
            Chart("Months", ("```",), (Series("Commits", (3,)),)),
            CONTROLS,
        ),
        prose("2025"),
    )
    assert to_markdown(reply) == (
        "**Ada Lin** works on `billing`.\n\n- Commits: **3**\n\n* [Fix it](https://git.example/1)\n\n"
        f"**Months**\n\n````text\n```  3 {'█' * 20}\n````\n\n2025\n"
    )


def test_a_title_with_code_in_it_is_one_link():
    url = "https://forge.example/c/1"
    title = (Span("Fix ", url), Span("dim", url, code=True), Span(" handling", url))
    assert to_markdown(Reply(title)) == f"[Fix `dim` handling]({url})\n"
