"""From the fields of the form back to a subscription. Every entry must be understood."""

from dataclasses import replace
from datetime import time

from bot.answers.common.scope_words import kinds_words
from bot.questions.context import Context
from bot.questions.mentions import locate_path
from bot.questions.subscription import SubscriptionRequest, read_subscription
from bot.slack.digests.coverage_edits import coverage_of, leaving_out, refuse_restricted
from bot.slack.digests.draft import Draft, Field, entries_of, split_entries
from bot.slack.digests.form_view import DAYS, LABELS
from profiles.digests.coverage import Coverage
from profiles.digests.schedule import Schedule
from profiles.digests.zones import zone_named, zone_to_suggest
from profiles.errors import OUT_OF_DATE, BylinesError, ServerError
from profiles.scope import EVERYTHING, WHO, Aspect, Scope
from profiles.work.units import Kind
from storage.db.database import Database

_MOST_NEW_ENTRIES = 50
_WORDS_FOR_PEOPLE = ("me", "my team", "our team", "everybody", "everyone")


def read_coverage(db: Database, draft: Draft, old: Coverage, channel: str, context: Context) -> Coverage:
    """Returns what the fields cover. An entry that the old coverage has keeps its meaning, even if it has no name."""
    with db.read() as session:
        stored_entries = entries_of(session, old, context.directory)
    covered = Coverage()
    left_out = Coverage()
    for field, stored in stored_entries.items():
        entries = split_entries(draft[field])
        if len(set(entries) - stored.keys()) > _MOST_NEW_ENTRIES:
            raise BylinesError(f"{LABELS[field]}: add at most {_MOST_NEW_ENTRIES} at a time.")
        for entry in dict.fromkeys(entries):
            part = stored.get(entry) or _new_part(db, field, entry, channel, context)
            if field is Field.WITHOUT:
                left_out = left_out.plus(part)
            else:
                covered = covered.plus(part)
    return leaving_out(covered, left_out)


def read_schedule(draft: Draft, old: Schedule) -> Schedule:
    """Returns the schedule that the fields give."""
    if draft[Field.DAY] not in DAYS:
        raise BylinesError(OUT_OF_DATE)
    try:
        at = time.fromisoformat(draft[Field.TIME])
    except ValueError:
        raise BylinesError(f"“{draft[Field.TIME]}” is no time of day.") from None
    typed = draft[Field.ZONE].strip()
    zone = zone_named(typed)
    if typed and not zone:
        example = zone_to_suggest(typed) or "Europe/Berlin"
        raise BylinesError(f"I can’t go by “{typed}” as a time zone. Give a region and a city, such as {example}.")
    schedule = replace(old, at=time(at.hour, at.minute), zone=zone)
    rhythm, number = draft[Field.DAY].split()
    if rhythm == "weekly":
        return replace(schedule, weekday=int(number))
    return replace(schedule, weekday=None, day=int(number))


def _new_part(db: Database, field: Field, entry: str, channel: str, context: Context) -> Coverage:
    """Returns what a newly typed entry stands for. If it is not understood, the error names its field."""
    try:
        asked = _READERS[field](entry, context)
    except ServerError:
        raise
    except BylinesError as error:
        raise BylinesError(f"{LABELS[field]}: {error}") from None
    with db.read() as session:
        if field is not Field.WITHOUT:
            refuse_restricted(session, asked.scope.repos or (), channel)
        return coverage_of(session, asked.scope, asked.patterns)


def _read_who(entry: str, context: Context) -> SubscriptionRequest:
    directory = context.directory
    teams = directory.teams_named(entry)
    if len(teams) == 1:
        return SubscriptionRequest(Scope(teams=tuple(teams)))
    people = directory.named(entry)
    if len(people) == 1:
        return SubscriptionRequest(Scope(tuple(people)))
    if not (teams or directory.named(entry.removeprefix("@")) or entry.lower() in _WORDS_FOR_PEOPLE):
        raise BylinesError(f"I know no person or team called “{entry}”. Say “teams” to see or make a team.")
    asked = read_subscription(f"for {entry}", context)
    if asked.timing or asked.scope.keeping(WHO) != asked.scope:
        raise BylinesError(f"“{entry}” could be several things. Give the whole name.")
    return asked


def _read_repository(entry: str, context: Context) -> SubscriptionRequest:
    repos = context.directory.repos_named(entry)
    if len(repos) == 1 and "*" not in entry:
        return SubscriptionRequest(Scope(repos=tuple(repos)))
    if repos or "*" in entry:
        asked = read_subscription(entry, context)
        if not asked.timing and asked.scope.keeping(frozenset({Aspect.REPOS})) == asked.scope:
            return asked
    near = [context.directory.repos[repo].name for repo in context.directory.mistyped_repos(entry)]
    cure = f"Did you mean {' or '.join(near)}?" if near else "Say “repos” to see the ones that I track."
    raise BylinesError(f"I track no repository called “{entry}”. {cure}")


def _read_folder(entry: str, context: Context) -> SubscriptionRequest:
    place = locate_path(entry, context)
    if place:
        repos, path = place
        if context.history.has_path(path, repos):
            return SubscriptionRequest(Scope(repos=tuple(repos) or None, paths=(path,)))
    raise BylinesError(f"No repository has “{entry}”, so it would never match.")


def _read_topic(entry: str, context: Context) -> SubscriptionRequest:
    if not context.history.mentions(entry):
        raise BylinesError(f"No commit mentions “{entry}”. Try another word.")
    return SubscriptionRequest(Scope(topic=entry))


def _read_kind(entry: str, _context: Context) -> SubscriptionRequest:
    if entry not in tuple(Kind):
        raise BylinesError(OUT_OF_DATE)
    return SubscriptionRequest(Scope(kinds=(Kind(entry),)))


def _read_exclusion(entry: str, context: Context) -> SubscriptionRequest:
    if kinds := tuple(kind for kind in Kind if kinds_words([kind]) == entry):
        return SubscriptionRequest(Scope(kinds=kinds))
    asked = read_subscription(f"except {entry}", context)
    if asked.timing or asked.scope.left_out == EVERYTHING:
        raise BylinesError(f"I can’t leave out “{entry}”. Name a repository, a person, a team, a path or a kind.")
    return SubscriptionRequest(asked.scope.left_out)


_READERS = {
    Field.WHO: _read_who,
    Field.REPOS: _read_repository,
    Field.FOLDERS: _read_folder,
    Field.TOPIC: _read_topic,
    Field.KINDS: _read_kind,
    Field.WITHOUT: _read_exclusion,
}
