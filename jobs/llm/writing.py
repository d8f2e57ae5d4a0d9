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
    """Whose work it is about, or None for a digest."""
    key: str
    prompt: Prompt
    review: Callable[[str], CheckedReply]
    shas: Sequence[str]
    permission: str
    """A hash of what the model could be told when the prompt was read. If that changes, nothing more is sent."""
    opt_outs: str = ""
    """A hash of who had opted out at that time. A digest is stored with it."""


@dataclass(slots=True)
class Writer:
    """Has texts written and stored, and counts its calls. It reads a text's facts just before it sends them."""

    installation: Installation
    calls: int = 0

    def summary(self, wanted: WantedSummary) -> str | None:
        """Has the summary written unless it is stored, and returns its key. With no work to tell of, that is None."""
        settings = self.installation.settings
        with sendable_view(self.installation) as sendable:
            view = view_of(sendable, settings, wanted.scope)
            chosen = chosen_items(wanted.use, read_work(view, wanted), settings.llm_context)
            if not chosen:
                return None
            messages_are_stored = has_messages(view, {item.repo for item in chosen})
            key = summary_key(rules_of(settings), wanted.use, chosen, has_messages=messages_are_stored)
            if read_summary(view.session, wanted.person, key):
                return key
            role = "" if wanted.person is None else read_role(sendable, wanted.person, chosen)
            withholding = read_withholding(sendable, settings)
            request = summary_request(wanted.use, with_messages(view, chosen), role, withholding, settings.llm_context)
            permission = _permission(sendable)
            opted_out = opt_outs(view.session)
        shas = [change.sha for change in request.changes]
        review = partial(review_summary, request=request)
        self._write(_Task(wanted.person, key, request.prompt, review, shas, permission, opted_out))
        return key

    def opinion(self, person: int) -> str | None:
        """Has the opinion of the person's diffs written unless it is stored, and returns its key, or None."""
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
        log.info(
            "model text checked person=%s passed=%d failed=%d shown=%s",
            task.person or "none",
            review.kept,
            len(review.objections),
            bool(review.text),
        )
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
        reason = fault.name.lower() if fault else None
        now = int(time.time())
        with self.installation.db.write() as session:
            if task.person is None:
                digest = LlmDigest(key=task.key, opt_outs=task.opt_outs, text=text, fault=reason, made_at=now)
                save_digest(session, digest)
            else:
                reply = LlmReply(
                    person_id=task.person,
                    key=task.key,
                    model=self.installation.settings.llm_model or "",
                    shas=" ".join(task.shas),
                    text=text,
                    fault=reason,
                    made_at=now,
                )
                save_reply(session, reply)


def _permission(sendable: View) -> str:
    """Returns a hash that changes when somebody opts out, or a repository is closed."""
    return fingerprint(sorted(sendable.repos), sendable.disclosure.withheld_keys())
