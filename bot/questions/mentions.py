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
_LINE_NUMBER = re.compile(r"[:#]L?\d[\w:-]{0,40}$")
_FILE_PAGE = re.compile(r"https?://[^/]+/.+?/(?:-/)?(?:blob|tree|blame|raw|src|commits)/[^/]+/([^?#]+).*", re.DOTALL)
_TIME = re.compile(
    r"(?:during|since|before|after|while|until|when|over|around|between|by the time|first|on \w+days?)\b", re.IGNORECASE
)


@dataclass(slots=True)
class Side:
    """The paths, topic and kinds of work that a question asks for, or those that it leaves out."""

    paths: list[str] = field(default_factory=list)
    topic: str = ""
    kinds: list[Kind] = field(default_factory=list)


@dataclass(slots=True)
class Mentions:
    """Everything that a question names, sorted by what it is. Names still have all their candidates."""

    names: list[Name] = field(default_factory=list)
    wanted: Side = field(default_factory=Side)
    unwanted: Side = field(default_factory=Side)
    periods: list[Mark] = field(default_factory=list)
    ignored: list[tuple[str, Why]] = field(default_factory=list)
    typed: dict[str, list[str]] = field(default_factory=dict)
    """The asker's words by the part of a scope that they fill, for when that part cannot be used."""
    is_anybody_away: bool = False
    """Whether somebody is named as having left or being away."""

    @property
    def names_somebody(self) -> bool:
        """Whether a person or a team is asked about."""
        return bool(self.named(Role.PERSON) or self.named(Role.TEAM))

    @property
    def has_place(self) -> bool:
        """Whether a repository, a topic or a path is asked about."""
        return bool(self.named(Role.REPO) or self.wanted.topic or self.wanted.paths)

    def leave_nobody_out(self) -> None:
        """Makes every name one that is asked about."""
        self.names = [replace(name, negated=False) for name in self.names]

    def leave_people_out(self) -> None:
        """Makes every person's name one that is left out."""
        self.names = [replace(name, negated=True) if name.role is Role.PERSON else name for name in self.names]

    def named(self, role: Role) -> list[Name]:
        """Returns the names of that role, without those that are to be left out."""
        return [name for name in self.names if name.role is role and not name.negated]

    def note(self, aspect: str, typed: str) -> None:
        """Notes the words that were typed for a part of the scope."""
        self.typed.setdefault(aspect, []).append(typed)


def read_mentions(marks: list[Mark], tagged: Tagged, context: Context, *, of_people: bool) -> Mentions:
    """Looks up what each mark names. In a question `of_people`, a capitalised name stays one even if nobody has it."""
    found = Mentions(is_anybody_away=any(mark.role is Role.AWAY for mark in marks))
    marks = [part for mark in marks for part in _split_off_repo(mark)]
    has_repo = any(mark.role is Role.REPO and mark.tokens[0].could_be.get(Role.REPO) for mark in marks)
    has_kind = any(_kind_of_work(mark) for mark in marks)
    for mark in marks:
        if mark.role is Role.PERIOD:
            found.periods.append(mark)
        elif mark.role is Role.IGNORED:
            found.ignored.append((mark.typed, _why_ignored(mark.typed)))
        elif kind := _kind_of_work(mark):
            side = found.unwanted if mark.negated else found.wanted
            side.kinds.append(kind)
            found.note("kinds", mark.typed)
        elif mark.role is Role.KIND and has_kind:
            continue  # The rest of "tech debt" or "performance improvements".
        else:
            names = _names(mark, tagged, context, has_repo=has_repo)
            is_topic = (
                not names
                or _is_subject_of_commits(mark, names[0], context, of_people=of_people)
                or _is_stray_word(mark, names[0], marks)
            )
            if is_topic:
                _add_paths_or_topic(found, mark, context)
            else:
                found.names += names
    return found


def locate_path(typed: str, context: Context) -> tuple[list[int], str] | None:
    """Returns the repositories that a path or a link to a file names, if any, and the path within them.

    It returns None for a word that only looks like a path, such as "node.js" or "client/server".
    """
    directory, history = context.directory, context.history
    if page := _FILE_PAGE.fullmatch(typed):
        return directory.repos_named(typed), unquote(page[1])
    path = _LINE_NUMBER.sub("", typed)
    if history.has_path(path, ()):
        return [], path
    parts = path.split("/")
    for length in (2, 1):
        repos = directory.repos_named("/".join(parts[:length]))
        rest = "/".join(parts[length:])
        if repos and rest and history.has_path(rest, repos):
            return repos, rest
    is_surely_a_path = len(parts) > 2 or path.endswith("/") or (len(parts) == 2 and "." in parts[1]) or "[" in path
    if is_surely_a_path or not history.mentions(path):
        return [], path
    return None


def _kind_of_work(mark: Mark) -> Kind | None:
    return kind_named(mark.tokens[0].word) if mark.role is Role.KIND else None


def _why_ignored(typed: str) -> Why:
    if _TIME.match(typed):
        return Why.NO_DATE
    if LOGIC.fullmatch(typed.lower()):
        return Why.NOT_HERE
    return Why.UNCLEAR


def _is_subject_of_commits(mark: Mark, name: Name, context: Context, *, of_people: bool) -> bool:
    """Says whether words that were taken for a person are hardly anybody's name, and are common in commits."""
    if name.role is not Role.PERSON or mark.role is Role.ME or "@" in mark.typed or mark.tokens[0].word == "my":
        return False
    is_meant_as_a_name = of_people and mark.typed.istitle()
    is_unknown = not name.ids and not is_meant_as_a_name
    is_only_a_handle = mark.typed.islower() and not context.directory.is_name(mark.typed)
    is_doubtful = is_unknown or (is_only_a_handle and mark.negated)
    return is_doubtful and context.history.is_subject(mark.typed)


def _split_off_repo(mark: Mark) -> list[Mark]:
    """Splits a topic such as "tokio Semaphore" into a repository and a topic in it. Other marks stay whole."""
    first, *rest = mark.tokens
    if mark.role is not Role.TOPIC or not rest or mark.negated:
        return [mark]
    if first.quoted or first.ordinary or not first.could_be.get(Role.REPO):
        return [mark]
    topic = replace(mark, tokens=rest, typed=mark.typed[rest[0].start - first.start :])
    return [Mark(Role.REPO, [first], first.typed), topic]


def _names(mark: Mark, tagged: Tagged, context: Context, *, has_repo: bool) -> list[Name]:
    """Returns the people, teams or repositories that the mark names, or nothing if it is a topic after all."""
    first = mark.tokens[0]
    role = Role.PERSON if mark.role is Role.AWAY else mark.role
    could_be = _could_be(mark)
    if role is Role.ME:
        asker = [] if context.asker is None else [context.asker]
        return [Name(Role.PERSON, "me", asker, mark.negated)]
    if role is Role.TEAM and first.word in ("my", "our") and not context.directory.teams_named(mark.typed):
        return [Name(Role.TEAM, OWN_TEAM, context.history.own_teams(), mark.negated)]
    looks_like_a_path = Role.TOPIC in could_be and role is not Role.PERSON
    if looks_like_a_path and (role is not Role.REPO or _is_file(mark.typed, context)):
        return []
    if role in (Role.TOPIC, Role.KIND):
        is_quotation = first.quoted and "/" not in mark.typed
        if has_repo or is_quotation or not could_be.get(Role.REPO):
            return []
        return [_name(mark, Role.REPO, could_be[Role.REPO])]
    if first.sure and len(mark.tokens) == 1:
        return [_name(mark, role, could_be.get(role, []))]
    return _names_in_directory(mark, role, tagged.text, context)


def _names_in_directory(mark: Mark, role: Role, text: str, context: Context) -> list[Name]:
    """Looks the mark up in its own role, then as a repository and a team, and last as a typo."""
    typed = mark.typed
    directory = context.directory
    could_be = _could_be(mark)
    exact = {
        Role.PERSON: could_be.get(Role.PERSON) or people_named(typed.removeprefix("@"), directory),
        Role.REPO: could_be.get(Role.REPO) or directory.repos_named(typed),
        Role.TEAM: directory.teams_named(typed),
    }
    is_labelled = _is_labelled(typed, text)
    roles_to_try = [role] if is_labelled else [role, Role.REPO, Role.TEAM]
    for each in roles_to_try:
        if exact[each]:
            return [_name(mark, each, exact[each])]
    if role is Role.PERSON:
        # Three names are a list without its commas. Two may be a first name with a surname that is somebody else's.
        if len(mark.tokens) > 2 and all(token.could_be.get(Role.PERSON) for token in mark.tokens):
            return [Name(role, token.typed, token.could_be[role], mark.negated) for token in mark.tokens]
        return [_name(mark, role, directory.mistyped(typed))]
    if role is Role.REPO and (near := directory.mistyped_repos(typed)):
        return [_name(mark, role, near)]
    if not is_labelled and "/" not in typed and context.history.mentions(typed):
        return []
    return [_name(mark, role, [])]


def _name(mark: Mark, role: Role, ids: list[int]) -> Name:
    return Name(role, mark.typed, ids, mark.negated)


def _could_be(mark: Mark) -> dict[Role, list[int]]:
    """Returns what was found for the mark as a whole, which is nothing if it has several tokens."""
    return mark.tokens[0].could_be if len(mark.tokens) == 1 else {}


def _is_labelled(typed: str, text: str) -> bool:
    """Says whether a word beside the name tells what it names, as in "the payments team"."""
    label = re.search(
        rf"(?i)\b(?:team|squad|repo|repository|history|profile) {re.escape(typed)}"
        rf"|{re.escape(typed)} (?:team|squad|folks|group|crew|repo)",
        text,
    )
    return label is not None


def _is_stray_word(mark: Mark, name: Name, marks: list[Mark]) -> bool:
    """Says whether a lower-case word that is nobody's name was taken for a person, beside the question's real one."""
    if name.role is not Role.PERSON or name.ids or mark.role is Role.ME or mark.negated:
        return False
    if not mark.typed.islower() or "@" in mark.typed or mark.tokens[0].word == "my":
        return False
    others = [other for other in marks if other is not mark and other.role in (Role.PERSON, Role.ME, Role.TEAM)]
    is_one_of_several = mark.listed or any(other.listed for other in others) or mark.lead.endswith("with")
    return bool(others) and not is_one_of_several


def _is_file(typed: str, context: Context) -> bool:
    """Says whether the words are a link to a file, or a path that some repository has."""
    if _FILE_PAGE.fullmatch(typed):
        return True
    return "://" not in typed and context.history.has_path(typed, ())


def _add_paths_or_topic(found: Mentions, mark: Mark, context: Context) -> None:
    """Adds the mark's words as paths if they all look like one, and otherwise adds them to the topic."""
    side = found.unwanted if mark.negated else found.wanted
    places = _paths_in(mark, context)
    for repos, path in places:
        side.paths.append(path)
        found.note("paths", path)
        if repos and not mark.negated:
            found.names.append(Name(Role.REPO, path, repos))
    if places:
        return
    topic = _PADDING.sub("", mark.typed)
    if side.topic:
        topic = side.topic + _conjunction_before(mark) + topic
    side.topic = topic[:MAX_TOPIC]
    found.note("topic", mark.typed)


def _paths_in(mark: Mark, context: Context) -> list[tuple[list[int], str]]:
    if not all(is_path(token.typed) for token in mark.tokens):
        return []
    places = [locate_path(token.typed, context) for token in mark.tokens]
    return [place for place in places if place]


def _conjunction_before(mark: Mark) -> str:
    if "or" in mark.lead.split():
        return " or "
    if mark.listed or mark.lead == "and":
        return " and "
    return " "
