"""What somebody did in each repository."""

from collections.abc import Sequence

from bot.answers.common.wording import shares
from bot.render.reply import Fact, Facts
from bot.tools.people.repositories import WorkInRepo
from profiles.periods import month_name
from profiles.prose import counted, joined, prose
from profiles.work.tally import Facet

_LANGUAGES, _SKILLS = 3, 5


def repository_facts(names: Sequence[str], tracked: Sequence[WorkInRepo]) -> Facts:
    """Returns a line for each tracked repository, and then for each name that only a saved page gives."""
    tracked_names = {repo.name for repo in tracked}
    imported = [Fact(name, prose("imported")) for name in names if name not in tracked_names]
    return Facts((*map(_repository, tracked), *imported), bulleted=True)


def _repository(repo: WorkInRepo) -> Fact:
    figures = repo.figures
    amounts = ((figures.commits, "commit"), (figures.coauthored, "co-authored commit"), (figures.reviews, "review"))
    did = [counted(count, noun) for count, noun in amounts if count]
    if len(repo.months) == 1:
        did[0] += f" in {month_name(repo.months[0])}"
    elif repo.months:
        did[0] += f" in {len(repo.months):,} months, {month_name(repo.months[0])} to {month_name(repo.months[-1])}"
    languages = shares(figures.ranked(Facet.LANGUAGE), _LANGUAGES)
    used = joined(filter(None, (languages, joined(repo.skills[:_SKILLS], ", "))), " · ")
    return Fact(repo.name, joined(filter(None, (joined(did, "; "), used)), "\n"))
