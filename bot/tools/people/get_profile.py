"""The tool `get_profile`: the report about a person, small enough for a model to read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from pydantic import model_validator
from pydantic.json_schema import SkipJsonSchema

from bot.tools.changes.get import REVIEWS_UNKNOWN
from bot.tools.names import unique_name
from bot.tools.people.circle import CircleCounts
from bot.tools.people.main_work import MainWork, main_work_of
from bot.tools.people.months import PersonMonth, read_months
from bot.tools.people.network import Colleague, reason_for
from bot.tools.people.person import PersonTotals, person_totals, read_subject
from bot.tools.people.profile import PersonProject, person_project
from bot.tools.people.roles import RoleInRepo, read_roles, repos_with_a_role, role_sentences
from bot.tools.people.subject import Subject
from bot.tools.reading import Reading
from bot.tools.scope import Names, ScopeArguments, narrowed
from bot.tools.tool import MOST_CHARACTERS
from profiles.expertise import is_quiet
from profiles.periods import day_of
from profiles.prose import counted, plain
from storage.reports.change_details import knows_reviews
from storage.reports.network import collaborators
from storage.reports.presence import Presence, read_presence

_COLLEAGUES = 5
_COUNTED = (
    "The figures count the scope's commits on the tracked branch by author date, without merges or second copies. "
    "Lines leave out generated, vendored and lock files. Features, fixes and upkeep count pieces of work, and their "
    "kinds are estimated where no prefix or label declares them. Skills, and the names of main work and projects, are "
    "found by rules. Roles go by each whole repository up to today, whatever the scope, and their shares leave out "
    "bots. Reviews are not counted where paths, text or kinds are given. Collaborators come closest first. Git does "
    "not show design, mentoring or support."
)


@dataclass(frozen=True, slots=True)
class _Size:
    """The most entries of each list."""

    roles: int
    main_work: int
    examples: int
    projects: int
    months: int
    names: int


_SIZES = (
    _Size(roles=5, main_work=5, examples=3, projects=8, months=12, names=20),
    _Size(roles=4, main_work=5, examples=2, projects=6, months=6, names=15),
    _Size(roles=3, main_work=4, examples=2, projects=4, months=3, names=12),
    _Size(roles=2, main_work=3, examples=1, projects=2, months=2, names=8),
    _Size(roles=1, main_work=2, examples=1, projects=0, months=1, names=5),
)
"""Tried in turn until the result is small enough."""


class ProfileArguments(ScopeArguments):
    person: str
    """A name, a handle or an address. "me" is the person who asks."""
    # The rest of a scope says which work counts, but not whose. These are refused, and so not offered.
    people: SkipJsonSchema[Names] = ()
    teams: SkipJsonSchema[Names] = ()
    organisations: SkipJsonSchema[Names] = ()
    bots: SkipJsonSchema[bool] = False

    @model_validator(mode="after")
    def _about_one_person(self) -> Self:
        given = [name for name in ("people", "teams", "organisations", "bots") if getattr(self, name)]
        given += [f"exclude.{name}" for name in ("people", "teams", "organisations") if getattr(self.exclude, name)]
        if given:
            raise ValueError(
                f"get_profile is about the one `person`, so it cannot take {', '.join(given)}. "
                "For the work of several people, use find_changes or count_changes"
            )
        return self


class PresentColleague(Colleague):
    quiet: bool
    """Whether they have made no commit anywhere for 180 days."""
    left: bool
    """Whether their Slack account is closed."""


class NearbyPeople(CircleCounts):
    collaborators: list[PresentColleague]
    """A few of those whom they worked with most, the closest first."""


class ProfileToolResult(PersonTotals):
    role: str
    """Their role in each repository today, in sentences that `role_by_repo` supports."""
    role_by_repo: list[RoleInRepo]
    """Their roles with the facts behind them, over each whole repository and all time."""
    last_active: date | None
    """The day of their latest commit in any repository."""
    quiet: bool
    """Whether that is over 180 days ago."""
    left: bool
    """Whether their Slack account is closed."""
    main_work: list[MainWork]
    """What their work in the scope mainly was, largest first. Size is not value."""
    summary: str
    """Their role, and the names of their main work."""
    languages: list[str]
    """By the lines that they wrote, most first."""
    skills: list[str]
    """Found in imports, dependency files, paths and messages. The most distinctive come first."""
    months: list[PersonMonth]
    """The latest months with a commit or a review of theirs, oldest first."""
    projects: list[PersonProject]
    """Largest first, each with only its largest item."""
    network: NearbyPeople
    """The people around them."""
    counted: str
    """What the figures count and leave out."""
    cut: list[str]
    """What was left out to keep this short, and how to get it."""


def get_profile(reading: Reading, arguments: ProfileArguments) -> ProfileToolResult:
    """Gives one person's role in each repository, their main work with changes to cite, and their figures.

    It also has their languages and skills, their latest months, and whom they work with. Start here for "who is X", a
    one-to-one or a self-review. The other arguments narrow which of their work counts, but a role is always that of
    today. It cites only a few changes, so use find_changes to list or search the rest.
    """
    reading = narrowed(reading, arguments.model_copy(update={"people": (arguments.person,)}))
    # Asking for a model's text would queue a call to it, and a tool changes nothing.
    subject = replace(read_subject(reading), by_model=None)
    repos = repos_with_a_role(reading)
    months = [month for month, own in subject.profile.months.items() if own.commits or own.reviews]
    largest = _read_profile(reading, subject, repos[: _SIZES[0].roles], months[-_SIZES[0].months :])
    for size in _SIZES:
        result = _cut_to(size, largest, subject, all_roles=len(repos), all_months=len(months))
        if len(result.model_dump_json()) < MOST_CHARACTERS:
            break
    return result


def _read_profile(reading: Reading, subject: Subject, repos: Sequence[int], months: Sequence[str]) -> ProfileToolResult:
    """Reads the profile with the roles in those repositories and with those months, before anything is cut."""
    person = subject.person.id
    story = subject.story
    name = unique_name(reading.directory, person)
    roles = read_roles(reading, repos)
    presence = read_presence(reading.visible, [person])[person]
    summary = plain(subject.summary()) if subject.has_work else f"{name} has no work in this scope."
    totals = person_totals(subject, absence=None).model_copy(update={"name": name})
    return ProfileToolResult(
        **dict(totals),
        role=role_sentences(subject.person.name, roles),
        role_by_repo=roles,
        last_active=day_of(presence.last_at, reading.view.zone) if presence.last_at else None,
        quiet=_has_gone_quiet(presence),
        left=presence.left,
        main_work=main_work_of(story, _SIZES[0].main_work, _SIZES[0].examples),
        summary=summary,
        languages=subject.languages,
        skills=subject.skills,
        months=read_months(subject, months),
        projects=[person_project(project, project.items[:1], [name]) for project in story.projects],
        network=NearbyPeople(**dict(subject.circle), collaborators=_read_colleagues(reading, subject)),
        counted=_counted(reading, subject),
        cut=[],
    )


def _counted(reading: Reading, subject: Subject) -> str:
    """Says what the figures count and leave out."""
    sentences = [_COUNTED, *subject.caveats]
    if not knows_reviews(reading.view):
        sentences.append(REVIEWS_UNKNOWN)
    return " ".join(sentences)


def _read_colleagues(reading: Reading, subject: Subject) -> list[PresentColleague]:
    closest = collaborators(reading.view, subject.in_git, _COLLEAGUES)
    presence = read_presence(reading.visible, [each.person.id for each in closest])
    return [
        PresentColleague(
            name=unique_name(reading.directory, each.person.id),
            reason=reason_for(each.bonds),
            quiet=_has_gone_quiet(presence[each.person.id]),
            left=presence[each.person.id].left,
        )
        for each in closest
    ]


def _has_gone_quiet(presence: Presence) -> bool:
    """Says whether their latest commit is long ago. Somebody with no commit at all has not gone quiet."""
    return bool(presence.last_at) and is_quiet(presence.idle)


def _cut_to(
    size: _Size, full: ProfileToolResult, subject: Subject, all_roles: int, all_months: int
) -> ProfileToolResult:
    """Returns the profile with its lists cut to that size, and says what is missing from each."""
    roles = full.role_by_repo[: size.roles]
    main_work = [each.model_copy(update={"changes": each.changes[: size.examples]}) for each in full.main_work]
    shorter = {
        "role": role_sentences(subject.person.name, roles),
        "role_by_repo": roles,
        "main_work": main_work[: size.main_work],
        "projects": full.projects[: size.projects],
        "months": full.months[-size.months :],
        "repos": full.repos[: size.names],
        "languages": full.languages[: size.names],
        "skills": full.skills[: size.names],
    }
    limits = (
        ("role_by_repo", size.roles, all_roles, " Give `repos` for the others."),
        ("projects", size.projects, len(full.projects), ""),
        ("months", size.months, all_months, " Give `until` for earlier ones, or use count_changes by month."),
        ("repos", size.names, len(full.repos), " Use count_changes by repo for all."),
        ("languages", size.names, len(full.languages), ""),
        ("skills", size.names, len(full.skills), ""),
    )
    cut = []
    for field, most, count, advice in limits:
        if count > most:
            cut.append(f"`{field}` has {most} of {count:,}.{advice}")
    return full.model_copy(update={**shorter, "cut": [*cut, *_samples(full, subject)]})


def _samples(full: ProfileToolResult, subject: Subject) -> list[str]:
    """Says which lists are only ever a sample."""
    story = subject.story
    sentences = []
    if story.items:
        sentences.append("`main_work` and `projects` cite a sample of the changes. Use find_changes for all of them.")
    if not story.complete:
        largest = counted(len(story.items), "largest piece")
        sentences.append(f"They were found among the {largest} of work, so their commits and months are lower bounds.")
    if len(full.network.collaborators) == _COLLEAGUES:
        sentences.append(f"`network.collaborators` has at most {_COLLEAGUES} people.")
    return sentences
