"""Having the model write one summary or one opinion, unless it already has."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from jobs.installation import Installation
from jobs.llm.backlog import WantedSummary, is_paused, pause
from jobs.llm.failures import ModelFailure, ModelFault
from jobs.llm.material import read_excerpts, read_role, read_withholding, read_work, sendable_view, view_of
from jobs.llm.texts import rules_of
from profiles.errors import BylinesError
from profiles.llm.opinion import opinion_request, review_opinion
from profiles.llm.paragraph import review_summary
from profiles.llm.prompt import CheckedReply, Prompt, fingerprint, second_request
from profiles.llm.summary import chosen_items, summary_key, summary_request
from storage.llm.material import has_messages, with_messages
from storage.llm.replies import opt_outs, read_summary, save_digest, save_reply
from storage.llm.tables import LlmDigest, LlmReply
from storage.reports.view import View

log = logging.getLogger(__name__)


class PausedError(BylinesError):
    """The endpoint failed on this prompt a short while ago."""


@dataclass(frozen=True, slots=True)
class _Task:
    """A text that is still to be written."""

    person: int | None
    """None for a digest."""
    key: str
    prompt: Prompt
    review: Callable[[str], CheckedReply]
    shas: Sequence[str]
    permission: str
    """As `_permission` returned it when the prompt was read."""
    opt_outs: str = ""


@dataclass(slots=True)
class Writer:
    """Each method reads its facts just before it sends them, and returns the key of the reply, if there is one."""

    installation: Installation
    calls: int = 0

    def summary(self, wanted: WantedSummary) -> str | None:
        settings = self.installation.settings
        with sendable_view(self.installation) as sendable:
            view = view_of(sendable, settings, wanted.scope)
            chosen = chosen_items(wanted.use, read_work(view, wanted), settings.llm_context)
            if not chosen:
                return None
            is_whole = has_messages(view, {item.repo for item in chosen})
            key = summary_key(rules_of(settings), wanted.use, chosen, has_messages=is_whole)
            if read_summary(view.session, wanted.person, key):
                return key
            role = "" if wanted.person is None else read_role(sendable, wanted.person, chosen)
            withholding = read_withholding(sendable, settings)
            request = summary_request(wanted.use, with_messages(view, chosen), role, withholding, settings.llm_context)
            permission, obeyed = _permission(sendable), opt_outs(view.session)
        shas = [change.sha for change in request.changes]
        review = partial(review_summary, request=request)
        self._write(_Task(wanted.person, key, request.prompt, review, shas, permission, obeyed))
        return key

    def opinion(self, person: int) -> str | None:
        settings = self.installation.settings
        with sendable_view(self.installation) as view:
            if not view.disclosure.people([person]):
                return None
            withholding = read_withholding(view, settings)
            excerpts = read_excerpts(view, settings, person, withholding)
            if not excerpts:
                return None
            request = opinion_request(excerpts, withholding, settings.llm_context)
            key = fingerprint(settings.llm_model, request.prompt.instructions, request.prompt.material, request.shas)
            if read_summary(view.session, person, key):
                return key
            permission = _permission(view)
        review = partial(review_opinion, request=request)
        self._write(_Task(person, key, request.prompt, review, request.shas, permission))
        return key

    def _write(self, task: _Task) -> None:
        """Stores the text, or the note that there is none, so that the same prompt is not sent again."""
        settings = self.installation.settings
        if is_paused(settings, task.key):
            raise PausedError("It waits for its next try.")
        try:
            review = self._best_of_two(task)
        except ModelFailure as failure:
            if failure.fault is ModelFault.FILTERED:
                log.info("model text dropped person=%s fault=filtered", task.person or "none")
                self._store(task, None, ModelFault.FILTERED)
                return
            # These would fail again until the server is changed. A digest would be first in each round, and end it.
            if failure.is_lasting or task.person is None:
                pause(settings, task.key)
            raise
        counts = (task.person or "none", review.kept, len(review.objections), bool(review.text))
        log.info("model text checked person=%s passed=%d failed=%d shown=%s", *counts)
        self._store(task, review.text, None if review.text else ModelFault.UNGROUNDED)

    def _best_of_two(self, task: _Task) -> CheckedReply:
        """Asks once more if the checks object to anything, and keeps the reply of which more passed."""
        reply = self._complete(task.prompt)
        first = task.review(reply)
        if not first.objections or not reply:
            return first
        with sendable_view(self.installation) as sendable:
            if _permission(sendable) != task.permission:
                raise PausedError("Somebody opted out, or a repository was closed, so the prompt must be read again.")
        request = second_request(first.objections, self.installation.settings.llm_context)
        try:
            second = task.review(self._complete(task.prompt, (reply, request)))
        except ModelFailure as failure:
            if first.text or failure.is_lasting:
                return first
            raise
        return max(second, first, key=lambda review: (bool(review.text), review.kept))

    def _complete(self, prompt: Prompt, later_turns: Sequence[str] = ()) -> str:
        from jobs.llm.completion import complete

        self.calls += 1
        return complete(self.installation.settings, prompt, later_turns)

    def _store(self, task: _Task, text: str | None, fault: ModelFault | None) -> None:
        reason, now = fault.name.lower() if fault else None, int(time.time())
        with self.installation.db.write() as session:
            if task.person is None:
                save_digest(
                    session, LlmDigest(key=task.key, opt_outs=task.opt_outs, text=text, fault=reason, made_at=now)
                )
                return
            model, shas = self.installation.settings.llm_model or "", " ".join(task.shas)
            save_reply(
                session,
                LlmReply(
                    person_id=task.person, key=task.key, model=model, shas=shas, text=text, fault=reason, made_at=now
                ),
            )


def _permission(sendable: View) -> str:
    """Returns a hash that changes when somebody opts out, or a repository is closed."""
    return fingerprint(sorted(sendable.repos), sendable.disclosure.withheld_keys())
