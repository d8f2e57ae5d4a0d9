"""Who made the commits to some code, for where its lines are not known."""

from collections.abc import Sequence

from bot.tools.code.author import Author, folders_of
from bot.tools.code.contributors import contact_fields
from bot.tools.reading import Reading
from profiles.periods import day_of
from storage.db.expressions import Condition
from storage.people.people import Person
from storage.reports.involvement import count_commits, count_help
from storage.reports.presence import read_presence


def read_committers(
    reading: Reading, commits: Condition, most: int, paths: Sequence[str] = ()
) -> tuple[list[Author], list[Person]]:
    """Returns those who made most of the commits, and the rest of their authors."""
    view = reading.view
    made = count_commits(view, commits)
    named = [each for each in read_presence(reading.visible, made).values() if each.may_be_named]
    named.sort(key=lambda each: (-made[each.person.id].commits, each.person.name))
    helped = count_help(view, commits, [each.person.id for each in named[:most]])
    authors = []
    for presence in named[:most]:
        person = presence.person.id
        author = Author(
            **contact_fields(view, presence),
            lines=None,
            of_lines=None,
            commits=made[person].commits,
            coauthored_commits=helped.coauthored[person],
            reviews=helped.reviews[person],
            areas=folders_of(view, paths),
            last_touched=day_of(made[person].last_at, view.zone),
            main_change=None,
        )
        authors.append(author)
    return authors, [each.person for each in named[most:]]
