import json
import os

import pytest

from jobs.llm.address import model_address
from jobs.llm.completion import complete
from jobs.llm.failures import ModelFailure, ModelFault
from jobs.settings import Settings
from profiles.llm.prompt import Prompt
from tests.support.model_fake import OPINION, FakeModel, Raw, completion, content_filter, failure, thinking

KEY = "fictional-model-key"
TOO_LARGE = "'max_tokens' or 'max_completion_tokens' is too large: 512. This model's maximum context length is 2048."
ANTHROPIC_REPLY = {
    "id": "msg_1",
    "type": "message",
    "role": "assistant",
    "model": "small",
    "content": [{"type": "text", "text": "Text."}],
    "stop_reason": "end_turn",
    "usage": {"input_tokens": 9, "output_tokens": 2},
}
RESPONSES_REPLY = {
    "id": "resp_1",
    "object": "response",
    "created_at": 1,
    "model": "small",
    "status": "completed",
    "output": [
        {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "status": "completed",
            "content": [{"type": "output_text", "text": "Text.", "annotations": []}],
        }
    ],
}
APIS = {
    "chat": ("/v1/chat/completions", Raw(completion("Text."))),
    "responses": ("/v1/responses", Raw(json.dumps(RESPONSES_REPLY).encode())),
    "anthropic": ("/v1/messages", Raw(json.dumps(ANTHROPIC_REPLY).encode())),
}


@pytest.fixture
def model():
    with FakeModel() as fake:
        yield fake


def ask(model, reply, **settings):
    model.respond = reply if callable(reply) else lambda call: reply
    return complete(Settings(**{"llm_url": model.url, "llm_model": "small"} | settings), Prompt("Rules.", "Material."))


@pytest.mark.parametrize("api", APIS)
@pytest.mark.parametrize("key", [KEY, None])
def test_each_api_gets_our_key_alone_and_nothing_from_its_vendors_variables(model, monkeypatch, api, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "AUTH_TOKEN"):
        for vendor in ("OPENAI", "ANTHROPIC", "AZURE_OPENAI"):
            monkeypatch.setitem(os.environ, f"{vendor}_{name}", "ambient")
    for vendor in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{vendor}_BASE_URL", f"{model.url}/ambient")
        monkeypatch.setenv(f"{vendor}_CUSTOM_HEADERS", "X-Team: ambient\nauthorization: ambient")
    model.route, reply = APIS[api]
    assert ask(model, reply, llm_api=api, llm_key=key) == "Text."
    credentials = [model.calls[0].headers.get(name) for name in ("authorization", "api-key", "x-api-key")]
    assert {each.removeprefix("Bearer ") for each in credentials if each} == ({KEY} if key else set())
    assert "ambient" not in model.received
    assert "Rules." in model.received
    assert "tools" not in model.calls[0].body


@pytest.mark.parametrize("api", APIS)
def test_a_redirect_is_not_followed(model, api):
    model.route = APIS[api][0]
    with FakeModel() as elsewhere, pytest.raises(ModelFailure, match="BYLINES_LLM_URL"):
        ask(model, Raw(b"", 307, {"Location": f"{elsewhere.url}/chat/completions"}), llm_api=api)
    assert (len(model.calls), elsewhere.calls) == (1, [])


@pytest.mark.parametrize("route", ["", "/chat/completions"])
def test_azures_version_comes_after_the_route_and_its_key_has_its_own_header(model, route):
    model.route = "/v1/deployments/small/chat/completions?api-version=2024-10-21"
    url = f"{model.url}/deployments/small{route}?api-version=2024-10-21"
    assert ask(model, "Text.", llm_url=url, llm_key=KEY) == "Text."
    assert model.calls[0].headers["api-key"] == KEY


@pytest.mark.parametrize(
    ("url", "api", "root"),
    [
        ("https://api.anthropic.com/v1", "anthropic", "https://api.anthropic.com"),
        ("https://api.openai.com/v1", "responses", "https://api.openai.com/v1"),
        ("https://acme.openai.azure.com/", "chat", "https://acme.openai.azure.com/openai/v1"),
        ("http://models.example/v1/chat/completions", "chat", "http://models.example/v1"),
    ],
)
def test_the_api_follows_from_the_url(url, api, root):
    address = model_address(Settings(llm_url=url, llm_model="small"))
    assert (address.api, address.root) == (api, root)


@pytest.mark.parametrize(
    ("reply", "cure"),
    [
        (failure(401, f"Wrong key {KEY}"), "HTTP 401. Check BYLINES_LLM_KEY"),
        (failure(429), "quota"),
        (failure(500), "HTTP 500"),
        (failure(400, TOO_LARGE), "BYLINES_LLM_CONTEXT"),
        (content_filter(), "content filter"),
        (Raw(completion("Text.", "content_filter")), "content filter"),
        (Raw(b"<html>"), "no usable reply"),
        (Raw(b"<html>", headers={"Content-Type": "text/html"}), "no usable reply"),
        (Raw(b'{"choices": []}'), "no usable reply"),
        (Raw(b"{", headers={"Content-Length": "99"}), "gave no reply"),
    ],
)
def test_a_failure_names_its_cure_and_is_not_retried(model, reply, cure):
    with pytest.raises(ModelFailure, match=cure) as raised:
        ask(model, reply, llm_key=KEY)
    assert len(model.calls) == 1
    assert KEY not in str(raised.value)


@pytest.mark.parametrize("pause", [60, 0.05])
def test_a_silent_or_trickling_server_meets_the_time_limit(model, pause):
    with pytest.raises(ModelFailure, match="BYLINES_LLM_TIMEOUT"):
        ask(model, Raw(completion("Text."), pause=pause), llm_timeout=0.3)


def test_content_may_be_a_list_of_parts(model):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}
    assert ask(model, Raw(completion([thought, {"type": "text", "text": "Text."}]))) == "Text."


def test_a_key_that_the_server_echoes_is_hidden(model):
    assert ask(model, f"Used {KEY}.", llm_key=KEY) == "Used [hidden]."


def test_a_model_that_thinks_is_given_more_tokens(model):
    assert ask(model, thinking(5_000)) == OPINION
    assert [call.body["max_tokens"] for call in model.calls] == [512, 2_048, 8_192]


def test_a_model_that_rambles_is_not_and_loses_its_unfinished_line(model):
    lines = ["[1] Added a basket."] * 60
    assert ask(model, Raw(completion("\n".join([*lines, "[1] Add"]), "length"))).split("\n") == lines
    assert len(model.calls) == 1


def test_a_context_that_has_no_room_for_more_tokens_still_names_the_thinking(model):
    def small_context(call):
        return failure(400, TOO_LARGE) if call.body["max_tokens"] > 512 else Raw(completion("<think>Hm", "length"))

    with pytest.raises(ModelFailure, match="thinking") as raised:
        ask(model, small_context)
    assert raised.value.fault is ModelFault.CUT_OFF


def test_a_reasoning_model_gets_the_options_it_takes_and_its_thinking_is_dropped(model):
    def reasoning(call):
        return failure(400, "Unsupported: max_tokens") if "max_tokens" in call.body else "<think>\nHm.</think>Text."

    assert ask(model, reasoning, llm_model="reasoner") == "Text."
