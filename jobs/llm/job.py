"""The background job that has a language model write summaries, and give opinions where that is allowed."""

import logging
import time
from contextlib import suppress
from typing import NamedTuple

from jobs.digests.subscriptions import scope_of
from jobs.installation import Installation
from jobs.llm.backlog import WantedSummary, take_from_backlog
from jobs.llm.failures import ModelFailure
from jobs.llm.material import sendable_view
from jobs.llm.texts import rules_of
from jobs.llm.writing import PausedError, Writer
from profiles.digests.schedule import Schedule, last_whole_period
from profiles.errors import BylinesError
from profiles.llm import opinion
from profiles.llm.prompt import fingerprint
from profiles.llm.summary import Use, trial_prompt
from profiles.llm.withholding import private_pattern
from profiles.periods import DAY, day_of, month_at
from profiles.scope import Scope
from profiles.work.tally import Tally
from storage.digests.subscriptions import list_subscriptions
from storage.llm.replies import forget_outdated, read_progress, save_failure, save_progress
from storage.messages.index import has_unread_messages
from storage.people.withheld import opted_out_names
from storage.reports.totals import by_person

log = logging.getLogger(__name__)

MAX_CALLS = 20
MAX_SECONDS = 240
_KEPT_DAYS = 30


class _Due(NamedTuple):
    """Somebody whose work has changed since their summaries were written."""

    person: int
    stamp: str
    """A hash of their totals and of the settings, which is stored once the summaries are up to date."""
    last_at: int
    """When they were last active, or 0."""
    failed_at: int
    """When the endpoint last failed on them, or 0."""


def rewrite_summaries(installation: Installation) -> None:
    """Runs one round of limited length: first what was asked for, then digests, then whoever's work has changed.

    The next round goes on where this one stopped.
    """
    if not installation.settings.llm_url:
        return
    with installation.db.lock("model"):
        with installation.db.write() as session:
            forget_outdated(session, int(time.time()) - _KEPT_DAYS * DAY, private_pattern(opted_out_names(session)))
        try:
            _round(Writer(installation))
        except ModelFailure as error:
            log.warning("%s Built-in summaries are shown until it works.", error)


def check_llm(installation: Installation) -> str | None:
    """Makes a live call that holds nothing from git, and returns the problem with its cure.

    It returns None if all is well, or if no model is configured.
    """
    if not installation.settings.llm_url:
        return None
    from jobs.llm.completion import complete

    try:
        reply = complete(installation.settings, trial_prompt())
    except ModelFailure as error:
        return str(error)
    return None if reply else "The model's reply was empty. Check BYLINES_LLM_MODEL, and the server's log."


def _round(writer: Writer) -> None:
    deadline = time.monotonic() + MAX_SECONDS
    due = _due(writer.installation)
    digests = _coming_digests(writer.installation, with_latest=bool(due))
    while writer.calls < MAX_CALLS and time.monotonic() < deadline:
        wanted = take_from_backlog(writer.installation.settings)
        if wanted is None and digests:
            wanted = digests[0]
        if wanted:
            digests = [each for each in digests if each != wanted]
            with suppress(PausedError):
                writer.summary(wanted)
        elif due:
            _write_about(writer, due.pop(0))
        else:
            return


def _coming_digests(installation: Installation, *, with_latest: bool) -> list[WantedSummary]:
    """Returns the digests whose period has ended and that are not posted yet.

    `with_latest` adds the digest of everything for last month.
    """
    today = day_of(int(time.time()), installation.settings.zone)
    with installation.db.read() as session:
        ended = [each for each in list_subscriptions(session) if not each.paused and each.last_day < today]
        scopes = [scope_of(session, each.scope, each.channel).but(period=each.upcoming) for each in ended]
    if with_latest:
        scopes.append(Scope(period=last_whole_period(Schedule(), today)))
    return [WantedSummary(Use.DIGEST, scope) for scope in scopes]


def _due(installation: Installation) -> list[_Due]:
    """Returns the people whose summaries are out of date, the most recently active first.

    Those on whom the endpoint has failed come last, so that they hold up nobody.
    """
    with sendable_view(installation) as view:
        people = view.disclosure.people()
        progress = read_progress(view.session)
        totals = by_person(view)
        rules = [
            rules_of(installation.settings),
            has_unread_messages(view.session, view.repos),
            installation.settings.llm_reads_diffs and opinion.INSTRUCTIONS,
        ]
        recipes = [(repo.id, repo.name, repo.recipe) for repo in view.repos.values()]
        setup = fingerprint(rules, installation.settings.quality, recipes, opted_out_names(view.session))
    due = []
    for person in people.values():
        if person.id not in totals and person.id not in progress:
            continue
        total = totals.get(person.id, Tally())
        stamp = fingerprint(setup, person.name, total.commits, total.added, total.features, total.fixes, total.last_at)
        stored_stamp, failed_at = progress.get(person.id, ("", 0))
        if stamp != stored_stamp:
            due.append(_Due(person.id, stamp, total.last_at or 0, failed_at))
    return sorted(due, key=lambda each: (each.failed_at, -each.last_at, each.person))


def _write_about(writer: Writer, due: _Due) -> None:
    """Has the summaries of all the person's work and of their latest month written, and an opinion if allowed."""
    installation, person = writer.installation, due.person
    try:
        summary_key = writer.summary(WantedSummary(Use.PROFILE, person=person))
        if due.last_at:
            month = month_at(due.last_at, installation.settings.zone)
            writer.summary(WantedSummary(Use.MONTH, person=person, month=month))
        wants_opinion = installation.settings.llm_reads_diffs and installation.settings.quality != "off"
        opinion_key = writer.opinion(person) if wants_opinion else None
    except PausedError:
        return
    except BylinesError as error:
        with installation.db.write() as session:
            save_failure(session, person, int(time.time()))
        if isinstance(error, ModelFailure):
            raise
        log.warning("The diffs of person %d cannot be read for the model: %s", person, error)
        return
    with installation.db.write() as session:
        save_progress(session, person, due.stamp, summary_key, opinion_key)
