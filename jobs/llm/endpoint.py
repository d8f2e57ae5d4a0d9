"""The OpenAI-compatible endpoint: one prompt in, one text out, within a time limit."""

import re
import time

import httpx
from pydantic import BaseModel, Field, ValidationError

from jobs.settings import Settings
from jobs.tls import certificate_problem, tls_context
from profiles.errors import BylinesError
from profiles.llm.prompt import Prompt, Rejected

_MAX_BYTES = 1 << 20
_BUDGETS = (800, 3_200, 12_800)
"""Tokens for one reply, tried in turn. A model that thinks spends them before it writes."""
_USUAL_OPTIONS = (b"temperature", b"max_tokens")
# Some chat templates open the tag themselves, so the reply only closes it.
_THINKING = re.compile(r"\A.*?</think>", re.DOTALL)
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


class CutOffError(EndpointError):
    """The model used up its tokens before it had finished."""

    def __init__(self, budget: int, then: str = "") -> None:
        cure = "Turn its thinking off or down, give it a larger context, or use another model"
        more = f"With more: {then}" if then else f"{cure}."
        super().__init__(f"The model did not finish its reply in {budget:,} tokens, which include its thinking. {more}")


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
        self._budget = _BUDGETS[0]
        self._takes_usual_options = True
        headers = {"User-Agent": "bylines"} | ({"Authorization": f"Bearer {self._key}"} if self._key else {})
        # httpx follows no redirect, which would take the prompt to a host that nobody configured.
        self._client = httpx.Client(base_url=settings.llm_url or "", headers=headers, verify=tls_context())

    def close(self) -> None:
        self._client.close()

    def complete(self, prompt: Prompt) -> str:
        """Raises EndpointError where asking again later may help, and Rejected where it would not."""
        choice = self._choice(prompt)
        while choice.finish_reason == "length":
            spent = self._budget
            if spent == _BUDGETS[-1]:
                raise CutOffError(spent)
            # Later prompts start from here, as they will need as much.
            self._budget = _BUDGETS[_BUDGETS.index(spent) + 1]
            try:
                choice = self._choice(prompt)
            except EndpointError as error:
                raise CutOffError(spent, str(error)) from None
        text = _THINKING.sub("", choice.message.content or "")
        if choice.finish_reason == "content_filter":
            raise Rejected("the endpoint filtered it")
        if len(self._key) >= _SHORTEST_SECRET and self._key in text:
            raise Rejected("it repeats the key")
        return text

    def _choice(self, prompt: Prompt) -> _Choice:
        body = self._post(prompt, time.monotonic() + self._seconds)
        try:
            return _Completion.model_validate_json(body).choices[0]
        except ValidationError:
            raise EndpointError("The model's endpoint sent no chat completion. Check BYLINES_LLM_URL.") from None

    def _options(self) -> dict[str, int]:
        if self._takes_usual_options:
            return {"temperature": 0, "max_tokens": self._budget}
        return {"max_completion_tokens": self._budget}

    def _post(self, prompt: Prompt, deadline: float) -> bytes:
        try:
            status, body = self._receive(prompt, deadline)
        except (httpx.TimeoutException, TimeoutError):
            cure = "Raise BYLINES_LLM_TIMEOUT, or use a smaller model"
            raise EndpointError(f"The model's endpoint took over {self._seconds:g} seconds. {cure}.") from None
        except httpx.HTTPError as error:
            if problem := certificate_problem(error, "the model's endpoint"):
                raise EndpointError(problem) from None
            cure = "Check BYLINES_LLM_URL and that the server runs"
            raise EndpointError(f"The model's endpoint gave no reply ({type(error).__name__}). {cure}.") from None
        if httpx.codes.is_success(status):
            return body
        if status == 400 and self._takes_usual_options and any(name in body for name in _USUAL_OPTIONS):
            # Hosted reasoning models refuse them.
            self._takes_usual_options, self._budget = False, _BUDGETS[-1]
            return self._post(prompt, deadline)
        cure = _CURES.get(status, "Check BYLINES_LLM_URL and the server's log")
        raise EndpointError(f"The model's endpoint answered HTTP {status}. {cure}.")

    def _receive(self, prompt: Prompt, deadline: float) -> tuple[int, bytes]:
        body = b""
        turns = [*zip(("user", "assistant"), prompt.example or (), strict=False), ("user", prompt.material)]
        messages = [{"role": role, "content": text} for role, text in [("system", prompt.instructions), *turns]]
        request = {"model": self.model, "messages": messages, **self._options()}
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
