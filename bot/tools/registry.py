"""Every tool. MCP, `bylines tool`, the manual's table and the privacy test all read this list."""

from bot.tools.tool import Tool
from bot.tools.work.repositories import get_repository

_TOOLS: tuple[Tool, ...] = (Tool.of(get_repository),)
TOOLS: dict[str, Tool] = {tool.name: tool for tool in _TOOLS}
