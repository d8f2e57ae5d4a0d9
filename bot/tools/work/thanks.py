"""The facts of a post that thanks everybody."""

from bot.tools.reading import Reading
from bot.tools.result import ForScreens, Result
from bot.tools.work.work import WorkResult, names_of_repos, read_work
from storage.people.people import Person
from storage.reports.contributors import contributor_tallies, newcomers, read_roll, roll_of
from storage.reports.digest import read_reviewers
from storage.reports.insiders import read_insiders
from storage.reports.totals import repos_contributed_to

OUTSIDE = "outside"
"""The argument that limits the thanks to people outside the organisation."""


class Organisation(Result):
    """Who was taken for the organisation. Whoever had a part in the work is in the first list that fits."""

    domains: list[str]
    by_address: list[str]
    """Those who have ever committed from one of the domains."""
    in_workspace: list[str]
    """Members of the Slack workspace."""
    main_authors: list[str]
    """Those with a large part of the commits of a repository of the same owner."""


class ThanksResult(WorkResult):
    """The work in a scope, with everybody who had a part in it."""

    reviewers: list[str]
    """Those who reviewed somebody else's pull request and may be named, in alphabetical order."""
    reviewer_count: int
    """With those who opted out."""
    contributed_to: list[str]
    """The repositories that `people` contributed to. One where only bots committed is not among them."""
    first_timers: ForScreens[list[Person]]
    """Over all time everybody was once new, so there it is empty."""
    organisation: Organisation | None = None
    """Those who were left out, where only outside contributors are thanked."""


def read_thanks(reading: Reading) -> ThanksResult:
    """Reads the thanks to everybody, or with the argument OUTSIDE to those outside the organisation."""
    if reading.argument != OUTSIDE:
        return _thanks_to_all(reading)
    view = reading.view
    insiders = read_insiders(reading.visible, list(view.repos))
    # Nobody who opted out is among them: even a count would tell where they work.
    rest = read_roll(view, {*contributor_tallies(view), *read_reviewers(view).ids}).named
    left_out = []
    for group in (insiders.by_address, insiders.in_workspace, insiders.main_authors):
        # By name, since somebody's private address is often not joined to their work one yet.
        names = {person.name for person in view.disclosure.people(group).values()}
        left_out.append(list(dict.fromkeys(person.name for person in rest if person.name in names)))
        rest = [person for person in rest if person.name not in names]
    by_address, in_workspace, main_authors = left_out
    organisation = Organisation(
        domains=insiders.domains, by_address=by_address, in_workspace=in_workspace, main_authors=main_authors
    )
    outsiders = reading.scope.but(people=tuple(person.id for person in rest), teams=())
    return _thanks_to_all(reading.about(outsiders)).model_copy(update={"organisation": organisation})


def _thanks_to_all(reading: Reading) -> ThanksResult:
    view = reading.view
    work = read_work(reading)
    reviewers = read_reviewers(view) if work.people or reading.whole else roll_of(view, ())
    return ThanksResult(
        **dict(work),
        reviewers=reviewers.names,
        reviewer_count=reviewers.count,
        contributed_to=names_of_repos(view, repos_contributed_to(view, work.roll.ids)),
        first_timers=newcomers(view).named if view.period and work.people else [],
    )
