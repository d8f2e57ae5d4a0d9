"""What a model has already written, for one answer. The model is never called from here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from jobs.llm.backlog import WantedSummary, add_to_backlog
from jobs.settings import Settings
from profiles.llm.paragraph import linked_summary
from profiles.llm.summary import Use, chosen_items, rules_key, summary_key
from profiles.llm.withholding import private_pattern
from profiles.narrative.story import Story
from profiles.prose import Prose, prose
from profiles.scope import Scope
from profiles.work.units import WorkItem
from storage.llm.material import has_messages
from storage.llm.replies import read_summary
from storage.people.people import Person
from storage.people.withheld import opted_out_names
from storage.reports.view import View

_LABEL = " (Written by a language model.)"
_MOST_WANTED = 5
"""A whole history has more months than the backlog has room for."""


def rules_of(settings: Settings) -> str:
    """Returns a hash of all that decides how summaries are written with these settings."""
    return rules_key(settings.llm_model or "", settings.llm_context)


@dataclass(frozen=True)
class ModelTexts:
    """Gives the summaries that were written from exactly the facts of one answer.

    Where there is none yet, a method returns nothing and puts the summary on the backlog.
    """

    settings: Settings
    view: View
    scope: Scope
    _wanted: set[WantedSummary] = field(default_factory=set, init=False)

    def profile(self, person: Person, story: Story) -> Prose:
        return self._read(WantedSummary(Use.PROFILE, self.scope, person.id), story.items)

    def month(self, person: Person, month: str, items: Sequence[WorkItem]) -> Prose:
        return self._read(WantedSummary(Use.MONTH, self.scope, person.id, month), items)

    def digest(self, story: Story) -> Prose:
        return self._read(WantedSummary(Use.DIGEST, self.scope), story.items)

    @cached_property
    def _private(self) -> re.Pattern[str]:
        return private_pattern(opted_out_names(self.view.session))

    def _read(self, wanted: WantedSummary, items: Sequence[WorkItem]) -> Prose:
        if not self.settings.llm_url:
            return ()
        chosen = chosen_items(wanted.use, items, self.settings.llm_context)
        if not chosen:
            return ()
        messages_are_stored = has_messages(self.view, {item.repo for item in chosen})
        key = summary_key(rules_of(self.settings), wanted.use, chosen, has_messages=messages_are_stored)
        reply = read_summary(self.view.session, wanted.person, key)
        if reply is None and len(self._wanted) < _MOST_WANTED:
            self._wanted.add(wanted)
            add_to_backlog(self.settings, wanted)
        if reply is None or not reply.text or self._private.search(reply.text):
            return ()
        text = "\n".join(map(self.view.disclosure.text, reply.text.split("\n")))
        return prose(linked_summary(text, chosen), _LABEL)
