"""The third step of reading: looking up what each mark names, and accounting for those that name nothing."""

import re
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from bot.questions.context import Context
from bot.questions.doubts import OWN_TEAM, Name
from bot.questions.leftovers import LOGIC
from bot.questions.lookups import is_path
from bot.questions.marks import Mark, Tagged
from bot.questions.people import people_named
from bot.questions.question import Why
from bot.questions.sentence import Role
from bot.questions.vocabulary import kind_named
from profiles.work.units import Kind

_PADDING = re.compile(r"[ -](?:related|stuff|things?)$", re.IGNORECASE)
MAX_TOPIC = 300
_FILE_PAGE = re.compile(r"https?://[^/]+/.+?/(?:-/)?(?:blob|tree|blame|raw|src|commits)/[^/]+/([^?#]+).*", re.DOTALL)
_TIME = re.compile(
    r"(?:during|since|before|after|while|until|when|over|around|between|by the time|first|on \w+days?)\b", re.IGNORECASE
)


@dataclass(slots=True)
class Side:
    """What a question asks for, or what it leaves out."""

    paths: list[str] = field(default_factory=list)
    topic: str = ""
    kinds: list[Kind] = field(default_factory=list)


@dataclass(slots=True)
class Mentions:
    names: list[Name] = field(default_factory=list)
    wanted: Side = field(default_factory=Side)
    unwanted: Side = field(default_factory=Side)
    periods: list[Mark] = field(default_factory=list)
    ignored: list[tuple[str, Why]] = field(default_factory=list)
    typed: dict[str, list[str]] = field(default_factory=dict)
    """The asker's words by the part of a scope that they fill, for when that part cannot be used."""

    is_anybody_away: bool = False
    """Whether somebody is named as having left or being away."""

    def named(self, role: Role) -> list[Name]:
        return [name for name in self.names if name.role is role and not name.negated]

    def note(self, aspect: str, typed: str) -> None:
        self.typed.setdefault(aspect, []).append(typed)


def read_mentions(marks: list[Mark], tagged: Tagged, context: Context, *, of_people: bool) -> Mentions:
    """Where the question is `of_people`, a capitalised name stays one even if nobody has it."""
    found = Mentions(is_anybody_away=any(mark.role is Role.AWAY for mark in marks))
    marks = [part for mark in marks for part in _without_repo(mark)]
    has_repo = any(mark.role is Role.REPO and mark.tokens[0].could_be.get(Role.REPO) for mark in marks)
    for mark in marks:
        if mark.role is Role.PERIOD:
            found.periods.append(mark)
        elif mark.role is Role.IGNORED:
            found.ignored.append((mark.typed, _why(mark.typed)))
        elif mark.role is Role.KIND and (kind := kind_named(mark.tokens[0].word)):
            (found.unwanted if mark.negated else found.wanted).kinds.append(kind)
            found.note("kinds", mark.typed)
        elif mark.role is Role.KIND and any(
            other.role is Role.KIND and kind_named(other.tokens[0].word) for other in marks
        ):
            continue  # The rest of "tech debt" or "performance improvements".
        else:
            names = _names(mark, tagged, context, has_repo=has_repo)
            subject = names and _is_subject(mark, names[0], context, of_people=of_people)
            if not names or subject or _is_no_name(mark, names[0], marks):
                _add_topic(found, mark, context)
            else:
                found.names += names
    return found


def _why(typed: str) -> Why:
    return Why.NO_DATE if _TIME.match(typed) else Why.NOT_HERE if LOGIC.fullmatch(typed.lower()) else Why.UNCLEAR


def _is_subject(mark: Mark, name: Name, context: Context, *, of_people: bool) -> bool:
    """Words that were taken for a person, are nobody's name, and fill commit subjects."""
    if name.role is not Role.PERSON or mark.role is Role.ME or "@" in mark.typed or mark.tokens[0].word == "my":
        return False
    by_handle = mark.typed.islower() and not context.directory.is_name(mark.typed)
    doubtful = (not name.ids and not (of_people and mark.typed.istitle())) or (by_handle and mark.negated)
    return doubtful and context.history.is_subject(mark.typed)


def _without_repo(mark: Mark) -> list[Mark]:
    """A topic such as "tokio Semaphore" is a repository and a topic in it."""
    first, *rest = mark.tokens
    if mark.role is not Role.TOPIC or not rest or mark.negated or first.quoted or not first.could_be.get(Role.REPO):
        return [mark]
    topic = replace(mark, tokens=rest, typed=mark.typed[rest[0].start - first.start :])
    return [mark] if first.ordinary else [Mark(Role.REPO, [first], first.typed), topic]


def _names(mark: Mark, tagged: Tagged, context: Context, *, has_repo: bool) -> list[Name]:
    """Nothing where it is a topic after all. A name that is unknown in its role is tried in the others."""
    typed, directory = mark.typed, context.directory
    could_be = mark.tokens[0].could_be if len(mark.tokens) == 1 else {}
    role = Role.PERSON if mark.role in (Role.ME, Role.AWAY) else mark.role

    def name(role: Role, ids: list[int], typed: str = typed) -> list[Name]:
        return [Name(role, typed, ids, mark.negated)]

    if mark.role is Role.ME:
        return name(role, [] if context.asker is None else [context.asker], "me")
    if role is Role.TEAM and mark.tokens[0].word in ("my", "our") and not directory.teams_named(typed):
        return name(role, context.history.own_teams(), OWN_TEAM)
    if Role.TOPIC in could_be and role is not Role.PERSON and (role is not Role.REPO or _is_file(typed, context)):
        return []
    if role in (Role.TOPIC, Role.KIND):
        is_repo = not (has_repo or (mark.tokens[0].quoted and "/" not in typed)) and could_be.get(Role.REPO)
        return name(Role.REPO, is_repo) if is_repo else []
    if mark.tokens[0].sure and len(mark.tokens) == 1:
        return name(role, could_be.get(role, []))
    exact = {
        Role.PERSON: could_be.get(Role.PERSON) or people_named(typed.removeprefix("@"), directory),
        Role.REPO: could_be.get(Role.REPO) or directory.repos_named(typed),
        Role.TEAM: directory.teams_named(typed),
    }
    labelled = re.search(
        rf"(?i)\b(?:team|squad|repo|repository|history|profile) {re.escape(typed)}"
        rf"|{re.escape(typed)} (?:team|squad|folks|group|crew|repo)",
        tagged.text,
    )
    for each in (role, *(() if labelled else (Role.REPO, Role.TEAM))):
        if exact[each]:
            return name(each, exact[each])
    if role is Role.PERSON:
        parts = [token.could_be.get(Role.PERSON) for token in mark.tokens]
        # A list without its commas, as against a first name with a surname that is somebody else's.
        if len(parts) > 2 and all(parts):
            return [
                each
                for token, ids in zip(mark.tokens, parts, strict=True)
                for each in name(role, ids or [], token.typed)
            ]
        return name(role, directory.mistyped(typed))
    if role is Role.REPO and (near := directory.mistyped_repos(typed)):
        return name(role, near)
    return [] if not labelled and "/" not in typed and context.history.mentions(typed) else name(role, [])


def _is_no_name(mark: Mark, name: Name, marks: list[Mark]) -> bool:
    """An uncapitalised word that is nobody's name, where the question already has its person."""
    others = [other for other in marks if other is not mark and other.role in (Role.PERSON, Role.ME, Role.TEAM)]
    paired = mark.listed or any(other.listed for other in others) or mark.lead.endswith("with")
    plain = name.role is Role.PERSON and not name.ids and mark.role is not Role.ME and mark.typed.islower()
    plain = plain and mark.tokens[0].word != "my"
    return plain and "@" not in mark.typed and bool(others) and not paired and not mark.negated


def _is_file(typed: str, context: Context) -> bool:
    return bool(_FILE_PAGE.fullmatch(typed)) or ("://" not in typed and context.history.has_path(typed, ()))


def _add_topic(found: Mentions, mark: Mark, context: Context) -> None:
    side = found.unwanted if mark.negated else found.wanted
    paths = [token.typed for token in mark.tokens if is_path(token.typed)]
    if len(paths) == len(mark.tokens) and (placed := [each for path in paths if (each := locate_path(path, context))]):
        for repos, path in placed:
            side.paths.append(path)
            found.note("paths", path)
            found.names += [Name(Role.REPO, path, repos)] if repos and not mark.negated else []
    else:
        joint = " or " if "or" in mark.lead.split() else " and " if mark.listed or mark.lead == "and" else " "
        typed = _PADDING.sub("", mark.typed)
        side.topic = (f"{side.topic}{joint}{typed}" if side.topic else typed)[:MAX_TOPIC]
        found.note("topic", mark.typed)


def locate_path(typed: str, context: Context) -> tuple[list[int], str] | None:
    """The repository that it names too, if any, and the path. None for a word such as "node.js" or "client/server"."""
    directory, history = context.directory, context.history
    if page := _FILE_PAGE.fullmatch(typed):
        return directory.repos_named(typed), unquote(page[1])
    path = re.sub(r"[:#]L?\d[\w:-]{0,40}$", "", typed)
    if history.has_path(path, ()):
        return [], path
    parts = path.split("/")
    for length in (2, 1):
        repos, rest = directory.repos_named("/".join(parts[:length])), "/".join(parts[length:])
        if repos and rest and history.has_path(rest, repos):
            return repos, rest
    sure = len(parts) > 2 or path.endswith("/") or (len(parts) == 2 and "." in parts[1]) or "[" in path
    return ([], path) if sure or not history.mentions(path) else None
