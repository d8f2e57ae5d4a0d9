"""The background job that has a language model rewrite summaries, and give opinions where that is allowed."""

import logging
import time
from contextlib import closing, suppress

from jobs.installation import Installation
from jobs.model.endpoint import Endpoint, EndpointError
from jobs.model.wishes import take_wish
from jobs.model.writing import Writer, sendable_view
from profiles.errors import BylinesError
from profiles.periods import DAY
from profiles.rewriting import opinion, summary
from profiles.rewriting.prompt import Prompt, Rejected, digest, private_pattern
from profiles.tally import Tally
from storage.people import opted_out_names, read_people
from storage.reports.totals import by_person
from storage.summaries import forget_outdated, read_visits, save_failure, save_visit

log = logging.getLogger(__name__)

MAX_CALLS = 20
MAX_SECONDS = 240
_KEPT_DAYS = 30


def rewrite_summaries(site: Installation) -> None:
    """One bounded round: what was asked for, then those whose work has changed. The next round goes on from there."""
    if not site.settings.llm_url:
        return
    with site.db.lock("model"):
        with site.db.write() as tx:
            forget_outdated(tx, int(time.time()) - _KEPT_DAYS * DAY, private_pattern(opted_out_names(tx)))
        try:
            with closing(Endpoint(site.settings)) as endpoint:
                _round(Writer(site, endpoint))
        except EndpointError as error:
            log.warning("%s Built-in summaries are shown until it works.", error)


def check_model(site: Installation) -> str | None:
    """The problem and its cure, after a live call that holds nothing from git. None if all is well or none is set."""
    if not site.settings.llm_url:
        return None
    try:
        with closing(Endpoint(site.settings)) as endpoint, suppress(Rejected):
            endpoint.complete(Prompt("Reply with one word.", "Say OK."))
    except EndpointError as error:
        return str(error)
    return None


def _round(writer: Writer) -> None:
    deadline = time.monotonic() + MAX_SECONDS
    due = _due(writer.site)
    while writer.calls < MAX_CALLS and time.monotonic() < deadline:
        if wish := take_wish(writer.site.settings):
            writer.summary(wish.person, wish.repos, wish.period)
        elif due:
            _visit(writer, *due.pop(0))
        else:
            return


def _due(site: Installation) -> list[tuple[int, str]]:
    """Each with their new stamp, most recently active first. Those whom the endpoint failed on hold up nobody."""
    with sendable_view(site) as view:
        people, visits, totals = read_people(view.tx), read_visits(view.tx), by_person(view)
        rules = [site.settings.llm_model, summary.INSTRUCTIONS, site.settings.llm_reads_diffs and opinion.INSTRUCTIONS]
        recipes = [(repo.id, repo.name, repo.recipe) for repo in view.repos.values()]
        setup = digest(rules, site.settings.quality, recipes, opted_out_names(view.tx))
    due = []
    for person in people.values():
        if person.listed and (person.id in totals or person.id in visits):
            total = totals.get(person.id, Tally())
            stamp = digest(setup, person.name, total.commits, total.added, total.features, total.fixes, total.last_at)
            seen, failed_at = visits.get(person.id, ("", 0))
            if stamp != seen:
                due.append((failed_at, -(total.last_at or 0), person.id, stamp))
    return [(person_id, stamp) for *_, person_id, stamp in sorted(due)]


def _visit(writer: Writer, person: int, stamp: str) -> None:
    site = writer.site
    try:
        summary_key = writer.summary(person)
        wanted = site.settings.llm_reads_diffs and site.settings.quality != "off"
        opinion_key = writer.opinion(person) if wanted else None
    except BylinesError as error:
        with site.db.write() as tx:
            save_failure(tx, person, int(time.time()))
        if isinstance(error, EndpointError):
            raise
        log.warning("The diffs of person %d cannot be read for the model: %s", person, error)
        return
    with site.db.write() as tx:
        save_visit(tx, person, stamp, summary_key, opinion_key)
