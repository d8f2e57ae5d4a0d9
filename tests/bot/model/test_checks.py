"""Which sentences of a draft pass, against real results of the tools."""

import pytest

from bot.assistant import Assistant
from bot.model.grounds import read_grounds
from bot.model.turns import Lookup
from bot.tools.viewer import Viewer
from profiles.llm.draft import LineRole, read_draft
from profiles.llm.verdicts import check_draft
from profiles.prose import plain
from tests.support.histories import ADA, BORIS, CARMEN, numbered
from tests.support.installations import TODAY

TRUE = [
    "Boris Okonkwo locked the basket (`{lock}`).",
    "Boris locked it ({lock}), and Ada styled it ({style}).",
    "The basket was locked (`{lock}`, Boris) and styled (`{style}`, Ada).",
    "Ada's basket was locked in `{lock}` by Boris.",
    "Boris fixed what Ada had added (`{lock}`).",
    "Carmen helped to style it (`{style}`).",
    "Ada Lindgren saw two tabs pay twice (`{lock}`).",
    "I [styled the basket]({style}), e.g. its corners.",
    "I found the lock in `{lock}`.",
    "You might ask about the lock (`{lock}`).",
    "There are 3 commits since 10 March 2026, and the lock took 1,250 ms off.",
    "It shipped in Q1, in v2.11, and is 94% done.",
    "The lock follows `abc1234`.",
    "I can't find `feed123`.",
    "Mark the basket as locked (`{lock}`).",
    "Ada's notes:\n- Styled the basket (`{style}`)\n- Boris locked it (`{lock}`)",
    "Thanks to Boris! He locked the basket (`{lock}`).",
    "Ada added the basket (`{add}`). She styled it too (`{style}`). It was locked later (`{lock}`).",
]
FALSE = [
    "Carmen Villalobos locked the basket (`{lock}`).",
    "carmen? Carmen locked it ({lock}).",
    "Boris styled it ({style}), and Carmen locked it ({lock}).",
    "Boris added it ({add}) and locked it ({lock}).",
    "It was locked in `{lock}` by Carmen, as Boris wished.",
    "[The lock]({lock}) is Carmen's.",
    "Mark Pryor locked it (`{lock}`).",
    "Zebulon Quark locked it (`{lock}`).",
    "I built the tariffs (`{tariffs}`).",
    "Boris locked it (`{tariffs}`).",
    "Boris locked it (`deadbee5`).",
    "Boris locked it (`DEADBEE5`).",
    "Boris locked it (`deadbeef`).",
    "Boris [locked it](deadbee5).",
    "Boris locked it in https://github.com/acme/app/commit/deadbee5.",
    "Boris wrote `feed123`.",
    "It saves 8,731 ms (`{lock}`).",
    "It is 87x faster (`{lock}`).",
    "He fixed seventy-seven bugs.",
    "It shipped in v2.12.9.",
    "**Carmen**\n\n- Locked the basket (`{lock}`)",
    "Carmen is busy. She locked the basket (`{lock}`).",
    "```sh\ngit show deadbee5\n```",
]


@pytest.fixture
def check(bylines):
    history = bylines.history()
    history.git("remote", "add", "origin", "https://github.com/acme/app.git")
    why = "Ada Lindgren saw two tabs pay twice. It takes 1250 ms off in v2.11.4, is 94.4% done, and follows abc1234."
    shas = {
        "add": history.commit("Add the basket", {"basket.py": numbered(40)}, by=ADA),
        "lock": history.commit(f"Lock the basket\n\n{why}", {"basket.py": numbered(52)}, by=BORIS),
        "style": history.commit(f"Style the basket\n\nCo-authored-by: {CARMEN}", {"basket.css": "a {}\n"}, by=ADA),
        "tariffs": history.commit("Add tariffs", by="Mark Pryor <mark@fictional-works.com>"),
    }
    history.commit("Add maps", by="Wen He <wen@fictional-works.com>")
    bylines.add(history)
    made = [("find_changes", {"text": "basket"}), ("get_change", {"ref": shas["lock"]})]
    lookups = [Lookup(tool=tool, arguments=given, result=bylines.tool(tool, **given)) for tool, given in made]
    toolbox = Assistant(bylines.installation).toolbox

    def check(template, question="what about feed123?", asker="ada@fictional-works.com"):
        draft = template.format(**{name: sha[:8] for name, sha in shas.items()})
        with toolbox.reading(Viewer(person=toolbox.person_with(asker)), TODAY) as reading:
            return check_draft(read_draft(draft), read_grounds(reading, lookups, question, draft))

    check.shas = shas
    return check


def test_true_sentences_pass_and_false_ones_do_not(check):
    assert {draft: objections for draft in TRUE if (objections := check(draft).objections)} == {}
    assert [draft for draft in FALSE if not check(draft).objections] == []


@pytest.mark.parametrize("name", ["Boris Okonkwo", "boris okonkwo", "boris"])
def test_a_farewell_may_say_you_to_whomever_the_question_names(check, name):
    draft, asker = "You locked the basket (`{lock}`).", "mark@fictional-works.com"
    assert not check(draft, f"write a farewell for {name}", asker).objections
    assert check(draft, "write a farewell for carmen", asker).objections


def test_only_the_false_sentence_goes_with_what_leans_on_it_and_its_title(check):
    draft = "Boris locked it (`{lock}`). It saves 8731 ms. That is a lot. Ada styled it (`{style}`).\n\n"
    checked = check(draft + "## Later\n\n- Rewritten (`deadbee5`)\n\n## First\n\n- Added (`{add}`)")
    short = {name: sha[:8] for name, sha in check.shas.items()}
    left = ["Boris locked it ({lock}). Ada styled it ({style}).", "First", "Added ({add})"]
    assert [plain(line.text) for line in checked.lines] == [text.format(**short) for text in left]
    assert (checked.kept, len(checked.objections), checked.is_enough) == (3, 3, True)
    assert not check("Yes. It saves 8731 ms. Or 8732.").is_enough


def test_links_are_made_only_from_hashes_and_paths_that_a_tool_gave(check):
    draft = "See `{lock}`, [the styling]({style}), `basket.py`, `other.py` and [this](https://elsewhere.example/x)."
    [line] = check(draft).lines
    site, shas = "https://github.com/acme/app", check.shas
    assert {span.text: span.url for span in line.text if span.url} == {
        shas["lock"][:8]: f"{site}/commit/{shas['lock']}",
        "the styling": f"{site}/commit/{shas['style']}",
        "basket.py": f"{site}/blob/{shas['lock']}/basket.py",
    }


def test_a_link_with_code_in_it_gets_one_hash_where_the_commit_has_no_page(bylines):
    history = bylines.history()
    sha = history.commit("feat: make totals lazy", {"totals.py": numbered(9)}, by=ADA)
    bylines.add(history)
    lookup = Lookup(tool="get_change", arguments={"ref": sha}, result=bylines.tool("get_change", ref=sha))
    draft = f"Ada [made `totals` lazy]({sha[:8]})."
    with Assistant(bylines.installation).toolbox.reading(Viewer(), TODAY) as reading:
        [line] = check_draft(read_draft(draft), read_grounds(reading, [lookup], "", draft)).lines
    assert plain(line.text) == f"Ada made totals lazy ({sha[:8]})."


@pytest.mark.parametrize(
    ("reply", "lines"),
    [
        ("<think>Hm, 99.</think>Yes.", [(LineRole.PARAGRAPH, "Yes.")]),
        ("```markdown\n# Notes\n\n1. One\n   * Two\n```", [("heading", "Notes"), ("item", "One"), ("item", "Two")]),
        ("• One\n• Two", [("item", "One"), ("item", "Two")]),
        ("Hi <!here> <@U1|ann>, see <https://x.example|this>.", [("paragraph", "Hi, see this.")]),
        ("Go (https://x.example/a?b=c) or `www.x.example`, <b>now</b>.", [("paragraph", "Go or , <b>now</b>.")]),
    ],
)
def test_a_reply_is_read_as_models_really_write_it(reply, lines):
    assert [(line.role, plain(line.text)) for line in read_draft(reply)] == lines
