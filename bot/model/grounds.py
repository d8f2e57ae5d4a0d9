"""Gathering what a draft may state from the results that the model was given."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from bot.model.mentions import MentionFinder
from bot.model.turns import Lookup
from bot.tools.changes.change import names_of
from bot.tools.reading import Reading
from profiles.llm.draft import HASH
from profiles.llm.figures import numbers_given
from profiles.llm.verdicts import GivenCommit, Grounds
from profiles.people.redaction import SOMEONE
from storage.reports.change_details import coauthors_of, reviewers_of
from storage.reports.change_refs import find_commits
from storage.reports.messages import read_changes, read_message

_HASH_FIELDS = ("sha", "reverted_by")
_MESSAGE_FIELDS = ("subject", "title", "excerpt", "message", "description", "why")


def read_grounds(reading: Reading, lookups: Sequence[Lookup], questions: str, draft: str) -> Grounds:
    """Returns the grounds for checking the draft. Only the commits that it cites are read."""
    results = [lookup.result for lookup in lookups]
    objects = list(_objects_in(results))
    text_of_results = "\n".join(_texts_in(results))
    finder = MentionFinder(reading.directory, text_of_results, questions)
    messages = " ".join(_values_of(objects, _MESSAGE_FIELDS))
    return Grounds(
        commits=_cited_commits(reading, objects, draft, finder),
        numbers=frozenset(_numbers(lookups, objects, f"{text_of_results}\n{questions}", reading.view.today)),
        quoted_hashes=frozenset(HASH.findall(messages)),
        asked_hashes=frozenset(HASH.findall(questions.lower())),
        path_urls=_path_urls(reading, objects),
        find_mentions=finder,
        speakers=_speakers(reading, questions, finder),
    )


def _objects_in(value: object) -> Iterator[dict[str, Any]]:
    """Yields every JSON object in the value, however deep it is."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _objects_in(each)


def _texts_in(value: object) -> Iterator[str]:
    """Yields every text and number of a result, but no link and no cursor, whose digits mean nothing."""
    if isinstance(value, dict):
        value = [each for name, each in value.items() if name not in ("url", "next_cursor")]
    if isinstance(value, list):
        for each in value:
            yield from _texts_in(each)
    elif value is not None:
        yield str(value)


def _values_of(objects: Sequence[dict[str, Any]], names: Sequence[str]) -> Iterator[str]:
    """Yields what the objects have in the fields with those names, unless it is empty."""
    for fields in objects:
        for name in names:
            if fields.get(name):
                yield str(fields[name])


def _cited_commits(
    reading: Reading, objects: Sequence[dict[str, Any]], draft: str, finder: MentionFinder
) -> list[GivenCommit]:
    """Reads the commits that a result has and that the draft cites."""
    cited = tuple(re.findall(r"[0-9a-f]{7,64}", draft.lower()))
    commits = []
    for sha in sorted(set(_values_of(objects, _HASH_FIELDS))):
        if sha.startswith(cited) and (commit := _commit(reading, sha, finder)):
            commits.append(commit)
    return commits


def _speakers(reading: Reading, questions: str, finder: MentionFinder) -> frozenset[int]:
    """Returns whom the draft's "I" and "you" may stand for: the asker, and anybody whom the questions name."""
    speakers: set[int] = set()
    for mention in finder(questions) + finder(questions.title()):  # People often type names without capitals.
        speakers |= mention.people
    if reading.viewer.person:
        speakers.add(reading.viewer.person)
    return frozenset(speakers)


def _numbers(lookups: Sequence[Lookup], objects: Sequence[dict[str, Any]], text: str, today: date) -> set[str]:
    """Returns the numbers that a draft may state: those in the text, the date, the lists' lengths and the periods'."""
    numbers = numbers_given(f"{text} {today}")
    for fields in objects:
        numbers.update(str(len(value)) for value in fields.values() if isinstance(value, list))
    for lookup in lookups:
        # An error repeats the call's arguments, which are the model's own words.
        numbers |= numbers_given(lookup.error) - numbers_given(json.dumps(lookup.arguments))
        if lookup.result is not None:
            numbers |= _numbers_of_period(lookup, today)
    return numbers


def _numbers_of_period(lookup: Lookup, today: date) -> set[str]:
    """Returns the numbers with which a call's period can be put, as in "since 1 June" or "the last 90 days"."""
    since = str(lookup.arguments.get("since") or "").strip()
    until = str(lookup.arguments.get("until") or "").strip()
    numbers = numbers_given(f"{since} {until}")
    if since:
        days = (today - date.fromisoformat(since)).days
        weeks = round(days / 7)
        months = round(days / 30.4)
        numbers.update(str(number) for number in (days, days + 1, weeks, months))
    return numbers


def _commit(reading: Reading, sha: str, finder: MentionFinder) -> GivenCommit | None:
    """Reads who had a part in the commit: its author, co-authors and reviewers, and whoever its message names."""
    view = reading.view
    records = [record for record in read_changes(view, find_commits(view, sha)) if record.sha == sha]
    if not records:
        return None
    record = records[0]
    people = coauthors_of(view, record.id) | reviewers_of(view, record.id, record.pull_number)
    author = record.person or 0
    people.add(author)
    if whole := read_message(view, record.id):
        for mention in finder(f"{whole.message}\n{whole.description}"):
            people |= mention.people
    name = names_of(reading, [author]).get(author, SOMEONE)
    return GivenCommit(sha, record.url, name, frozenset(people))


def _path_urls(reading: Reading, objects: Sequence[dict[str, Any]]) -> dict[str, str]:
    """Returns a link for each path that a result gave with one, or as a file of a commit."""
    repos = {repo.name: repo for repo in reading.view.repos.values()}
    urls = {each["path"]: each["url"] for each in objects if each.get("path") and each.get("url")}
    for change in objects:
        is_a_whole_change = "sha" in change and change.get("repo") in repos and isinstance(change.get("files"), list)
        if not is_a_whole_change:
            continue
        for file in change["files"]:
            if file["status"] != "removed" and SOMEONE not in file["path"]:
                url = reading.view.disclosure.file_url(repos[change["repo"]], change["sha"], file["path"])
                urls.setdefault(file["path"], url)
    return {path: url for path, url in urls.items() if url}
