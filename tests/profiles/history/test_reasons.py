import pytest

from profiles.history.reasons import reason_in

TITLE = "Add idempotency keys to payments"
WHY = "Retries used to charge a card twice, because the gateway saw two requests"


@pytest.mark.parametrize(
    "body",
    [
        f"{WHY}. It was rare.",
        f"{WHY.replace(' because', chr(10) + 'because')}.",
        f"<!-- Please describe your change in a few good words here. -->\n## What does this PR do?\n\n{WHY}.",
        f"> Add a concise overview of what this change aims to achieve\nand why.\n\n{WHY}.",
        f"- [x] I have read the guidelines for contributors\n\nFixes #12\n\n**Motivation:** {WHY}.",
        f"```\nTraceback with a great many words in it\n```\n{WHY}.\n\nSigned-off-by: Ann <ann@lumen.example>",
        f"* {WHY}\n\n* Tidy up\n\n* Address comments",
    ],
)
def test_the_first_real_sentence_is_found_past_templates(body):
    assert reason_in(body, TITLE) == WHY


@pytest.mark.parametrize(
    "body",
    [
        "Add idempotency keys to the payments.",
        "Signed-off-by: Ann Lee <ann@lumen.example>\nCo-authored-by: Bo Yu <bo@lumen.example>",
        "Thanks to @ann for finding the fault in the gateway client.",
        "See https://wiki.lumen.example/payments for the design of the gateway.",
        "* Add keys\n\n* Reformat\n\nThe indentation of the shipping table was wrong all over.",
        "## Checklist\n\nEvery new endpoint has monitoring and an alert.",
        "",
    ],
)
def test_a_body_that_adds_nothing_about_the_whole_gives_none(body):
    assert reason_in(body, TITLE) == ""


def test_a_wrapped_line_that_looks_like_a_trailer_is_part_of_its_sentence():
    body = "Payments failed because gateway policies are\nfirst-match: the empty one won."
    assert reason_in(body, TITLE).endswith("the empty one won")


def test_a_step_of_a_squashed_branch_is_no_reason_for_the_whole():
    step = "Add suggested workaround to payments docs"
    assert reason_in(f"* Tidy up\n\n* Add a caution on payments to the docs\n\n* {step}", TITLE) == ""
