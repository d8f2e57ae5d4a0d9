"""A person's role in words."""

from collections.abc import Sequence
from typing import NamedTuple

from profiles.people.roles import RepoRole, RoleFacts
from profiles.periods import month_name
from profiles.prose import Phrase, Prose, Span, bold, counted, listed, prose

_LEADING = (RepoRole.STARTED, RepoRole.MAINTAINER, RepoRole.MAIN_AUTHOR)
_MOST_REPOS_NAMED = 3
_FEWEST_FOR_A_SHARE = 20


class Standing(NamedTuple):
    """A person's roles in one repository, with the facts behind them."""

    repo: str
    roles: Sequence[RepoRole]
    facts: RoleFacts
    first_sha: str
    first_url: str | None
    """These two are of the commit that began the repository."""

    @property
    def leads(self) -> bool:
        """Says whether they started the repository, maintain it or are one of its main authors."""
        return self.roles[0] in _LEADING


def role_sentence(name: str, standings: Sequence[Standing], repos: Sequence[str]) -> Prose:
    """Tells of the role in one repository, and names the others among `repos`. Both come busiest first."""
    leading = [standing for standing in standings if standing.leads]
    main = leading[0] if leading else standings[0]
    sentence = prose(bold(name), " ", role_words(main))
    others = [repo for repo in repos if repo != main.repo]
    if len(leading) > 1:
        also_leads = leading[1]
        also = "" if also_leads.roles[0] is RepoRole.MAIN_AUTHOR else "also "
        sentence = prose(sentence, f", and {also}", _phrase(also_leads.roles[0], also_leads, also_leads.repo))
    elif len(others) > _MOST_REPOS_NAMED:
        sentence = prose(sentence, f", and has also worked in {len(others):,} other repositories")
    elif others:
        sentence = prose(sentence, ", and has also worked in ", listed(others))
    return prose(sentence, ".")


def role_words(standing: Standing) -> Prose:
    """Returns what follows the name, as in "started acme/app and maintains it, with 80 commits since May 2024"."""
    return prose(roles_in(standing, standing.repo), _extent(standing))


def roles_in(standing: Standing, repo: str) -> Prose:
    """Returns the roles alone, with that name for the repository."""
    roles = [role for role in standing.roles if role is not RepoRole.INACTIVE]
    if RepoRole.MAINTAINER in roles and RepoRole.STARTED in roles:
        roles = [RepoRole.STARTED, RepoRole.MAINTAINER]
    phrases = [_phrase(roles[0], standing, repo), *(_phrase(role, standing, "it") for role in roles[1:])]
    return listed(phrases)


def _phrase(role: RepoRole, standing: Standing, repo: str) -> Phrase:
    verb = "was" if RepoRole.INACTIVE in standing.roles else "is"
    match role:
        case RepoRole.STARTED:
            return prose(Span("started", standing.first_url), f" {repo}")
        case RepoRole.MAINTAINER:
            return f"maintains {repo}"
        case RepoRole.MAIN_AUTHOR if repo == "it":
            return f"{verb} one of its main authors"
        case RepoRole.MAIN_AUTHOR:
            return f"{verb} one of the main authors of {repo}"
        case RepoRole.NEW:
            return f"is new to {repo}"
        case RepoRole.REGULAR:
            return f"{verb} a regular contributor to {repo}"
        case RepoRole.REVIEWER:
            return f"{verb} a reviewer in {repo}"
        case _:
            return f"{verb} an occasional contributor to {repo}"


def _extent(standing: Standing) -> str:
    """Returns words such as ", with 80 commits since May 2024"."""
    facts = standing.facts
    if not facts.authored_in:
        return ""
    made_most_but_not_all = facts.commits < facts.of_commits <= 2 * facts.commits
    if facts.commits >= _FEWEST_FOR_A_SHARE and made_most_but_not_all:
        return f", with {100 * facts.commits // facts.of_commits}% of its commits"
    amount = counted(facts.commits, "commit")
    first, last = map(month_name, facts.authored_in)
    if first == last:
        return f", with {amount} in {first}"
    if RepoRole.INACTIVE in standing.roles:
        return f", with {amount} from {first} to {last}"
    return f", with {amount} since {first}"
