"""The OpenAI-compatible endpoint: one prompt in, one text out, within a time limit."""

import re
import time
from typing import Any

import httpx
from pydantic import BaseModel, Field, ValidationError

from jobs.settings import Settings
from jobs.tls import tls_context
from profiles.errors import BylinesError
from profiles.llm.prompt import Prompt, Rejected

_MAX_BYTES = 1 << 20
_USUAL_OPTIONS = {"temperature": 0, "max_tokens": 800}
# Hosted reasoning models refuse the usual options, and spend tokens before they write.
_REASONING_OPTIONS = {"max_completion_tokens": 8_000}
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_SHORTEST_SECRET = 8
"""Local servers are given keys such as "none", which any reply may hold."""
_CURES = {
    400: "Check BYLINES_LLM_MODEL, and that its context holds 4,096 tokens",
    401: "Check BYLINES_LLM_KEY",
    403: "Check BYLINES_LLM_KEY",
    404: "Check BYLINES_LLM_MODEL, and that BYLINES_LLM_URL ends in the API's root, such as /v1",
    429: "Check the account's quota",
}


class EndpointError(BylinesError):
    """No reply came. The message holds nothing that the server sent, as servers echo keys."""


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class Endpoint:
    def __init__(self, settings: Settings) -> None:
        self.model = settings.llm_model or ""
        self._seconds = settings.llm_timeout
        self._key = settings.llm_key.get_secret_value() if settings.llm_key else ""
        self._options: dict[str, Any] = _USUAL_OPTIONS
        headers = {"User-Agent": "bylines"} | ({"Authorization": f"Bearer {self._key}"} if self._key else {})
        # httpx follows no redirect, which would take the prompt to a host that nobody configured.
        self._client = httpx.Client(base_url=settings.llm_url or "", headers=headers, verify=tls_context())

    def close(self) -> None:
        self._client.close()

    def complete(self, prompt: Prompt) -> str:
        """Raises EndpointError where asking again later may help, and Rejected where it would not."""
        body = self._post(prompt, time.monotonic() + self._seconds)
        try:
            choice = _Completion.model_validate_json(body).choices[0]
        except ValidationError:
            raise EndpointError("The model's endpoint sent no chat completion. Check BYLINES_LLM_URL.") from None
        text = _THINKING.sub("", choice.message.content or "")
        if choice.finish_reason in ("length", "content_filter"):
            raise Rejected("it is cut off")
        if len(self._key) >= _SHORTEST_SECRET and self._key in text:
            raise Rejected("it repeats the key")
        return text

    def _post(self, prompt: Prompt, deadline: float) -> bytes:
        try:
            status, body = self._receive(prompt, deadline)
        except (httpx.TimeoutException, TimeoutError):
            cure = "Raise BYLINES_LLM_TIMEOUT, or use a smaller model"
            raise EndpointError(f"The model's endpoint took over {self._seconds:g} seconds. {cure}.") from None
        except httpx.HTTPError as error:
            cure = "Check BYLINES_LLM_URL and that the server runs"
            raise EndpointError(f"The model's endpoint gave no reply ({type(error).__name__}). {cure}.") from None
        if httpx.codes.is_success(status):
            return body
        if status == 400 and self._options is _USUAL_OPTIONS and any(name.encode() in body for name in _USUAL_OPTIONS):
            self._options = _REASONING_OPTIONS
            return self._post(prompt, deadline)
        cure = _CURES.get(status, "Check BYLINES_LLM_URL and the server's log")
        raise EndpointError(f"The model's endpoint answered HTTP {status}. {cure}.")

    def _receive(self, prompt: Prompt, deadline: float) -> tuple[int, bytes]:
        body = b""
        turns = [*zip(("user", "assistant"), prompt.example or (), strict=False), ("user", prompt.material)]
        messages = [{"role": role, "content": text} for role, text in [("system", prompt.instructions), *turns]]
        request = {"model": self.model, "messages": messages, **self._options}
        timeout = max(deadline - time.monotonic(), 0.001)
        with self._client.stream("POST", "chat/completions", json=request, timeout=timeout) as response:
            # The time-out starts again with each piece, so a trickle would never meet it.
            for piece in response.iter_bytes():
                body += piece
                if time.monotonic() >= deadline:
                    raise TimeoutError
                if len(body) > _MAX_BYTES:
                    break
        return response.status_code, body
