"""Where the model is, and which API it speaks, from the URL as people copy it from their provider's page."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import parse_qsl, urlsplit

from jobs.settings import Settings

Api = Literal["chat", "responses", "anthropic"]

_AZURE_HOSTS = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com")
_API_OF_ROUTE: dict[str, Api] = {"/chat/completions": "chat", "/responses": "responses", "/messages": "anthropic"}


@dataclass(frozen=True, slots=True)
class ModelAddress:
    api: Api
    root: str
    """The URL that the API's routes are added to."""
    query: dict[str, str]
    """What every request has after its route, such as Azure's `api-version`."""
    is_azure: bool


def model_address(settings: Settings) -> ModelAddress:
    """Works out the API and its root from the configured URL. `BYLINES_LLM_API` overrides the guess."""
    url = urlsplit(settings.llm_url or "")
    host = url.hostname or ""
    path = url.path.rstrip("/")
    query = dict(parse_qsl(url.query))
    api: Api = "chat"
    if host == "api.anthropic.com" or path.endswith("/anthropic"):
        api = "anthropic"
    elif host == "api.openai.com":
        api = "responses"  # OpenAI's newer models call tools only there.
    for route, its_api in _API_OF_ROUTE.items():
        if path.endswith(route):
            path = path.removesuffix(route)
            api = its_api
    api = settings.llm_api or api
    if api == "anthropic":
        path = path.removesuffix("/v1")
    elif not path and host.endswith(_AZURE_HOSTS):
        path = "/openai/v1"
    is_azure = host.endswith(_AZURE_HOSTS) or "api-version" in query
    return ModelAddress(api, f"{url.scheme}://{url.netloc}{path}", query, is_azure)
