"""Every tool. MCP, `bylines tool`, the manual's table and the privacy test all read this list."""

from bot.tools.people.get_profile import get_profile
from bot.tools.tool import Tool

_TOOLS: tuple[Tool, ...] = (Tool.of(get_profile),)
TOOLS: dict[str, Tool] = {tool.name: tool for tool in _TOOLS}
