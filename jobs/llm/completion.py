"""One reply from a model that has no tools. Like the connection, import this only when it is needed."""

import logging
from collections.abc import Sequence

from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, SystemPromptPart, TextPart, UserPromptPart
from pydantic_ai.models import Model

from jobs.llm.connection import cut_off, filtered, with_model
from jobs.llm.failures import ModelFailure, ModelFault
from jobs.secrets import redact
from jobs.settings import Settings
from profiles.llm.prompt import Prompt, reply_tokens, tokens_in

_log = logging.getLogger(__name__)

_BUDGETS = (1, 4, 16)
"""Multiples of a reply's usual tokens. A model that thinks before it writes is given each in turn."""
_LONGEST_REPLY = 20_000


def complete(settings: Settings, prompt: Prompt, later_turns: Sequence[str] = ()) -> str:
    """Returns the model's reply without its thinking, or raises a ModelFailure.

    `later_turns` are an earlier reply to the prompt, and what was said to that.
    """
    messages = _messages(prompt, later_turns)
    usual = reply_tokens(settings.llm_context)
    for multiple in _BUDGETS:
        try:
            response = _request(settings, messages, multiple * usual)
        except ModelFailure as failure:
            if multiple > 1 and failure.fault is ModelFault.TOO_LONG:
                break
            raise
        if response.finish_reason == "content_filter":
            raise filtered()
        text = redact(_without_thinking(response.text or "")[:_LONGEST_REPLY], settings)
        if response.finish_reason != "length":
            return text
        if 2 * tokens_in(text) > usual:
            # It wrote too much, and more tokens would not help. The last line is unfinished.
            return text.rpartition("\n")[0] or text
    raise cut_off()


def _request(settings: Settings, messages: list[ModelMessage], most_tokens: int) -> ModelResponse:
    async def request(model: Model) -> ModelResponse:
        return await model_request(model, messages, model_settings={"max_tokens": most_tokens})

    response = with_model(settings, request)
    _log.info("model wrote tokens_in=%d tokens_out=%d", response.usage.input_tokens, response.usage.output_tokens)
    return response


def _messages(prompt: Prompt, later_turns: Sequence[str]) -> list[ModelMessage]:
    """Returns the conversation: the example and its reply, the material, and then any later turns."""
    turns = [*prompt.example, prompt.material, *later_turns]
    first, *others = turns
    messages: list[ModelMessage] = [ModelRequest([SystemPromptPart(prompt.instructions), UserPromptPart(first)])]
    for reply, request in zip(others[::2], others[1::2], strict=True):
        messages += [ModelResponse([TextPart(reply)]), ModelRequest([UserPromptPart(request)])]
    return messages


def _without_thinking(text: str) -> str:
    """Returns the reply without what is between `<think>` tags.

    Some chat templates open the tag themselves, and a reply that was cut off may never close it.
    """
    return text.rpartition("</think>")[2].partition("<think>")[0].strip()
