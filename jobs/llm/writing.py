"""Having the model write one summary or one opinion, unless it already has."""

import logging
import re
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from jobs.installation import Installation
from jobs.llm.endpoint import Endpoint
from jobs.sync.repo import open_repo
from profiles.llm.opinion import checked_opinion, excerpt, opinion_prompt
from profiles.llm.prompt import Prompt, Rejected, private_pattern
from profiles.llm.summary import checked_summary, summary_prompt
from profiles.periods import Period, day_of
from profiles.work.units import WorkItem
from storage.history.repos import synced_repos
from storage.llm.replies import read_reply, save_reply
from storage.llm.tables import LlmReply
from storage.people.people import Person, opted_out_names, read_people
from storage.reports.diffs import readable_commits
from storage.reports.profile import read_profile
from storage.reports.stories import person_story
from storage.reports.view import View, open_view

log = logging.getLogger(__name__)

DIFFS_READ = 3
_PATCH = ("diff-tree", "-p", "--root", "--no-commit-id", "--no-textconv", "--no-ext-diff")


@contextmanager
def sendable_view(
    installation: Installation, repos: Collection[int] | None = None, period: Period | None = None
) -> Iterator[View]:
    """All that the model may learn of. A repository that is restricted to a channel is never in it."""
    zone = installation.settings.zone
    with installation.db.read() as session:
        chosen = {key: repo for key, repo in synced_repos(session, ()).items() if repos is None or key in repos}
        yield open_view(session, chosen, zone, period, day_of(int(time.time()), zone))


@dataclass(slots=True)
class Writer:
    """Each method reads its facts just before it sends them, and gives the key of the reply, if there is one."""

    installation: Installation
    endpoint: Endpoint
    calls: int = 0

    def summary(self, person_id: int, repos: Collection[int] | None = None, period: Period | None = None) -> str | None:
        with sendable_view(self.installation, repos, period) as view:
            if (person := _listed(view, person_id)) is None:
                return None
            story = person_story(view, read_profile(view, person))
            prompt = summary_prompt(person.name, story, private_pattern(opted_out_names(view.session)))
        if prompt is None:
            return None
        return self._write(person_id, prompt, lambda reply: checked_summary(reply, prompt, person.name))

    def opinion(self, person_id: int) -> str | None:
        with sendable_view(self.installation) as view:
            if _listed(view, person_id) is None:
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

    def _write(self, person: int, prompt: Prompt, check: Callable[[str], str]) -> str:
        model = self.endpoint.model
        key = prompt.key(model)
        with self.installation.db.read() as session:
            if read_reply(session, person, key):
                return key
        self.calls += 1
        text = fault = None
        try:
            text = check(self.endpoint.complete(prompt))
        except Rejected as rejection:
            fault = str(rejection)
            log.info("model reply dropped person=%d because %s", person, fault)
        shas = " ".join(item.sha for item in prompt.items)
        reply = LlmReply(
            person_id=person, key=key, model=model, shas=shas, text=text, fault=fault, made_at=int(time.time())
        )
        with self.installation.db.write() as session:
            save_reply(session, reply)
        return key


def _listed(view: View, person_id: int) -> Person | None:
    person = read_people(view.session, [person_id]).get(person_id)
    return person if person and person.listed else None
