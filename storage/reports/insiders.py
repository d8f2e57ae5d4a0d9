"""Who is taken for the organisation behind some repositories, as against its outside contributors."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import select

from profiles.calendar_units import rolling
from profiles.people.insiders import main_authors, own_domains, workspace_domains
from profiles.people.organisations import organisation_of
from storage.reports.members import members_of
from storage.reports.organisations import people_by_organisation
from storage.reports.totals import by_person
from storage.reports.view import View
from storage.slack.tables import SlackAccount


@dataclass(frozen=True, slots=True)
class Insiders:
    """The people who are taken for the organisation's own, by three signs. Somebody can show several.

    Nothing here rests on the address of somebody who opted out.
    """

    domains: list[str]
    by_address: set[int]
    """Those who have ever committed from one of the domains."""
    in_workspace: set[int]
    """The members of the Slack workspace whose address there is at one of its usual domains."""
    main_authors: set[int]
    """The main authors of any of the repositories, over all time or in the last twelve months."""


def read_insiders(visible: View, repos: list[int]) -> Insiders:
    """Finds the insiders, from the whole history of every visible repository with the same owner as one of those."""
    owner_of = {key: repo.name.partition("/")[0] for key, repo in visible.repos.items()}
    owners = {owner_of[repo] for repo in repos}
    commits: Counter[int] = Counter()
    main = set()
    for repo, owner in owner_of.items():
        if owner not in owners:
            continue
        view = visible.within([repo])
        ever = _human_commits(view)
        commits.update(ever)
        lately = _human_commits(view.during(rolling(12, "month", view.today)))
        main |= main_authors(ever) | main_authors(lately)
    users = people_by_organisation(visible)
    addresses = visible.session.column(select(SlackAccount.email).where(~SlackAccount.gone))
    members = list(filter(None, map(organisation_of, addresses)))
    domains = own_domains(users, commits, owners, members)
    by_address = {person for domain in domains for person in users[domain]}
    staff_domains = workspace_domains(members)
    accounts = members_of(visible.session)
    staff = {person for person, account in accounts.items() if organisation_of(account.email) in staff_domains}
    return Insiders(domains, by_address, staff, main)


def _human_commits(view: View) -> dict[int, int]:
    tallies = by_person(view)
    accounts = view.disclosure.accounts(tallies)
    return {person: tallies[person].commits for person, account in accounts.items() if not account.bot}
