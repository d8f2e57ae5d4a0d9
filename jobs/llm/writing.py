"""Having the model write one summary or one opinion, unless it already has."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice

from jobs.installation import Installation
from jobs.llm.backlog import WantedSummary, is_paused, pause
from jobs.llm.endpoint import CutOffError, Endpoint, EndpointError
from jobs.sync.repo import open_repo
from profiles.errors import BylinesError
from profiles.llm.citations import checked_summary
from profiles.llm.opinion import checked_opinion, excerpt, opinion_prompt
from profiles.llm.prompt import Prompt, Rejected, private_pattern
from profiles.llm.summary import summary_prompt
from profiles.narrative.story import Story
from profiles.periods import day_of
from profiles.scope import EVERYTHING, Scope
from profiles.skills.vocabulary import load_vocabulary
from profiles.work.units import WorkItem
from storage.history.repos import synced_repos
from storage.llm.replies import opt_outs, read_summary, save_digest, save_reply
from storage.llm.tables import LlmDigest, LlmReply
from storage.people.withheld import opted_out_names
from storage.reports.diffs import readable_commits
from storage.reports.profile import read_profile
from storage.reports.scoping import scoped
from storage.reports.stories import person_story, read_story
from storage.reports.view import View, open_view
from storage.reports.work import items_by_month, landed_items

log = logging.getLogger(__name__)

DIFFS_READ = 3
_PATCH = ("diff-tree", "-p", "--root", "--no-commit-id", "--no-textconv", "--no-ext-diff")


class PausedError(BylinesError):
    """The endpoint failed on this prompt a short while ago."""


@contextmanager
def sendable_view(installation: Installation, scope: Scope = EVERYTHING) -> Iterator[View]:
    """All that the model may learn of. A repository that is restricted to a channel is never in it."""
    settings = installation.settings
    with installation.db.read() as session:
        today = day_of(int(time.time()), settings.zone)
        visible = open_view(session, synced_repos(session, ()), settings.zone, today)
        yield scoped(visible, scope, lambda: load_vocabulary(settings.team_skills()))


@dataclass(slots=True)
class Writer:
    """Each method reads its facts just before it sends them, and gives the key of the reply, if there is one."""

    installation: Installation
    endpoint: Endpoint
    calls: int = 0

    def summary(self, wanted: WantedSummary) -> str | None:
        with sendable_view(self.installation, wanted.scope) as view:
            prompt = summary_prompt(wanted.use, _story(view, wanted), private_pattern(opted_out_names(view.session)))
            obeyed = opt_outs(view.session)
        if prompt is None:
            return None
        check = partial(checked_summary, prompt=prompt, most=wanted.use.sentences)
        return self._write(wanted.person, prompt, check, obeyed)

    def opinion(self, person_id: int) -> str | None:
        with sendable_view(self.installation) as view:
            if not view.disclosure.people([person_id]):
                return None
            private = private_pattern(opted_out_names(view.session))
            excerpts = list(islice(self._excerpts(view, person_id, private), DIFFS_READ))
        if not excerpts:
            return None
        prompt = opinion_prompt(excerpts, private)
        return self._write(person_id, prompt, lambda reply: checked_opinion(reply, prompt))

    def _excerpts(self, view: View, person: int, private: re.Pattern[str]) -> Iterator[tuple[WorkItem, str]]:
        for commit in readable_commits(view, person, 2 * DIFFS_READ):
            git = open_repo(self.installation.settings, view.repos[commit.repo_id])
            patch = git.text(*_PATCH, commit.item.sha, "--", *commit.paths) if commit.paths else ""
            if text := excerpt(patch, commit.paths, private):
                yield commit.item, text

    def _write(self, person: int | None, prompt: Prompt, check: Callable[[str], str], obeyed: str = "") -> str:
        model = self.endpoint.model
        key = prompt.key(model)
        with self.installation.db.read() as session:
            if read_summary(session, person, key):
                return key
        text = fault = None
        try:
            text = check(self._complete(prompt, key, is_digest=person is None))
        except Rejected as rejection:
            fault = str(rejection)
            log.info("model reply dropped person=%s because %s", person or "none", fault)
        shas, now = " ".join(item.sha for item in prompt.items), int(time.time())
        with self.installation.db.write() as session:
            if person is None:
                save_digest(session, LlmDigest(key=key, opt_outs=obeyed, text=text, fault=fault, made_at=now))
            else:
                reply = LlmReply(person_id=person, key=key, model=model, shas=shas, text=text, fault=fault, made_at=now)
                save_reply(session, reply)
        return key

    def _complete(self, prompt: Prompt, key: str, *, is_digest: bool) -> str:
        settings = self.installation.settings
        if is_paused(settings, key):
            raise PausedError("It waits for its next try.")
        self.calls += 1
        try:
            return self.endpoint.complete(prompt)
        except EndpointError as error:
            # A cut-off reply costs every budget, and a digest would be first in each round and end it.
            if is_digest or isinstance(error, CutOffError):
                pause(settings, key)
            raise


def _story(view: View, wanted: WantedSummary) -> Story:
    """Read as the answer reads it, so that both arrive at the same prompt."""
    if wanted.person is None:
        return read_story(view, landed_items(view))
    if (person := view.disclosure.people([wanted.person]).get(wanted.person)) is None:
        return Story(())
    if wanted.month:
        return Story(items_by_month(view, person.id, [wanted.month])[wanted.month])
    return person_story(view, read_profile(view, person))
