import pytest

from profiles.llm.opinion import EXCERPT_LENGTH, checked_opinion, excerpt, linked_opinion, opinion_prompt
from profiles.llm.prompt import Rejected, private_pattern
from profiles.prose import plain
from tests.support.model_fake import OPINION
from tests.support.work_items import item

PRIVATE = private_pattern(["Boris Okonkwo"])
ITEMS = [item("Add a retry limit"), item("Cache tariffs")]
PROMPT = opinion_prompt([(ITEMS[0], "+retry_limit = 8"), (ITEMS[1], "+cache = {}")], PRIVATE)


def with_correctness(sentence):
    return "\n".join([f"**Correctness:** {sentence}", *OPINION.splitlines()[1:]])


def patch(path, *lines):
    return "".join(f"{line}\n" for line in (f"diff --git a/{path} b/{path}", *lines))


def test_citations_become_links_to_the_commits_that_were_read():
    text = checked_opinion("My review:\n" + with_correctness("The `retry_limit` is never checked [1, 2]."), PROMPT)
    line = linked_opinion(text, ITEMS)["correctness"]
    assert plain(line) == f"The retry_limit is never checked {ITEMS[0].sha[:8]} {ITEMS[1].sha[:8]}."
    assert [span.url for span in line if span.url] == [each.url for each in ITEMS]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (with_correctness("It is sound, 8/10 [1]."), "score"),
        (with_correctness("It is worth four stars [1]."), "score"),
        (with_correctness("The grade is high [1]."), "score"),
        (with_correctness("It is sound [3]."), "did not read"),
        (with_correctness("It calls `drop_tables` [1]."), "a name"),
        (with_correctness("His change is sound [1]."), "pronoun"),
        (with_correctness("The work is outstanding [1]."), "verdict"),
        (with_correctness("See https://elsewhere.example [1]."), "a link"),
        (with_correctness("one sentence on what the diffs show [1]."), "repeats"),
        (OPINION.replace(" [1]", ""), "cites no commit"),
        (OPINION.rpartition("\n")[0], "each axis"),
    ],
)
def test_an_opinion_that_breaks_a_rule_is_rejected(reply, fault):
    with pytest.raises(Rejected, match=fault):
        checked_opinion(reply, PROMPT)


def test_an_excerpt_has_only_the_given_source_files_and_no_private_line():
    source = patch("app/a.py", "+x = 1", "+# Ask Boris Okonkwo", " # ops@fictional-works.com")
    others = ["app/secrets.py", "app/prod.yaml", "AUTHORS"]
    whole = patch("other/b.py", "+y = 2") + source + "".join(patch(path, "+z = 3") for path in others)
    assert excerpt(whole, ["app/a.py", *others], PRIVATE).splitlines()[1:] == [
        "+x = 1",
        "+(This line is withheld.)",
        " (This line is withheld.)",
    ]


def test_a_long_diff_is_cut_and_says_so():
    text = excerpt(patch("a.py", *["+x = 1"] * 5_000), ["a.py"], PRIVATE)
    assert len(text) < EXCERPT_LENGTH + 50
    assert text.endswith("+x = 1\n(The rest is left out.)")
