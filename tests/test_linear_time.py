"""No text, from a repository or from a member, takes more than linear time to read.

`python -m benchmarks.patterns` searches the regular expressions for longer, and with other seeds.
"""

import random
import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from io import StringIO

import pytest
from rich.console import Console

from bot.answers.kinds import KINDS
from bot.questions.context import Context
from bot.questions.directory import Directory, KnownPerson, KnownRepo
from bot.questions.parse import MAX_LENGTH, parse
from bot.questions.subscription import read_subscription
from bot.render.blocks import notification_text, to_blocks
from bot.render.html.page import to_html
from bot.render.markdown import to_markdown
from bot.render.paging import paged
from bot.render.reply import Heading, Reply
from bot.render.terminal import print_reply
from jobs.secrets import redact
from jobs.settings import load_settings
from profiles.authorship.by_text import find_by_text
from profiles.authorship.codeowners.dialects import DIALECTS, dialect_of
from profiles.authorship.messages import find_message, fragments_of
from profiles.authorship.secrets import without_secrets
from profiles.authorship.symbols import symbol_in
from profiles.digests.coverage import matches
from profiles.errors import BylinesError
from profiles.history.analysis import Authored, Recipe, analyse
from profiles.history.commits import Diff, FileDiff
from profiles.history.contents import has_sign, nature_of
from profiles.history.copies import plain_subject
from profiles.history.exclusions import Exclusions, exclusions_from
from profiles.history.references import coauthor_trailers
from profiles.imports.saved_page import parse_page
from profiles.llm.names import KnownNames
from profiles.llm.paragraph import review_summary
from profiles.llm.summary import Use, summary_request
from profiles.llm.withholding import Withholding, private_pattern
from profiles.messages.reading import read_merge
from profiles.narrative.headlines import headline
from profiles.narrative.titles import clean_title
from profiles.people.merging import cluster
from profiles.people.names import display_name
from profiles.people.redaction import Redactor
from profiles.people.signature import Signature
from profiles.people.trailers import read_credits
from profiles.projects.cover import find_projects
from profiles.prose import prose
from profiles.readmes.opening import opening_of
from profiles.readmes.places import Markup
from profiles.sources import parse_remote, usual_page
from profiles.work.units import Kind, WorkItem
from tests.support.cpu import Overrun, cpu_limit
from tests.support.slow_inputs import Writer, slow_input
from tests.support.source_patterns import Unreadable, uses_in, uses_in_source

TRIES = 40
"""For each repeat in a pattern."""
CAP_SECONDS = 3
"""For one text. The slowest takes about a tenth of this."""
LONG = 100_000
CONTEXT = Context(KINDS, Directory([KnownPerson(1, "Ann Example")], [KnownRepo(1, "acme/api")]), date(2026, 9, 15), 1)
PATHS = ["a" * 200, "a/" * 100 + "c", *(f"services/s{number}/main.go" for number in range(200))]
SLOW_GLOBS = ["*a" * 30 + "*b", "**/a/" * 30 + "b", "*[a]?" * 30 + "b", "[" * 20_000, "**/" * 30_000 + "b"]
PAGE = """acme/api\nDec 2024 – Feb 2025\nTechnical Skills\n{skills}\nPROFILE\nAnn Example\n{text}\nOverall Statistics
Commits1\nLines of code1\nFeatures1\nBugs1\nActivity Months1\nYour Network\n{text}\nRepositories Contributed To\n"""


@pytest.fixture(scope="module")
def uses():
    return uses_in_source()


def test_every_pattern_in_the_source_is_linear(uses):
    slow = [f"{use.place} on {text}" for use in uses if (text := slow_input(use.pattern, use.method, TRIES))]
    assert not slow, "\n".join(slow)


@pytest.mark.parametrize(
    ("source", "is_slow"),
    [
        ("_END = re.compile(r' +$')\n_END.search(text)", True),
        ("_END = re.compile(r' +$')\n_END.match(text)", False),
        ("def read(text):\n    for each in PATTERNS:\n        re.fullmatch(each, text)", True),
        ("def read(name):\n    word = re.escape(name)\n    re.sub(rf'{word}[\\w\\W]*;', '', text)", True),
        ("def read(name):\n    word = re.escape(name)\n    re.sub(rf'{word}.*', '', text)", False),
    ],
)
def test_a_new_pattern_is_found_and_judged_by_its_use(source, is_slow, monkeypatch):
    monkeypatch.setattr("tests.support.slow_inputs.RUNAWAY_SECONDS", 0.3)
    found = list(uses_in("new.py", source, {"re": re, "PATTERNS": ("plain", r"(?:\w+ ?)+;")}))
    assert found
    assert any(slow_input(use.pattern, use.method, TRIES) for use in found) is is_slow


@pytest.mark.parametrize("source", ["def read(typed):\n    re.search(typed, text)", "from re import search"])
def test_a_pattern_that_cannot_be_checked_is_refused(source):
    with pytest.raises(Unreadable, match=r"new\.py"):
        list(uses_in("new.py", source, {"re": re}))


def read_question(text):
    for opening in ("", "who knows about ", "who wrote "):
        parse((opening + text)[:MAX_LENGTH], CONTEXT)
    read_subscription(text[:MAX_LENGTH], CONTEXT)


def read_commit(text):
    patch = f"\n@@ -0,0 +1 @@\n+{text}\n".encode()
    files = [FileDiff(path, None, 0, 1, False, 1, 0, "0,0 +1", patch) for path in (text[:600], "a.py", "package.json")]
    for message in (text, f"Add a basket\n\n{text}"):
        commit = Authored(1, "a" * 40, "Ann Example", "ann@acme.example", 1, 1, message, None, None)
        analyse(commit, Diff(files), Recipe(Exclusions(), (), ""))
        read_merge(message)
    has_sign("a.ts", patch)
    nature_of("a.ts", text.encode())


def read_signature(text):
    signatures = [Signature(1, text, text, 1, 1), Signature(2, f"Ann {text}", f"{text}@acme.example", 1, 1)]
    cluster(signatures)
    display_name(signatures)


def read_trailers(text):
    read_credits("dependabot[bot]", "bot@acme.example", text)
    coauthor_trailers(text)


def read_codeowners(text):
    dialect_of("CODEOWNERS", text, [], None)
    for dialect in DIALECTS.values():
        with suppress(BylinesError):
            rules = dialect.read(text)
            for path in PATHS:
                rules.owners_of(path)


def read_attributes(text):
    exclusions = exclusions_from({".gitattributes": text, ".git-blame-ignore-revs": text}, text.split()[:1])
    for path in PATHS:
        exclusions.rule_for(path)


def read_code(text):
    find_by_text("userID", [text, text[-1_000:]])
    symbol_in(text, surely=True)
    fragments_of(text)
    find_message(fragments_of(text[:60]), text)
    list(without_secrets([text[:1_000]] * 20))


def read_title(text):
    item = WorkItem(clean_title(text), Kind.FIX, "acme/api", "2026-01", "a" * 40, None, 1, 1.0, "")
    headline(item)
    find_projects([replace(item, paths=(text[:300],), scopes=(text[:80],))] * 3, 1)
    plain_subject(text)


def render(text):
    reply = Reply(prose(text), (Heading(text),))
    paged(to_markdown(reply), 3_000)
    to_html(reply)
    to_blocks(reply)
    notification_text(reply)
    print_reply(Reply(prose(text[:2_000])), Console(file=StringIO()))


def read_page(text):
    parse_page(PAGE.format(skills=text[:300], text=text).encode())


def read_readme(text):
    for markup in Markup:
        opening_of(text, markup)


def read_remote(text):
    with suppress(BylinesError):
        if remote := parse_remote(text):
            usual_page(remote)
    matches(text[:MAX_LENGTH], "a" * 100)


def hide(text):
    redact(text, load_settings())
    Redactor({"Ann Example": "someone", "a a a b": "someone"})(text)
    private_pattern(["Ann Example"]).sub("…", text)


def read_summary(text):
    basket = WorkItem("Add a basket", Kind.FEATURE, "acme/api", "2026-01", "a" * 40, None, 1, 1, "")
    withholding = Withholding(KnownNames(["Ann Example"], ["ann"]), private_pattern([]))
    review_summary(text, summary_request(Use.PROFILE, [(basket, text)], "", withholding, 4_096))


def numbered(line, count):
    return "".join(line.format(number) for number in range(count))


# Each parser, the source whose patterns its random texts are made from, their length, and texts that are hard for it.
PARSERS = [
    (read_question, "bot/questions/", MAX_LENGTH, ["1-" * 500, "(" * 500 + ")" * 499 + "a"]),
    (
        read_commit,
        ("profiles/history/", "profiles/kinds/", "profiles/skills/"),
        LONG,
        [f"git-subtree-dir: a{' ' * LONG}b", f"Squashed 'a{'/' * LONG}", f"Merge branch '{'release/' * 20_000}\n'"],
    ),
    (read_signature, "profiles/people/", LONG, []),
    (read_trailers, "profiles/people/trailers", LONG, [numbered("Co-authored-by: Ann B{0} <a{0}@b.example>\n", 1_000)]),
    (
        read_codeowners,
        "profiles/authorship/codeowners",
        LONG // 5,
        [numbered("/services/s{}/ @acme/team\n", 11_000), *(f"{glob} @ann" for glob in (*SLOW_GLOBS, "(a+)+b"))],
    ),
    (
        read_attributes,
        ("profiles/history/exclusions", "profiles/history/globs"),
        LONG // 5,
        [
            numbered("/services/s{}/*.go linguist-generated\n", 11_000),
            f"[attr]m {'linguist-vendored ' * 5_000}\na {'m ' * 5_000}",
            "\n" * LONG,
            *(f"{glob} linguist-generated" for glob in SLOW_GLOBS),
        ],
    ),
    (
        read_code,
        ("profiles/authorship/symbols", "profiles/authorship/by_text"),
        LONG,
        [numbered("&col{}, ", 30) + "&userID", "a" * LONG],
    ),
    (read_title, "profiles/narrative/", LONG, ["Fix it (" + "#1/" * 90, "Fix it (" + "re#1 " * 55]),
    (render, "bot/render/", LONG // 5, []),
    (read_page, "profiles/imports/", LONG, ["a" + "\u0301\u0323" * LONG]),
    (read_readme, "profiles/readmes/", LONG // 5, ["[a](" * 25_000, "<a " * 33_000, "<!--" * 25_000, "|a\n" * 33_000]),
    (read_remote, "profiles/sources", LONG, ["*a" * 30 + "*b"]),
    (
        hide,
        ("jobs/secrets", "profiles/people/redaction", "profiles/llm/withholding"),
        LONG,
        ["://a" * 50_000, "a " * LONG],
    ),
    (read_summary, "profiles/llm/", LONG // 5, ["[1] Added a basket. " * 1_000]),
]


@pytest.mark.parametrize(("read", "source", "length", "hard"), PARSERS, ids=[each[0].__name__ for each in PARSERS])
def test_a_long_repetitive_text_is_read_quickly(uses, read, source, length, hard):
    chance = random.Random(22)
    writers = [Writer(use.pattern, chance) for use in uses if use.place.startswith(source)]
    repetitions = [writer.repetition() for writer in chance.choices(writers, k=20)]
    texts = [each.text(length // len(each.first + each.second)) for each in repetitions]
    for text in (*hard, *texts):
        try:
            with cpu_limit(CAP_SECONDS), suppress(BylinesError):  # A clear refusal will do.
                read(text)
        except Overrun:
            pytest.fail(f"{text[:60]!r} … {text[-30:]!r} took more than {CAP_SECONDS} s of CPU time.", pytrace=False)
