"""The loop in which the model calls tools and writes its answer, within one question's limits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic_ai import Agent, CancellationToken, ModelRetry, RunContext, Tool
from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import Model
from pydantic_ai.usage import RunUsage, UsageLimits

from bot.model.turns import Lookup, Turn
from bot.tools.registry import TOOLS
from jobs.llm.connection import cut_off, with_model
from jobs.settings import Settings

_REPLY_TOKENS = 8_000
"""A model that thinks spends some of these before it writes."""
_LOOKUPS_PER_CALL = 4
_REMEMBERED_CHARACTERS = 45_000
"""The results of earlier turns are sent again up to this size, the latest first. Older turns keep only their words."""
_LAST_LOOKUP = "\n\nThat was your last lookup. Answer now from what you have, and say what you could not check."


@dataclass(slots=True)
class AgentRun:
    """The model's work on one question. `look_up` runs a tool, and `review` returns a draft's faults, if any."""

    settings: Settings
    look_up: Callable[[str, Mapping[str, Any]], Lookup]
    review: Callable[[str], str]
    usage: RunUsage = field(default_factory=RunUsage)
    _cancellation: CancellationToken = field(default_factory=CancellationToken)

    def ask(self, instructions: str, earlier: Sequence[Turn], prompt: str, seconds: float) -> None:
        """Runs until `review` has seen a draft that is sound, or a second one. A failure raises ModelFailure."""

        async def run(model: Model) -> None:
            agent = Agent(model, instructions=instructions, tools=self._tools(), retries={"tools": 2, "output": 1})
            agent.output_validator(self._validate)
            limits = UsageLimits(
                request_limit=self.settings.llm_max_calls,
                tool_calls_limit=_LOOKUPS_PER_CALL * self.settings.llm_max_calls,
                total_tokens_limit=self.settings.llm_max_tokens,
            )
            await agent.run(
                prompt,
                message_history=_history(earlier),
                model_settings={"max_tokens": _REPLY_TOKENS},
                usage=self.usage,
                usage_limits=limits,
                timeout=seconds,
                cancellation_token=self._cancellation,
            )

        with_model(self.settings, run)

    def cancel(self) -> None:
        """Ends the run. It may be called from any thread."""
        self._cancellation.cancel()

    def _tools(self) -> list[Tool[Any]]:
        return [
            Tool.from_schema(self._caller(tool.name), tool.name, tool.description, tool.input_schema(), sequential=True)
            for tool in TOOLS.values()
        ]

    def _caller(self, name: str) -> Callable[..., str]:
        """Returns the function that the agent calls for the tool with that name."""

        def call(**arguments: Any) -> str:
            # One call is kept for the answer, and one for mending it.
            is_last = self.usage.requests >= self.settings.llm_max_calls - 2
            result = self.look_up(name, arguments).as_sent
            return result + _LAST_LOOKUP if is_last else result

        return call

    def _validate(self, context: RunContext[Any], draft: str) -> str:
        """Has the draft reviewed, and sends it back with the objections if the model has a try left."""
        last = context.messages[-1]
        if isinstance(last, ModelResponse) and last.finish_reason == "length":
            raise cut_off()
        objections = self.review(draft)
        if objections and not context.last_attempt:
            raise ModelRetry(objections)
        return draft


def _history(earlier: Sequence[Turn]) -> list[ModelMessage]:
    """Returns the earlier turns as messages. Only the latest keep their lookups, as far as there is room."""
    messages: list[ModelMessage] = []
    room = _REMEMBERED_CHARACTERS
    for number, turn in reversed(list(enumerate(earlier))):
        room -= sum(len(lookup.as_sent) for lookup in turn.lookups)
        of_turn: list[ModelMessage] = [ModelRequest([UserPromptPart(turn.prompt)])]
        if turn.lookups and room >= 0:
            of_turn += _as_messages(turn.lookups, number)
        of_turn.append(ModelResponse([TextPart(turn.reply)]))
        messages = of_turn + messages
    return messages


def _as_messages(lookups: Sequence[Lookup], turn: int) -> list[ModelMessage]:
    """Returns one message with the turn's calls, and one with their results."""
    calls = []
    results = []
    for number, lookup in enumerate(lookups):
        call_id = f"call{turn:02}{number:03}"  # Mistral takes only ids of nine letters and digits.
        calls.append(ToolCallPart(lookup.tool, lookup.arguments, call_id))
        results.append(ToolReturnPart(lookup.tool, lookup.as_sent, call_id))
    return [ModelResponse(calls), ModelRequest(results)]
