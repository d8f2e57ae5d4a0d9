"""What somebody did in each repository."""

from bot.answers.common.wording import shares
from bot.render.reply import Fact
from bot.tools.people.repositories import WorkInRepo
from profiles.periods import month_name
from profiles.prose import counted, joined
from profiles.work.tally import Facet

_LANGUAGES = 3
_SKILLS = 5


def repository_fact(repo: WorkInRepo) -> Fact:
    """Returns what they did in the repository, and under that the languages and skills that they used there."""
    figures = repo.figures
    amounts = ((figures.commits, "commit"), (figures.coauthored, "co-authored commit"), (figures.reviews, "review"))
    work = [counted(count, noun) for count, noun in amounts if count]
    if len(repo.months) == 1:
        work[0] += f" in {month_name(repo.months[0])}"
    elif repo.months:
        work[0] += f" in {len(repo.months):,} months, {month_name(repo.months[0])} to {month_name(repo.months[-1])}"
    languages = shares(figures.ranked(Facet.LANGUAGE), _LANGUAGES)
    skills = joined(repo.skills[:_SKILLS], ", ")
    used = joined(filter(None, (languages, skills)), " · ")
    lines = [joined(work, "; "), used]
    return Fact(repo.name, joined(filter(None, lines), "\n"))
