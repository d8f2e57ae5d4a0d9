import sys
from contextlib import closing

import pytest

from jobs.llm.endpoint import Endpoint, EndpointError
from jobs.settings import Settings
from profiles.llm.prompt import Prompt, Rejected
from tests.support.model_fake import OPINION, FakeModel, Raw, completion, failure, thinking

KEY = "fictional-model-key"


@pytest.fixture
def model():
    with FakeModel() as fake:
        yield fake


def complete(model, reply, **settings):
    model.respond = reply if callable(reply) else lambda call: reply
    with closing(Endpoint(Settings(llm_url=model.url, llm_model="small", **settings))) as endpoint:
        return endpoint.complete(Prompt("Rules.", "Material."))


@pytest.mark.parametrize(("key", "sent"), [(KEY, f"Bearer {KEY}"), (None, None)])
def test_openai_variables_are_never_used(model, monkeypatch, key, sent):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model.url}/ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: ambient\nauthorization: ambient\nuser-agent: ambient")
    assert complete(model, "Text.", llm_key=key) == "Text."
    assert model.calls[0].headers.get("authorization") == sent
    assert "ambient" not in model.received


@pytest.mark.parametrize(
    ("reply", "cure"),
    [
        (failure(401, f"Wrong key {KEY}"), "HTTP 401. Check BYLINES_LLM_KEY"),
        (failure(429), "quota"),
        (failure(500), "HTTP 500"),
        (Raw(b"", 307, {"Location": "/elsewhere"}), "HTTP 307"),
        (Raw(b"<html>"), "no chat completion"),
        (Raw(b'{"choices": []}'), "no chat completion"),
        (Raw(completion("a" * 3_000_000)), "no chat completion"),
        (Raw(b"{", headers={"Content-Length": "99"}), "gave no reply"),
    ],
)
def test_a_failure_names_its_cure_and_is_not_retried(model, reply, cure):
    with pytest.raises(EndpointError, match=cure) as raised:
        complete(model, reply, llm_key=KEY)
    assert len(model.calls) == 1
    assert KEY not in str(raised.value)


@pytest.mark.parametrize("pause", [60, 0.05])
def test_a_silent_or_trickling_server_meets_the_time_limit(model, pause):
    with pytest.raises(EndpointError, match="BYLINES_LLM_TIMEOUT"):
        complete(model, Raw(completion("Text."), pause=pause), llm_timeout=0.3)


@pytest.mark.parametrize(
    ("reply", "fault"), [(Raw(completion("Text.", "content_filter")), "filtered"), (f"{KEY}.", "key")]
)
def test_a_reply_that_is_filtered_or_holds_the_key_is_rejected(model, reply, fault):
    with pytest.raises(Rejected, match=fault):
        complete(model, reply, llm_key=KEY)


def test_a_reply_that_is_cut_off_is_asked_for_with_more_tokens(model):
    assert complete(model, thinking(5_000)) == OPINION
    assert [call.body["max_tokens"] for call in model.calls] == [800, 3_200, 12_800]


def test_a_failure_with_more_tokens_still_names_the_cut_off(model):
    def small_context(call):
        return failure(400) if call.body["max_tokens"] > 800 else Raw(completion("Text", "length"))

    with pytest.raises(EndpointError, match=r"did not finish its reply in 800 tokens.*HTTP 400"):
        complete(model, small_context)


def test_a_reasoning_model_gets_the_options_it_takes_and_its_thinking_is_dropped(model):
    def reasoning(call):
        return failure(400, "Unsupported: max_tokens") if "max_tokens" in call.body else "<think>\nHm.</think>Text."

    assert complete(model, reasoning) == "Text."


def test_a_model_needs_no_package_of_its_vendor(model, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    assert complete(model, "Text.") == "Text."
