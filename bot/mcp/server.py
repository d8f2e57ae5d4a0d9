"""The MCP server: the registry's tools and the prompts, for one caller."""

import logging
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import version
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from bot.mcp.prompts import PROMPTS, JobPrompt
from bot.tools.instructions import INSTRUCTIONS
from bot.tools.registry import TOOLS
from bot.tools.result import Result
from bot.tools.tool import Tool
from profiles.errors import BylinesError, ServerError, words_for_members

CallTool = Callable[[str, Mapping[str, object]], Result]
"""Runs the tool with that name and those arguments, as the caller."""

_READ_ONLY = types.ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)
_INTERNAL_ERROR = "Something went wrong in Bylines. If it keeps happening, ask an admin to look at its log."
_log = logging.getLogger(__name__)


def build_server(call: CallTool) -> Server[Any]:
    """Returns a server whose tools are run by `call`, each on a worker thread."""

    async def call_tool(_context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        return await anyio.to_thread.run_sync(_run_tool, call, params.name, params.arguments or {})

    return Server(
        "bylines",
        title="Bylines",
        version=_version(),
        instructions=INSTRUCTIONS,
        on_list_tools=_list_tools,
        on_call_tool=call_tool,
        on_list_prompts=_list_prompts,
        on_get_prompt=_get_prompt,
    )


def serve_stdio(call: CallTool) -> None:
    """Serves one client on standard input and output, until it closes the input."""
    server = build_server(call)

    async def run() -> None:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(run)


def _run_tool(call: CallTool, name: str, arguments: Mapping[str, object]) -> types.CallToolResult:
    """Runs a tool. A failure is a result too, so that the model can read it and try again."""
    try:
        result = call(name, arguments)
    except BylinesError as error:
        if isinstance(error, ServerError):
            _log.warning("tool failed error=%s", error)
        return _refusal(words_for_members(error))
    except Exception:
        _log.exception("tool failed")
        return _refusal(_INTERNAL_ERROR)
    text = types.TextContent(text=result.model_dump_json())
    return types.CallToolResult(content=[text], structured_content=result.model_dump(mode="json"))


def _refusal(sentence: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=sentence)], is_error=True)


async def _list_tools(_context: object, _params: object) -> types.ListToolsResult:
    return types.ListToolsResult(tools=[_describe_tool(tool) for tool in TOOLS.values()])


@cache
def _describe_tool(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        title=tool.name.replace("_", " ").capitalize(),
        description=tool.description,
        input_schema=tool.input_schema(),
        output_schema=tool.output_schema(),
        annotations=_READ_ONLY,
    )


async def _list_prompts(_context: object, _params: object) -> types.ListPromptsResult:
    return types.ListPromptsResult(prompts=[_describe_prompt(prompt) for prompt in PROMPTS.values()])


def _describe_prompt(prompt: JobPrompt) -> types.Prompt:
    arguments = [
        types.PromptArgument(name=blank.name, description=blank.description, required=blank.default is None)
        for blank in prompt.blanks
    ]
    return types.Prompt(name=prompt.name, title=prompt.title, description=prompt.description, arguments=arguments)


async def _get_prompt(_context: object, params: types.GetPromptRequestParams) -> types.GetPromptResult:
    if params.name not in PROMPTS:
        raise MCPError(types.INVALID_PARAMS, f"There is no such prompt. The prompts are: {', '.join(PROMPTS)}.")
    prompt = PROMPTS[params.name]
    try:
        text = prompt.filled(params.arguments or {})
    except BylinesError as error:
        raise MCPError(types.INVALID_PARAMS, str(error)) from None
    message = types.PromptMessage(role="user", content=types.TextContent(text=text))
    return types.GetPromptResult(description=prompt.description, messages=[message])


@cache
def _version() -> str:
    return version("bylines")
