"""Every tool. MCP, `bylines tool`, the manual's table and the privacy test all read this list."""

from bot.tools.tool import Tool

_TOOLS: tuple[Tool, ...] = ()
TOOLS: dict[str, Tool] = {tool.name: tool for tool in _TOOLS}
