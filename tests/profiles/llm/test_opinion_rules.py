import pytest

from profiles.llm.names import KnownNames
from profiles.llm.opinion import EXCERPT_LENGTH, excerpt, linked_opinion, opinion_request, review_opinion
from profiles.llm.withholding import Withholding, private_pattern
from profiles.prose import plain
from tests.support.model_fake import OPINION
from tests.support.work_items import item

PRIVATE = Withholding(KnownNames(["Carmen Reyes"], []), private_pattern(["Boris Okonkwo"]))
ITEMS = [item("Add a retry limit"), item("Cache tariffs")]
REQUEST = opinion_request([(ITEMS[0], "+retry_limit = 8"), (ITEMS[1], "+cache = {}")], PRIVATE, 4_096)


def with_correctness(sentence):
    return "\n".join([f"**Correctness:** {sentence}", *OPINION.splitlines()[1:]])


def patch(path, *lines):
    return "".join(f"{line}\n" for line in (f"diff --git a/{path} b/{path}", *lines))


def test_citations_become_links_to_the_commits_that_were_read():
    text = review_opinion("My review:\n" + with_correctness("The `retry_limit` is never checked [1, 2]."), REQUEST).text
    line = linked_opinion(text, ITEMS)["correctness"]
    assert plain(line) == f"The retry_limit is never checked {ITEMS[0].sha[:8]} {ITEMS[1].sha[:8]}."
    assert [span.url for span in line if span.url] == [each.url for each in ITEMS]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (with_correctness("It is sound, 8/10 [1]."), "score"),
        (with_correctness("It is worth four stars [1]."), "score"),
        (with_correctness("The grade is high [1]."), "score"),
        (with_correctness("It is sound [3]."), "not given"),
        (with_correctness("It calls `drop_tables` [1]."), "not in the diffs"),
        (with_correctness("His change is sound [1]."), "a person"),
        (with_correctness("The author is brilliant [1]."), "judges"),
        (with_correctness("one sentence on what the diffs show [1]."), "repeats"),
        (OPINION.replace(" [1]", ""), "cites no commit"),
        (OPINION.rpartition("\n")[0], "four headings"),
    ],
)
def test_an_opinion_that_breaks_a_rule_is_rejected(reply, fault):
    review = review_opinion(reply, REQUEST)
    assert review.text is None
    assert fault in review.objections[0].reason


def test_an_opinion_keeps_no_link():
    review = review_opinion(with_correctness("It is sound, see https://elsewhere.example/a [1]."), REQUEST)
    assert "elsewhere" not in review.text


def test_a_diff_has_no_contributors_name():
    assert excerpt(patch("a.py", "+# By Carmen Reyes"), ["a.py"], PRIVATE).endswith("+# By (name)")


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
