"""The connection to the language model. pydantic-ai takes two seconds to import, so import this only when needed."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from typing import TypeVar

import httpx2
import pydantic_ai
from pydantic_ai import exceptions
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings

from jobs.llm.address import ModelAddress, model_address
from jobs.llm.failures import ModelFailure, ModelFault
from jobs.settings import Settings
from jobs.tls import certificate_problem, tls_context

Value = TypeVar("Value")

_FOREIGN_SETTINGS = ("OPENAI_", "AZURE_OPENAI_", "ANTHROPIC_")
_NO_KEY = "none"
"""The SDKs insist on a key. This one is taken out of each request."""
_CURES = {
    400: "Check BYLINES_LLM_MODEL, and the server's log",
    401: "Check BYLINES_LLM_KEY",
    403: "Check BYLINES_LLM_KEY",
    404: "Check BYLINES_LLM_MODEL, and that BYLINES_LLM_URL ends in the API's root, such as /v1",
    429: "Check the account's quota",
}
_refusing_max_tokens: set[tuple[str | None, str | None]] = set()
"""The URLs and models that refuse `max_tokens`, as OpenAI's reasoning models do behind a proxy."""


def with_model(settings: Settings, work: Callable[[Model], Awaitable[Value]]) -> Value:
    """Runs the work with the configured model, on this thread, and turns every failure into a ModelFailure."""
    _silence_libraries()
    endpoint = (settings.llm_url, settings.llm_model)
    try:
        try:
            return asyncio.run(_connected(settings, work))
        except exceptions.ModelHTTPError as error:
            if endpoint in _refusing_max_tokens or not _refuses_max_tokens(error):
                raise
            _refusing_max_tokens.add(endpoint)
            return asyncio.run(_connected(settings, work))
    except (exceptions.AgentRunError, exceptions.UserError, TimeoutError) as error:
        raise _explained(error, settings) from None


def _silence_libraries() -> None:
    """Keeps the SDKs from taking keys, headers and log levels from the environment, and from looking for updates."""
    pydantic_ai.BANNER_ENABLED = False
    os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"
    for name in [name for name in os.environ if name.startswith(_FOREIGN_SETTINGS)]:
        os.environ.pop(name, None)


async def _connected(settings: Settings, work: Callable[[Model], Awaitable[Value]]) -> Value:
    """Runs the work with a model whose HTTP client is open for just that long."""
    key = settings.llm_key.get_secret_value() if settings.llm_key else None

    async def without_placeholder(request: httpx2.Request) -> None:
        if not key:
            for header in ("authorization", "api-key", "x-api-key"):
                request.headers.pop(header, None)

    # A redirect would take the prompt to a host that nobody configured.
    async with httpx2.AsyncClient(
        verify=tls_context(),
        follow_redirects=False,
        timeout=settings.llm_timeout,
        event_hooks={"request": [without_placeholder]},
    ) as client:
        address = model_address(settings)
        build = _anthropic_model if address.api == "anthropic" else _openai_model
        return await work(build(settings, address, key or _NO_KEY, client))


def _shared_options(settings: Settings) -> ModelSettings:
    """Returns both time limits. `timeout` starts again with each piece of a reply, so a trickle needs the other."""
    return ModelSettings(timeout=settings.llm_timeout, request_timeout=settings.llm_timeout)


def _openai_model(settings: Settings, address: ModelAddress, key: str, client: httpx2.AsyncClient) -> Model:
    from openai import AsyncOpenAI
    from pydantic_ai.models.openai import OpenAIResponsesModel, OpenAIResponsesModelSettings
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    from jobs.llm.lenient_chat import LenientChatModel

    sdk = AsyncOpenAI(
        base_url=address.root,
        api_key=key,
        default_query=address.query,
        default_headers={"api-key": key} if address.is_azure else None,
        http_client=client,
        max_retries=0,
    )
    name = settings.llm_model or ""
    provider = OpenAIProvider(openai_client=sdk)
    if address.api == "responses":
        seconds = settings.llm_timeout
        options = OpenAIResponsesModelSettings(timeout=seconds, request_timeout=seconds, openai_store=False)
        return OpenAIResponsesModel(name, provider=provider, settings=options)
    # Ollama and Mistral know only `max_tokens`, and few servers take strict schemas or a late system message.
    profile = OpenAIModelProfile(
        openai_chat_supports_max_completion_tokens=(settings.llm_url, name) in _refusing_max_tokens,
        openai_supports_strict_tool_definition=False,
        supports_inline_system_prompts=False,
    )
    return LenientChatModel(name, provider=provider, profile=profile, settings=_shared_options(settings))


def _anthropic_model(settings: Settings, address: ModelAddress, key: str, client: httpx2.AsyncClient) -> Model:
    from anthropic import AsyncAnthropic
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    sdk = AsyncAnthropic(
        base_url=address.root, api_key=key, default_query=address.query, http_client=client, max_retries=0
    )
    provider = AnthropicProvider(anthropic_client=sdk)
    return AnthropicModel(settings.llm_model or "", provider=provider, settings=_shared_options(settings))


def _refuses_max_tokens(error: exceptions.ModelHTTPError) -> bool:
    """Says whether the server does not take `max_tokens`. vLLM also names it in a 400, but as too large."""
    body = str(error.body).lower()
    return error.status_code == 400 and "max_tokens" in body and ("unsupported" in body or "not supported" in body)


def _explained(error: Exception, settings: Settings) -> ModelFailure:
    """Returns the cause and the cure, with nothing in them that the server sent."""
    body = str(getattr(error, "body", "")).lower()
    if isinstance(error, exceptions.UsageLimitExceeded):
        cure = "Raise BYLINES_LLM_MAX_CALLS or BYLINES_LLM_MAX_TOKENS"
        return ModelFailure(ModelFault.OVER_LIMIT, f"The model went over a question's limits. {cure}.")
    if isinstance(error, exceptions.RunTimedOut):
        return ModelFailure(ModelFault.SLOW, "The model took too long. Raise BYLINES_LLM_ANSWER_TIMEOUT.")
    if isinstance(error, exceptions.RunCancelled):
        return ModelFailure(ModelFault.STOPPED)
    if isinstance(error, TimeoutError | exceptions.ModelTimeoutError | exceptions.ModelRequestTimeout):
        cure = "Raise BYLINES_LLM_TIMEOUT, or use a smaller model"
        return ModelFailure(
            ModelFault.SLOW, f"The model's endpoint took over {settings.llm_timeout:g} seconds. {cure}."
        )
    if isinstance(error, exceptions.ContentFilterError) or "content_filter" in body:
        return filtered()
    if isinstance(error, exceptions.ModelContextWindowExceededError) or ("max_tokens" in body and "too large" in body):
        cure = "Give the model a larger context, or set BYLINES_LLM_CONTEXT to what it has"
        return ModelFailure(ModelFault.TOO_LONG, f"The prompt and the reply do not fit the model's context. {cure}.")
    if isinstance(error, exceptions.OutputTokenLimitExceeded):
        return cut_off()
    if isinstance(error, exceptions.ModelHTTPError):
        if error.status_code in (400, 422, 500) and "tool" in body:
            cure = "Use a model that can call tools, and turn tool calls on in its server"
            return ModelFailure(ModelFault.NO_TOOLS, f"The model's endpoint refused the tools. {cure}.")
        cure = _CURES.get(error.status_code, "Check BYLINES_LLM_URL and the server's log")
        return ModelFailure(ModelFault.FAILED, f"The model's endpoint answered HTTP {error.status_code}. {cure}.")
    if isinstance(error, exceptions.ModelConnectionError):
        problem = "The model's endpoint gave no reply. Check BYLINES_LLM_URL and that the server runs."
        return ModelFailure(ModelFault.DOWN, certificate_problem(error, "the model's endpoint") or problem)
    if isinstance(error, exceptions.ToolRetriesExceeded):
        return ModelFailure(ModelFault.NO_TOOLS, "The model called tools that do not exist, or with broken arguments.")
    if isinstance(error, exceptions.ModelRequestRejectedError | exceptions.UserError):
        cure = "Try BYLINES_LLM_API=responses, or another model"
        return ModelFailure(ModelFault.NO_TOOLS, f"That model cannot take this request over this API. {cure}.")
    cure = "Check BYLINES_LLM_URL, and note that no redirect is followed"
    return ModelFailure(ModelFault.FAILED, f"The model's endpoint sent no usable reply. {cure}.")


def filtered() -> ModelFailure:
    """Returns the failure for a prompt or a reply that the endpoint would not let through."""
    return ModelFailure(ModelFault.FILTERED, "The endpoint's content filter refused the prompt or the reply.")


def cut_off() -> ModelFailure:
    """Returns the failure for a reply that ended at its limit of tokens."""
    cure = "Turn its thinking off or down, give it a larger context, or use another model"
    return ModelFailure(ModelFault.CUT_OFF, f"The model used up its tokens, which include its thinking. {cure}.")
