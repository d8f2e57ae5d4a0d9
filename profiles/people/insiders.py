"""Which domains are an organisation's own, and who are the main authors of its repositories. No setting says so."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

_LEAST_SHARE_OF_MEMBERS = 0.2
_LEAST_SHARE_OF_COMMITS = 0.1
_MAIN_AUTHOR_SHARE = 0.05
_MAIN_AUTHOR_COMMITS = 20


def own_domains(
    users: Mapping[str, Collection[int]], commits: Mapping[int, int], owners: Collection[str], members: Sequence[str]
) -> list[str]:
    """Returns those of the contributors' domains that are taken for the organisation's.

    `users` has the people at each domain, `commits` each person's commits, `owners` the first parts of the
    repositories' names, and `members` the domain of each member of the workspace who has one.
    """
    names = {_letters_and_digits(owner) for owner in owners}
    for domain in workspace_domains(members):
        names |= _names_of(domain)
    if not any(names & _names_of(domain) for domain in users) and not members:
        names = _names_of(_leading_domain(users, commits))
    return sorted(domain for domain in users if names & _names_of(domain))


def workspace_domains(members: Sequence[str]) -> set[str]:
    """Returns the domains that many of a workspace's members share. Its guests have others."""
    return {domain for domain, count in Counter(members).items() if count >= _LEAST_SHARE_OF_MEMBERS * len(members)}


def main_authors(commits: Mapping[int, int]) -> set[int]:
    """Returns those with a large part of one repository's commits. Maintainers often use a private address."""
    least = max(_MAIN_AUTHOR_SHARE * sum(commits.values()), _MAIN_AUTHOR_COMMITS)
    return {person for person, count in commits.items() if count >= least}


def _leading_domain(users: Mapping[str, Collection[int]], commits: Mapping[int, int]) -> str:
    """Returns the domain that several people share and that has the most commits, or nothing if it has few."""
    shared = {domain: people for domain, people in users.items() if len(people) > 1}
    sizes = {domain: sum(commits.get(person, 0) for person in people) for domain, people in shared.items()}
    leading = max(sorted(sizes), key=sizes.__getitem__, default="")
    if not leading or sizes[leading] < _LEAST_SHARE_OF_COMMITS * sum(commits.values()):
        return ""
    return leading


def _names_of(domain: str) -> set[str]:
    """Returns what a domain may be called, so that acme.tools and acmetools.com have a name in common."""
    return {_letters_and_digits(domain.partition(".")[0]), _letters_and_digits(domain)} - {""}


def _letters_and_digits(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
