"""What somebody did in each repository."""

from bot.answers.common.wording import shares
from bot.answers.people.person import Subject, subject_repos
from bot.answers.request import Request
from bot.render.reply import Bullets, Part
from profiles.periods import month_name
from profiles.prose import Prose, bold, counted, joined, prose
from profiles.skills.ranking import distinctive_skills
from profiles.work.tally import Facet
from storage.reports.totals import by_month

_LANGUAGES, _SKILLS = 3, 5


def repository_parts(request: Request, subject: Subject) -> list[Part]:
    """Busiest first, and then those that only a saved page names."""
    lines = [_line(request, subject, repo) for repo in subject.in_git.repos]
    tracked = {request.view.repos[repo].name for repo in subject.in_git.repos}
    lines += [prose(bold(name), ": imported") for name in subject_repos(request, subject) if name not in tracked]
    return [Bullets(tuple(lines))] if lines else []


def _line(request: Request, subject: Subject, repo: int) -> Prose:
    view, tally = request.view, subject.in_git.repos[repo]
    amounts = ((tally.commits, "commit"), (tally.coauthored, "co-authored commit"), (tally.reviews, "review"))
    did = [counted(count, noun) for count, noun in amounts if count]
    alone = len(subject.in_git.repos) == 1
    by_time = subject.in_git.months if alone else by_month(view.within([repo]), subject.person.id)
    if months := [month_name(month) for month, own in by_time.items() if own.commits]:
        did[0] += f" in {months[0]}" if len(months) == 1 else f" in {len(months):,} months, {months[0]} to {months[-1]}"
    languages = shares(tally.ranked(Facet.LANGUAGE), _LANGUAGES)
    skills = joined(distinctive_skills(tally, subject.in_git.backdrop[repo], [view.repos[repo].name])[:_SKILLS], ", ")
    used = joined(filter(None, (languages, skills)), " · ")
    return prose(bold(view.repos[repo].name), ": ", joined(did, "; "), "\n" if used else "", used)
