"""The server, called over both transports by two clients that others wrote.

The TypeScript SDK speaks the protocol of 2025, and the Python SDK that of 2026. NODE_MODULES is where the former is.
"""

import json
import os
import subprocess
from pathlib import Path

import anyio
import httpx2
import pytest
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from bot.tools.registry import TOOLS
from tests.support.installations import COMMAND
from tests.support.mcp_calls import make_token
from tests.support.slack_office import Office
from tests.support.tool_calls import sample_calls

NODE_MODULES = os.environ.get("NODE_MODULES")
SCRIPT = Path(__file__).parents[2] / "support" / "mcp_client.mjs"
STDIO = ["mcp", "--as", "ada@fictional-works.com"]
PROMPT = {"name": "one_to_one", "arguments": {"person": "Boris {Okonkwo}"}}
ME = {"name": "find_people", "arguments": {"people": ["me"]}}
WRONG = {"name": "find_people", "arguments": {"repos": ["acme/ap"]}}


@pytest.fixture
def office(bylines, monkeypatch):
    with Office(bylines, monkeypatch) as office:
        yield office


def every_tool(office):
    """One call of each tool that gives a result."""
    values = {"person": "Ada Lindgren", "path": "app/part1.py", "word": "invoice", "repo": "acme/app"}
    values |= {"tag": [], "group": []}
    values["sha"] = office.history.git("rev-parse", "main")
    return [{"name": name, "arguments": next(sample_calls(tool, values))} for name, tool in TOOLS.items()]


@pytest.mark.skipif(not NODE_MODULES, reason="needs NODE_MODULES")
@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_the_typescript_client_accepts_every_tool_and_its_result(office, transport):
    job = {"modules": NODE_MODULES, "prompt": PROMPT, "calls": [ME, WRONG, *every_tool(office)]}
    if transport == "http":
        job |= {"token": make_token(office, office.ada), "url": f"{office.url}/mcp"}
    else:
        job |= {"command": COMMAND, "args": STDIO}
    done = subprocess.run(["node", SCRIPT, json.dumps(job)], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)

    assert [tool["name"] for tool in seen["tools"]] == list(TOOLS)
    assert all(tool["annotations"]["readOnlyHint"] and tool["outputSchema"]["properties"] for tool in seen["tools"])
    me, wrong, *others = seen["results"]
    assert [person["name"] for person in me["structuredContent"]["people"]] == ["Ada Lindgren"]
    assert (wrong["isError"], "acme/app" in wrong["content"][0]["text"]) == (True, True)
    assert [result["content"] for result in others if result.get("isError")] == []
    assert all(json.loads(result["content"][0]["text"]) == result["structuredContent"] for result in others)
    assert "People are not ranked" in seen["instructions"]
    assert "with Boris {Okonkwo}, covering the last 30 days" in seen["prompt"]["messages"][0]["content"]["text"]


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_the_python_client_calls_a_tool_and_gets_the_prompts(office, transport):
    if transport == "http":
        headers = {"Authorization": f"Bearer {make_token(office, office.ada)}"}
        http = httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60)
        server = streamable_http_client(f"{office.url}/mcp", http_client=http)
    else:
        server = StdioServerParameters(command=COMMAND, args=STDIO, env=dict(os.environ))

    async def talk():
        async with Client(server) as client:
            result = await client.call_tool(ME["name"], ME["arguments"])
            assert [person["name"] for person in result.structured_content["people"]] == ["Ada Lindgren"]
            prompts = (await client.list_prompts()).prompts
            assert [prompt.name for prompt in prompts] == ["one_to_one", "self_review", "release_notes", "handover"]
            for prompt in prompts:
                blanks = {blank.name: "acme" for blank in prompt.arguments if blank.required}
                text = (await client.get_prompt(prompt.name, blanks)).messages[0].content.text
                assert any(name in text for name in TOOLS)
            with pytest.raises(MCPError, match="person is required"):
                await client.get_prompt("handover")

    anyio.run(talk)
