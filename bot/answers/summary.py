"""The paragraph about a person."""

from bot.answers.person import Subject
from bot.answers.request import Request
from jobs.llm.backlog import WantedSummary, add_to_backlog
from profiles.llm.prompt import private_pattern
from profiles.llm.summary import linked_summary, summary_prompt
from profiles.narrative.facts import PersonFacts
from profiles.narrative.summaries import person_summary
from profiles.prose import Prose, prose
from storage.llm.replies import read_reply
from storage.people.people import opted_out_names
from storage.reports.profile import person_facts

_LABEL = " (Written by a language model.)"


def summary_of(request: Request, subject: Subject) -> Prose:
    """From git where it has anything, and otherwise from saved pages."""
    if subject.pages and not subject.in_git.total.commits:
        texts = [each.page.summary for each in subject.pages if each.whole]
        return prose(" ".join(texts or [month.text for each in subject.pages for month in each.months[-1:]]))
    facts = person_facts(request.view, subject.in_git)
    return _rewritten(request, subject.person.id, facts) or person_summary(facts)


def _rewritten(request: Request, person: int, facts: PersonFacts) -> Prose:
    """What a model has already written from exactly these facts. It is never called from here."""
    settings, view = request.settings, request.view
    if not (settings.llm_url and settings.llm_model):
        return ()
    prompt = summary_prompt(facts, private_pattern(opted_out_names(view.session)))
    if prompt is None:
        return ()
    reply = read_reply(view.session, person, prompt.key(settings.llm_model))
    if reply is None:
        add_to_backlog(settings, WantedSummary(person, frozenset(view.repos), view.period))
    return prose(linked_summary(reply.text, prompt.items, facts.name), _LABEL) if reply and reply.text else ()
