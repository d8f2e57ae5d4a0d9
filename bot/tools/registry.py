"""Every tool. MCP, `bylines tool`, the manual's table and the privacy test all read this list."""

from bot.tools.code.find_authors import find_authors
from bot.tools.code.find_experts import find_experts
from bot.tools.code.plan_handover import plan_handover
from bot.tools.tool import Tool

_TOOLS: tuple[Tool, ...] = (
    Tool.of(find_experts),
    Tool.of(find_authors),
    Tool.of(plan_handover),
)
TOOLS: dict[str, Tool] = {tool.name: tool for tool in _TOOLS}
