"""What a model has already written, for one answer. The model is never called from here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from jobs.llm.backlog import WantedSummary, add_to_backlog
from jobs.settings import Settings
from profiles.llm.citations import linked_summary
from profiles.llm.prompt import private_pattern
from profiles.llm.summary import Use, summary_prompt
from profiles.narrative.story import Story
from profiles.prose import Prose, prose
from profiles.scope import Scope
from profiles.work.units import WorkItem
from storage.db.session import Session
from storage.llm.replies import read_summary
from storage.people.people import Person
from storage.people.withheld import opted_out_names

_LABEL = " (Written by a language model.)"
_MOST_WANTED = 5
"""A whole history has more months than the backlog has room for."""


@dataclass(frozen=True)
class ModelTexts:
    """Each method gives the text that was written from exactly these facts, or else nothing and has it written."""

    settings: Settings
    session: Session
    scope: Scope
    _wanted: set[WantedSummary] = field(default_factory=set, init=False)

    def profile(self, person: Person, story: Story) -> Prose:
        return self._read(WantedSummary(Use.PROFILE, self.scope, person.id), story, person.name)

    def month(self, person: Person, month: str, items: Sequence[WorkItem]) -> Prose:
        return self._read(WantedSummary(Use.MONTH, self.scope, person.id, month), Story(items))

    def digest(self, story: Story) -> Prose:
        return self._read(WantedSummary(Use.DIGEST, self.scope), story)

    @cached_property
    def _private(self) -> re.Pattern[str]:
        return private_pattern(opted_out_names(self.session))

    def _read(self, wanted: WantedSummary, story: Story, name: str = "") -> Prose:
        model = self.settings.llm_url and self.settings.llm_model
        if not model or (prompt := summary_prompt(wanted.use, story, self._private)) is None:
            return ()
        reply = read_summary(self.session, wanted.person, prompt.key(model))
        if reply is None and len(self._wanted) < _MOST_WANTED:
            self._wanted.add(wanted)
            add_to_backlog(self.settings, wanted)
        if not (reply and reply.text) or self._private.search(reply.text):
            return ()
        return prose(linked_summary(reply.text, prompt.items, name), _LABEL)
