"""Having the model answer one question, and checking what it wrote before anybody sees it."""

import logging
import re
import secrets
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from bot.model.grounds import read_grounds
from bot.model.instructions import BUILT_IN, instructions_for
from bot.model.lookups import describe_lookups, screens_behind
from bot.model.prompting import prompt_for, with_typed_names
from bot.model.turns import Lookup, Turn, still_valid
from bot.questions.context import Context
from bot.tools.names import unique_name
from bot.tools.reading import Reading
from bot.tools.registry import TOOLS
from bot.tools.toolbox import Toolbox
from bot.tools.viewer import Viewer
from jobs.llm.failures import ModelFailure, ModelFault
from jobs.secrets import redact
from profiles.errors import BylinesError, words_for_members
from profiles.llm.draft import LineRole, read_draft
from profiles.llm.prompt import fingerprint
from profiles.llm.verdicts import CheckedDraft, check_draft
from profiles.prose import plain
from storage.teams.teams import own_teams

_DECLINES_OR_ASKS = re.compile(r"\b(?:no|not|nothing|cannot|only|unable)\b|n['’]t\b|\?", re.IGNORECASE)
_LONGEST_WITHOUT_A_LOOKUP = 600
_LONGEST_DRAFT = 20_000
_MOST_OBJECTIONS = 12
_LOOK_IT_UP = "You have looked nothing up. Call the tools, through the API and not in your text, and then answer."
_log = logging.getLogger(__name__)


class ModelAnswerer:
    """Has the model answer questions. It is safe to share between threads."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._lock = threading.Lock()
        self._cancellers: set[Callable[[], None]] = set()
        self._stopped = False

    def answer(
        self, text: str, viewer: Viewer, context: Context, earlier: Sequence[Turn], asked_at: float
    ) -> Turn | None:
        """Returns the checked answer, or None if a built-in screen should answer. A failure raises ModelFailure.

        `asked_at` is when the question arrived, by the monotonic clock. Its time limit runs from then.
        """
        from bot.model.agent import AgentRun

        settings = self._toolbox.installation.settings
        with self._toolbox.reading(viewer.for_model(), context.today) as reading:
            if not reading.view.repos:
                return None
            stamp = stamp_of(reading)
            instructions = _instructions(reading)
            prompt, stand_ins = prompt_for(text, context, reading)
            leaves_out = viewer.repos(reading.view.session).keys() != reading.view.repos.keys()
        earlier = still_valid(earlier, stamp, int(time.time()))
        drafting = _Drafting(self._toolbox, viewer, context.today, earlier, prompt)
        run = AgentRun(settings, drafting.look_up, drafting.review)
        outcome = "failed"
        try:
            self._begin(run.cancel)
            seconds = settings.llm_answer_timeout - (time.monotonic() - asked_at)
            try:
                run.ask(instructions, earlier, prompt, max(seconds, 0.001))
            except ModelFailure:
                # If only the mending failed, what was sound in the first draft is still an answer.
                if not (drafting.checked and drafting.checked.is_enough):
                    raise
            checked = drafting.result()
            outcome = "ok" if checked else "built_in"
        finally:
            with self._lock:
                self._cancellers.discard(run.cancel)
            _log.info(
                "model user=%s result=%s calls=%d lookups=%d tokens_in=%d tokens_out=%d",
                viewer.user or "operator",
                outcome,
                run.usage.requests,
                len(drafting.lookups),
                run.usage.input_tokens,
                run.usage.output_tokens,
            )
        if checked is None:
            return None
        for turn in earlier:
            stand_ins = turn.stand_ins | stand_ins
        # A follow-up such as "shorter" rests on what was looked up before.
        sources = drafting.lookups or _latest_lookups(earlier)
        with self._toolbox.reading(viewer.for_model(), context.today) as reading:
            if stamp_of(reading) != stamp:
                return None
            screens = screens_behind(reading, sources)
        return Turn(
            key=secrets.token_hex(8),
            at=int(time.time()),
            stamp=stamp,
            prompt=prompt,
            stand_ins=stand_ins,
            lookups=drafting.lookups,
            reply=_as_remembered(checked) if checked.objections else drafting.draft,
            lines=with_typed_names(checked.lines, stand_ins),
            cited=list(checked.cited),
            dropped=len(checked.objections),
            looked_up=describe_lookups(sources),
            screens=screens,
            leaves_out=leaves_out,
        )

    def is_current(self, turn: Turn, viewer: Viewer, today: date) -> bool:
        """Says whether the turn may still be shown: nobody has opted out since, and no repository was closed."""
        with self._toolbox.reading(viewer.for_model(), today) as reading:
            return bool(still_valid([turn], stamp_of(reading), int(time.time())))

    def stop(self) -> None:
        """Makes every question that waits for the model, and any later one, fail at once."""
        with self._lock:
            self._stopped = True
            for cancel in self._cancellers:
                cancel()

    def _begin(self, cancel: Callable[[], None]) -> None:
        """Registers a run so that `stop` can cancel it, and raises if that has been called already."""
        with self._lock:
            if self._stopped:
                raise ModelFailure(ModelFault.STOPPED)
            self._cancellers.add(cancel)


def stamp_of(reading: Reading) -> str:
    """Returns a hash of the open repositories and the withheld names, which decide what a model may be told."""
    return fingerprint(sorted(reading.view.repos), reading.view.disclosure.withheld_keys())


def _instructions(reading: Reading) -> str:
    viewer, view = reading.viewer, reading.view
    asker = None
    if viewer.person and viewer.person in reading.directory.people:
        asker = unique_name(reading.directory, viewer.person)
    teams = [view.disclosure.text(team.name) for team in own_teams(view.session, viewer.user, viewer.person)]
    repos = sorted(repo.name for repo in view.repos.values())
    return instructions_for(asker, teams, repos, view.today)


def _latest_lookups(turns: Sequence[Turn]) -> list[Lookup]:
    """Returns the lookups of the latest turn that has any."""
    for turn in reversed(turns):
        if turn.lookups:
            return turn.lookups
    return []


@dataclass(slots=True)
class _Drafting:
    """The model's lookups and drafts for one question."""

    toolbox: Toolbox
    viewer: Viewer
    today: date
    earlier: Sequence[Turn]
    prompt: str
    lookups: list[Lookup] = field(default_factory=list)
    draft: str = ""
    checked: CheckedDraft | None = None
    """The latest draft after its checks. It is None if that draft was no answer at all."""

    def look_up(self, tool: str, arguments: Mapping[str, Any]) -> Lookup:
        """Runs a tool and notes the lookup. A failure becomes an error that the model can read."""
        try:
            result = self.toolbox.call(tool, self.viewer, arguments, self.today).model_dump(mode="json")
            lookup = Lookup(tool=tool, arguments=dict(arguments), result=result)
        except BylinesError as error:
            lookup = Lookup(tool=tool, arguments=dict(arguments), error=words_for_members(error))
        except Exception:
            _log.exception("tool failed")
            lookup = Lookup(tool=tool, arguments=dict(arguments), error="That call failed. Try another way.")
        self.lookups.append(lookup)
        return lookup

    def review(self, draft: str) -> str:
        """Checks a draft, and returns what the model should mend, or nothing."""
        lookups = [lookup for turn in self.earlier for lookup in turn.lookups] + self.lookups
        questions = "\n".join([turn.prompt for turn in self.earlier] + [self.prompt])
        self.draft = draft
        self.checked = None
        if self._hands_back():
            return ""
        if len(draft) > _LONGEST_DRAFT:
            return "That is too long for Slack. Write at most 1,500 words."
        if _is_a_call_in_text(draft) or not (lookups or _needs_no_facts(draft)):
            return _LOOK_IT_UP
        with self.toolbox.reading(self.viewer.for_model(), self.today) as reading:
            # A model may know an opted-out name from its training, and a server may echo its key.
            self.draft = reading.view.disclosure.text(redact(draft, reading.settings))
            grounds = read_grounds(reading, lookups, questions, self.draft)
        self.checked = check_draft(read_draft(self.draft), grounds)
        problems = [f"- “{each.sentence}” {each.reason}" for each in self.checked.objections[:_MOST_OBJECTIONS]]
        if not problems:
            return ""
        ask = "Write the whole answer again with those mended or left out. Do not mention this check."
        return "\n".join(["These sentences would be deleted:", *problems, ask])

    def result(self) -> CheckedDraft | None:
        """Returns what may be shown, or None if the model handed the question back."""
        if self._hands_back():
            return None
        if self.checked is None and not self.lookups:
            raise ModelFailure(ModelFault.NO_TOOLS, "The model answered without calling a tool. Run bylines doctor.")
        if self.checked is None or not self.checked.is_enough:
            raise ModelFailure(ModelFault.UNGROUNDED)
        return self.checked

    def _hands_back(self) -> bool:
        """Says whether the model has left the question to a built-in screen."""
        return _after_thinking(self.draft).strip(" \n`.*") == BUILT_IN


def _after_thinking(draft: str) -> str:
    return draft.rpartition("</think>")[2]


def _is_a_call_in_text(draft: str) -> bool:
    """Says whether the draft is a call of a tool. A server that cannot parse its model's calls sends them as text."""
    text = _after_thinking(draft)
    if "tool_call" in text:
        return True
    tools_named = [name for name in TOOLS if name in text]
    return any("{" in text or f"{name}(" in text for name in tools_named)


def _needs_no_facts(draft: str) -> bool:
    """Says whether it is a short refusal or a question back, which is all that a model can give without a lookup."""
    text = _after_thinking(draft)
    return len(text) <= _LONGEST_WITHOUT_A_LOOKUP and _DECLINES_OR_ASKS.search(text) is not None


def _as_remembered(checked: CheckedDraft) -> str:
    """Returns what passed the checks as Markdown, so that the model is not reminded of what was taken out."""
    prefixes = {LineRole.ITEM: "- ", LineRole.HEADING: "## "}
    return "\n".join(prefixes.get(line.role, "") + plain(line.text) for line in checked.lines)
