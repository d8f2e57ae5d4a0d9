"""How many people are around somebody."""

from bot.tools.result import Result
from storage.reports.network import circle
from storage.reports.profile import Profile
from storage.reports.view import View


class CircleCounts(Result):
    people: int
    """The other people who are in their organisation or their repositories."""
    organisation: str | None
    """The domain of their latest work address."""
    same_organisation: int
    """The other people with an address there."""
    shared_repositories: int
    """The other people who have ever taken part in one of their repositories."""
    imported: bool
    """Whether these counts come from a saved page."""


def count_circle(view: View, profile: Profile, visible: View) -> CircleCounts:
    """Counts the people whom git shows in the person's organisation and repositories."""
    counts = circle(view, profile, visible)
    return CircleCounts(
        people=counts.people,
        organisation=counts.organisation,
        same_organisation=counts.same_organisation,
        shared_repositories=counts.shared_repositories,
        imported=False,
    )
