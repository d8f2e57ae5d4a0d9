"""Every tool. MCP, `bylines tool`, the manual's table and the privacy test all read this list."""

from bot.tools.changes.count import count_changes
from bot.tools.changes.find import find_changes
from bot.tools.changes.find_open_pulls import find_open_pulls
from bot.tools.changes.get import get_change
from bot.tools.code.find_authors import find_authors
from bot.tools.code.find_experts import find_experts
from bot.tools.code.plan_handover import plan_handover
from bot.tools.community.find_people import find_people
from bot.tools.people.get_profile import get_profile
from bot.tools.tool import Tool
from bot.tools.work.repositories import get_repository
from profiles.errors import BylinesError

_TOOLS: tuple[Tool, ...] = (
    Tool.of(find_changes),
    Tool.of(get_change),
    Tool.of(count_changes),
    Tool.of(find_open_pulls),
    Tool.of(find_people),
    Tool.of(get_profile),
    Tool.of(get_repository),
    Tool.of(find_experts),
    Tool.of(find_authors),
    Tool.of(plan_handover),
)
TOOLS: dict[str, Tool] = {tool.name: tool for tool in _TOOLS}


def tool_named(name: str) -> Tool:
    """Returns the tool, or raises an error that lists them all."""
    if name not in TOOLS:
        raise BylinesError(f"There is no tool {name[:60]}. The tools are: {', '.join(TOOLS)}.")
    return TOOLS[name]
