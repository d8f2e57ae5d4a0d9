import pytest

from bot.doctor.finding import Verdict
from bot.doctor.model import check_language_model
from tests.support.scripted_model import ScriptedModel, looking_then

SEARCH = ("find_changes", {"text": "lantern"})
ABLE = looking_then("It is `5d41402a`.", lookup=SEARCH)


def findings(bylines, answer, *, answers):
    """Checks a model that can write, and that meets a question with tools as `answer` does."""
    with ScriptedModel() as model:
        model.respond = lambda request: answer(request) if request.get("tools") else "[1] Added a waiting list."
        bylines.configure(**model.env | {"BYLINES_LLM_ANSWERS": str(answers)})
        return list(check_language_model(bylines.installation))


def test_a_model_that_calls_a_tool_and_uses_its_result_passes(bylines):
    assert [each.verdict for each in findings(bylines, ABLE, answers=True)] == [Verdict.OK, Verdict.OK]


def test_an_admin_is_told_that_it_could_answer(bylines):
    _, offer = findings(bylines, ABLE, answers=False)
    assert offer.verdict is Verdict.NOTE
    assert "Set BYLINES_LLM_ANSWERS=true" in offer.text


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda request: '{"name": "find_changes", "arguments": {"text": "lantern"}}', "its call as text"),
        (looking_then("It is `5d41402a`.", lookup=("find_changes", {"query": "lantern"})), "wrong arguments"),
        (looking_then("It is `5d41402a`.", lookup=("find_changes", {"text": "string"})), "wrong arguments"),
        (looking_then("I do not know.", lookup=SEARCH), "did not answer from the result"),
        (lambda request: 400, "HTTP 400"),
    ],
)
def test_a_model_that_is_to_answer_and_can_only_write_fails(bylines, answer, cause):
    writing, answering = findings(bylines, answer, answers=True)
    assert (writing.verdict, answering.verdict) == (Verdict.OK, Verdict.FAIL)
    assert "can write, but could not answer" in answering.text
    assert cause in answering.text


def test_a_model_that_is_only_to_write_need_not_answer(bylines):
    writing, answering = findings(bylines, lambda request: "Hello.", answers=False)
    assert (writing.verdict, answering.verdict) == (Verdict.OK, Verdict.NOTE)
    assert "leave BYLINES_LLM_ANSWERS off" in answering.text
