"""The background job that has a language model rewrite summaries, and give opinions where that is allowed."""

import logging
import time
from contextlib import closing, suppress

from jobs.installation import Installation
from jobs.llm.backlog import take_from_backlog
from jobs.llm.endpoint import Endpoint, EndpointError
from jobs.llm.writing import Writer, sendable_view
from profiles.errors import BylinesError
from profiles.llm import opinion, summary
from profiles.llm.prompt import Prompt, Rejected, fingerprint, private_pattern
from profiles.periods import DAY
from profiles.work.tally import Tally
from storage.llm.replies import forget_outdated, read_progress, save_failure, save_progress
from storage.people.people import opted_out_names, read_people
from storage.reports.totals import by_person

log = logging.getLogger(__name__)

MAX_CALLS = 20
MAX_SECONDS = 240
_KEPT_DAYS = 30


def rewrite_summaries(installation: Installation) -> None:
    """One bounded round: what was asked for, then those whose work has changed. The next round goes on from there."""
    if not installation.settings.llm_url:
        return
    with installation.db.lock("model"):
        with installation.db.write() as session:
            forget_outdated(session, int(time.time()) - _KEPT_DAYS * DAY, private_pattern(opted_out_names(session)))
        try:
            with closing(Endpoint(installation.settings)) as endpoint:
                _round(Writer(installation, endpoint))
        except EndpointError as error:
            log.warning("%s Built-in summaries are shown until it works.", error)


def check_llm(installation: Installation) -> str | None:
    """The problem and its cure, after a live call that holds nothing from git. None if all is well or none is set."""
    if not installation.settings.llm_url:
        return None
    try:
        with closing(Endpoint(installation.settings)) as endpoint, suppress(Rejected):
            endpoint.complete(Prompt("Reply with one word.", "Say OK."))
    except EndpointError as error:
        return str(error)
    return None


def _round(writer: Writer) -> None:
    deadline = time.monotonic() + MAX_SECONDS
    due = _due(writer.installation)
    while writer.calls < MAX_CALLS and time.monotonic() < deadline:
        if wanted := take_from_backlog(writer.installation.settings):
            writer.summary(wanted.person, wanted.repos, wanted.period)
        elif due:
            _write_about(writer, *due.pop(0))
        else:
            return


def _due(installation: Installation) -> list[tuple[int, str]]:
    """Each with their new stamp, most recently active first. Those whom the endpoint failed on hold up nobody."""
    with sendable_view(installation) as view:
        people, progress, totals = read_people(view.session), read_progress(view.session), by_person(view)
        rules = [
            installation.settings.llm_model,
            summary.INSTRUCTIONS,
            installation.settings.llm_reads_diffs and opinion.INSTRUCTIONS,
        ]
        recipes = [(repo.id, repo.name, repo.recipe) for repo in view.repos.values()]
        setup = fingerprint(rules, installation.settings.quality, recipes, opted_out_names(view.session))
    due = []
    for person in people.values():
        if person.listed and (person.id in totals or person.id in progress):
            total = totals.get(person.id, Tally())
            stamp = fingerprint(
                setup, person.name, total.commits, total.added, total.features, total.fixes, total.last_at
            )
            seen, failed_at = progress.get(person.id, ("", 0))
            if stamp != seen:
                due.append((failed_at, -(total.last_at or 0), person.id, stamp))
    return [(person_id, stamp) for *_, person_id, stamp in sorted(due)]


def _write_about(writer: Writer, person: int, stamp: str) -> None:
    installation = writer.installation
    try:
        summary_key = writer.summary(person)
        wanted = installation.settings.llm_reads_diffs and installation.settings.quality != "off"
        opinion_key = writer.opinion(person) if wanted else None
    except BylinesError as error:
        with installation.db.write() as session:
            save_failure(session, person, int(time.time()))
        if isinstance(error, EndpointError):
            raise
        log.warning("The diffs of person %d cannot be read for the model: %s", person, error)
        return
    with installation.db.write() as session:
        save_progress(session, person, stamp, summary_key, opinion_key)
