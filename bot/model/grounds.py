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
    objects = [each for lookup in lookups for each in _objects_in(lookup.result)]
    results = "\n".join(_texts_in([lookup.result for lookup in lookups]))
    finder = MentionFinder(reading.directory, results, questions)
    given = {each[name] for each in objects for name in _HASH_FIELDS if each.get(name)}
    cited = tuple(re.findall(r"[0-9a-f]{7,64}", draft.lower()))
    commits = (_commit(reading, sha, finder) for sha in sorted(given) if sha.startswith(cited))
    messages = " ".join(str(each.get(name) or "") for each in objects for name in _MESSAGE_FIELDS)
    # People often type names without capitals.
    speakers = {person for mention in (*finder(questions), *finder(questions.title())) for person in mention.people}
    if reading.viewer.person:
        speakers.add(reading.viewer.person)
    return Grounds(
        commits=list(filter(None, commits)),
        numbers=frozenset(_numbers(lookups, objects, f"{results}\n{questions}", reading.view.today)),
        quoted_hashes=frozenset(HASH.findall(messages)),
        asked_hashes=frozenset(HASH.findall(questions.lower())),
        path_urls=_path_urls(reading, objects),
        find_mentions=finder,
        speakers=frozenset(speakers),
    )


def _objects_in(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _objects_in(each)


def _texts_in(value: object) -> Iterator[str]:
    """Gives every text and number of a result, but no link and no cursor, whose digits mean nothing."""
    if isinstance(value, dict):
        value = [each for name, each in value.items() if name not in ("url", "next_cursor")]
    if isinstance(value, list):
        for each in value:
            yield from _texts_in(each)
    elif value is not None:
        yield str(value)


def _numbers(lookups: Sequence[Lookup], objects: Sequence[dict[str, Any]], said: str, today: date) -> set[str]:
    numbers = numbers_given(f"{said} {today}")
    numbers.update(str(len(each)) for fields in objects for each in fields.values() if isinstance(each, list))
    for lookup in lookups:
        # An error repeats the call's arguments, which are the model's own words.
        numbers |= numbers_given(lookup.error) - numbers_given(json.dumps(lookup.arguments))
        if lookup.result is not None:
            numbers |= _about_the_period(lookup, today)
    return numbers


def _about_the_period(lookup: Lookup, today: date) -> set[str]:
    """Returns the numbers with which a call's period can be put, as in "since 1 June" or "the last 90 days"."""
    since, until = (str(lookup.arguments.get(name) or "").strip() for name in ("since", "until"))
    numbers = numbers_given(f"{since} {until}")
    if since:
        days = (today - date.fromisoformat(since)).days
        numbers.update(map(str, (days, days + 1, round(days / 7), round(days / 30.4))))
    return numbers


def _commit(reading: Reading, sha: str, finder: MentionFinder) -> GivenCommit | None:
    """Reads who had a part in the commit: its author, co-authors and reviewers, and whoever its message names."""
    view = reading.view
    records = [record for record in read_changes(view, find_commits(view, sha)) if record.sha == sha]
    if not records:
        return None
    record = records[0]
    people = coauthors_of(view, record.id) | reviewers_of(view, record.id, record.pull_number)
    people.add(record.person or 0)
    if whole := read_message(view, record.id):
        for mention in finder(f"{whole.message}\n{whole.description}"):
            people |= mention.people
    author = names_of(reading, [record.person or 0]).get(record.person or 0, SOMEONE)
    return GivenCommit(sha, record.url, author, frozenset(people))


def _path_urls(reading: Reading, objects: Sequence[dict[str, Any]]) -> dict[str, str]:
    """Returns a link for each path that a result gave with one, or as a file of a commit."""
    repos = {repo.name: repo for repo in reading.view.repos.values()}
    urls = {each["path"]: each["url"] for each in objects if each.get("path") and each.get("url")}
    for change in objects:
        if "sha" in change and change.get("repo") in repos and isinstance(change.get("files"), list):
            for file in change["files"]:
                if file["status"] != "removed" and SOMEONE not in file["path"]:
                    url = reading.view.disclosure.file_url(repos[change["repo"]], change["sha"], file["path"])
                    urls.setdefault(file["path"], url)
    return {path: url for path, url in urls.items() if url}
