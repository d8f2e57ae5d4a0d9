"""Tables of phrasings, each with the question that it must be read as.

The columns are text, intent, person, repo, topic and period; an empty cell means that the question has none. In the
text, {person}, {person2}, {repo} and {topic} are filled in from a fictional directory, in several ways; a row counts
only if all of them are understood. In the other cells `me` is the asker, `not:` leaves a person out, and `prev` is the
value from the row above, which this row follows up. The text may have the marks of `questions/README.md`, and a last
column may give the classifier's label where that is not the intent: `phrasings.tsv` is training data.
"""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from bot.answers.kinds import KINDS
from bot.questions.context import Context, History
from bot.questions.dates import parse_period
from bot.questions.directory import Directory, KnownPerson, KnownRepo
from bot.questions.kind import unmarked
from bot.questions.parse import parse
from bot.questions.question import Problem, Question
from profiles.history.releases import RepoTags, Tag
from profiles.scope import sought

TODAY = date(2025, 10, 15)
ASKER = 1
PEOPLE = (
    KnownPerson(ASKER, "Noor Haddad", handles=("nhaddad",), emails=("noor@example.com",)),
    KnownPerson(2, "Priya Raman", handles=("praman",), emails=("priya@example.com",)),
    KnownPerson(3, "Tomás O'Reilly-Vega", handles=("tvega",)),
    KnownPerson(4, "April Young", handles=("ayoung",)),
    KnownPerson(5, "Will Marsh", handles=("wmarsh42",)),
    KnownPerson(6, "Дарья Орлова", handles=("dorlova",)),
    # These only get in the way.
    KnownPerson(7, "Jan Best", handles=("the", "me", "test", "code", "team", "work")),
    KnownPerson(8, "June Long", handles=("docker", "who", "new", "help", "dev", "main")),
    KnownPerson(9, "He An Do", handles=("data", "cache", "just", "so", "one")),
)
REPOS = (KnownRepo(1, "acme/zephyr"), KnownRepo(2, "acme/api"), KnownRepo(3, "acme/web-shop"), KnownRepo(4, "acme/app"))
TAGGED = REPOS[0]
"""The one repository that has a tag."""
_BROADER_LABELS = {
    "authors": "experts",
    "reviewers": "experts",
    "orphaned": "depends",
    "contributors": "repo",
    "self_review": "history",
    "start_digest": "subscribe",
    "stop_digest": "unsubscribe",
}


@dataclass(frozen=True, slots=True)
class Cast:
    """One way to fill in a row. Each person and repository is what is typed, with the id that it must be read as."""

    person: tuple[str, int]
    person2: tuple[str, int]
    repo: tuple[str, int]
    topic: str
    slack_mentions: bool = False


CASTS = (
    Cast(("Priya Raman", 2), ("Will Marsh", 5), ("zephyr", 1), "rate limiting"),
    Cast(("priya", 2), ("tvega", 3), ("acme/api", 2), "src/auth/tokens.py", slack_mentions=True),
    Cast(("April Young", 4), ("Дарья Орлова", 6), ("api", 2), "docker"),
    Cast(("tomas o'reilly-vega", 3), ("april young", 4), ("web-shop", 3), "FSDP"),
)


class _History(History):
    def tags(self, repos: Sequence[int]) -> Mapping[int, RepoTags]:
        return {TAGGED.id: RepoTags(TAGGED.name, [Tag("v1.2", 1_748_865_600, reach=((0, 100),))])}


CONTEXT = Context(
    KINDS, Directory(PEOPLE, REPOS), TODAY, ASKER, slack_person=lambda user: int(user[1:]), history=_History()
)


def read_rows(path: Path) -> Iterator[dict[str, str]]:
    """Returns the table's rows by their column names, without blank lines and comments."""
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]
    return csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")


def misses(path: Path, casts: Sequence[Cast] = CASTS, *, offers_count: bool = False) -> Iterator[list[str]]:
    """Yields what was misunderstood in each row, which may be nothing.

    With `offers_count`, the first choice of a question back counts as the answer.
    """
    previous: dict[Cast, Question] = {}
    for row in read_rows(path):
        follows_up = "prev" in row.values() or row.get("label") in ("same", "more")
        wrong = []
        for cast in casts:
            text = unmarked(filled(row["text"], cast))
            before = previous.get(cast) if follows_up else None
            question = parse(text, replace(CONTEXT, previous=before))
            if offers_count and question.problem is Problem.UNSURE and question.choices:
                question = question.choices[0].question
            previous[cast] = question
            expected = _expected(row, cast, before)
            differences = {name: value for name, value in _fields(question).items() if value != expected[name]}
            if differences:
                wrong.append(f"{text!r} should be {row['intent']}, but has {differences} {question.problem or ''}")
        yield wrong


def filled(template: str, cast: Cast) -> str:
    """Returns the row's text with the cast's values in its slots, each marked with its role."""
    for slot, (typed, person) in (("{person}", cast.person), ("{person2}", cast.person2)):
        mention = f"<@U{person}>" if cast.slack_mentions else f"@{typed}"
        template = template.replace(f"@{slot}", f"[person:{mention}]").replace(slot, f"[person:{typed}]")
    return template.replace("{repo}", f"[repo:{cast.repo[0]}]").replace("{topic}", f"[topic:{cast.topic}]")


def _label_of(question: Question) -> str:
    """Returns the label that the table has for the question's kind. The table does not tell all kinds apart."""
    if question.intent == "last_change" and question.scope.everybody and sought(question.scope):
        return "experts"
    if question.intent in ("projects", "highlights", "team_update", "thank_you", "last_change"):
        return "repo" if question.scope.everybody else "history"
    return _BROADER_LABELS.get(question.intent, question.intent)


def _fields(question: Question) -> dict[str, object]:
    """Returns the parts of a question that the table checks."""
    return {
        "intent": _label_of(question),
        "person": set(question.people),
        "excluded": set(question.scope.left_out.people or ()),
        "repo": set(question.repos),
        "topic": sought(question.scope),
        "period": question.period and (question.period.start, question.period.end),
        "after_tag": question.scope.after_tag,
    }


def _expected(row: dict[str, str], cast: Cast, previous: Question | None) -> dict[str, object]:
    """Returns what `_fields` must give for the row."""
    ids = {"me": ASKER, "{person}": cast.person[1], "{person2}": cast.person2[1]}
    names = row["person"].split(",")
    words = re.sub("[_:]", " ", row["period"]).replace("..", " to ")
    period = parse_period(words, TODAY)
    after_tag = "v1.2" if words == "since v1.2" else None
    if words not in ("", "prev") and not (period or after_tag):
        raise ValueError(f"The period {row['period']!r} is not understood.")
    expected: dict[str, object] = {
        "intent": row["intent"],
        "person": {ids[name] for name in names if name in ids},
        "excluded": {ids[name.removeprefix("not:")] for name in names if name.startswith("not:")},
        "repo": {cast.repo[1]} if row["repo"] else set(),
        "topic": row["topic"].replace("{topic}", cast.topic) or None,
        "period": period and (period.start, period.end),
        "after_tag": after_tag,
    }
    if after_tag:
        expected["repo"] = {TAGGED.id}
    inherited = _fields(previous) if previous else {}
    return expected | {name: value for name, value in inherited.items() if row.get(name) == "prev"}
