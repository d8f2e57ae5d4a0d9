"""Who somebody is: one screen, or with `whole` every section."""

from bot.answers.common.charts import work_chart
from bot.answers.common.controls import person_controls
from bot.answers.common.wording import facts, first_of, footer, shares
from bot.answers.people.activity import activity_parts
from bot.answers.people.history import history_parts
from bot.answers.people.network import network_parts, network_report
from bot.answers.people.person import (
    Subject,
    activity_line,
    after_name,
    month_stories,
    nothing_found,
    read_subject,
    subject_repos,
)
from bot.answers.people.quality import ai_report, quality_parts, quality_report
from bot.answers.people.repositories import repository_parts
from bot.answers.people.skills import skill_parts
from bot.answers.people.summary import summary_of
from bot.answers.request import Report, Request, Response
from bot.answers.work.work import project_report
from bot.render.blocks import fits
from bot.render.reply import Bullets, Chart, Facts, Figure, Figures, Note, Paragraph, Part, Reply, Section
from profiles.periods import month_name
from profiles.prose import Prose, bold, joined, plain, prose
from profiles.work.tally import Facet
from storage.reports.network import collaborators

_RECENT_MONTHS = 2
_ENOUGH_COMMITS = 100
"""With more in those months, the latest alone says as much as a screen has room for."""


def answer_profile(request: Request) -> Response:
    subject = read_subject(request)
    if not subject.profile.total.active:
        return Response(nothing_found(request, subject.person))
    # Of somebody who only reviewed, the first line has said all that a summary would.
    wrote = subject.profile.total.commits or subject.profile.total.coauthored
    told = after_name(summary_of(request, subject), subject) if wrote else ()
    parts: list[Part] = [Paragraph(told), _figures(subject), *work_chart(subject.profile.months)]
    parts.append(_facts(request, subject))
    imported = Note(prose("Includes text and figures imported from a saved page, not checked against git."))
    ending: list[Part] = (
        [imported, person_controls(request.frame)] if subject.pages else [person_controls(request.frame)]
    )
    bodies = [[*parts, *_sections(request, subject)]] if request.whole else _shrinking(request, subject, parts)
    for body in bodies:
        reply = Reply(activity_line(request, subject), (*body, *ending), footer(request.frame), subject.person.name)
        if request.whole or fits(reply):
            break
    return Response(reply)


def _shrinking(request: Request, subject: Subject, parts: list[Part]) -> list[list[Part]]:
    """Links take up much of a message. The latest months give way to the summary, and then the chart."""
    months = _recent_months(request, subject)
    with_months = [[*parts, Bullets(months[:count], "Latest work")] for count in range(len(months), 0, -1)]
    return [*with_months, parts, [part for part in parts if not isinstance(part, Chart)]]


def profile_report(request: Request) -> Report:
    """The figures behind every answer about a person."""
    subject = read_subject(request)
    profile, figures = subject.profile, subject.profile.total
    worked = {month: tally for month, tally in profile.months.items() if tally.commits or tally.reviews}
    stories = month_stories(request, subject, worked.keys())
    return {
        "name": subject.person.name,
        "summary": plain(summary_of(request, subject)),
        "commits": figures.commits,
        "coauthored_commits": figures.coauthored,
        "reviews": figures.reviews,
        "lines_added": figures.added,
        "lines_deleted": figures.deleted,
        "features": figures.features,
        "fixes": figures.fixes,
        "upkeep": figures.upkeep,
        "active_months": profile.active_months,
        "languages": subject.languages,
        "skills": subject.skills,
        "repos": subject_repos(request, subject),
        "months": [
            {
                "month": month,
                "commits": tally.commits,
                "features": tally.features,
                "fixes": tally.fixes,
                "reviews": tally.reviews,
                "summary": plain(stories[month]),
            }
            for month, tally in worked.items()
        ],
        "projects": [project_report(project) for project in subject.story.projects],
        "network": network_report(request, subject),
        "quality": quality_report(request, subject),
        "ai_usage": ai_report(request, subject),
        "imported": bool(subject.pages),
    }


def _figures(subject: Subject) -> Figures:
    figures = subject.profile.total
    pairs: list[Figure | tuple[str, str]] = []
    if figures.commits:
        split = "" if subject.pages else f"+{figures.added:,} −{figures.deleted:,}"
        pairs += [("Commits", f"{figures.commits:,}"), Figure("Lines", f"{figures.added + figures.deleted:,}", split)]
        pairs += [("Features", f"{figures.features:,}"), ("Fixes", f"{figures.fixes:,}")]
        if shipped := figures.features + figures.fixes:
            pairs.append(("Feature share", f"{figures.features / shipped:.0%}"))
        pairs += [] if subject.pages else [("Upkeep", f"{figures.upkeep:,}")]
        pairs.append(("Active months", f"{subject.profile.active_months:,}"))
    pairs += [
        (label, f"{n:,}") for label, n in (("Co-authored", figures.coauthored), ("Reviews", figures.reviews)) if n
    ]
    return Figures(tuple(pairs))


def _facts(request: Request, subject: Subject) -> Facts:
    figures, repos = subject.profile.total, subject_repos(request, subject)
    languages = joined(subject.languages, ", ") if subject.pages else shares(figures.ranked(Facet.LANGUAGE), 5)
    if request.whole:
        return facts(("Languages", languages))
    # Having once touched the same file is too little to call it working together.
    closest = [each.person.name for each in collaborators(request.view, subject.in_git, 3) if each.closeness > 1]
    return facts(
        ("Languages", languages),
        ("Skills", joined(subject.skills[:6], ", ")),
        ("Repositories", first_of(repos, 4) if len(repos) > 2 else ""),
        ("Works with", joined(closest, ", ")),
    )


def _recent_months(request: Request, subject: Subject) -> tuple[Prose, ...]:
    """Nothing where the summary has said it all."""
    months, figures = subject.profile.months, subject.profile.total
    if figures.features + figures.fixes + figures.upkeep < 5 or not subject.in_git.total.commits:
        return ()
    latest = [month for month in reversed(months) if months[month].commits][:_RECENT_MONTHS]
    if months[latest[0]].commits + months[latest[-1]].commits > _ENOUGH_COMMITS:
        del latest[1:]
    stories = month_stories(request, subject, latest)
    return tuple(prose(bold(f"{month_name(m)}: "), stories[m]) for m in latest)


def _sections(request: Request, subject: Subject) -> list[Part]:
    sections = {
        "Activity": activity_parts(request, subject),
        "Work history": history_parts(request, subject, list(reversed(subject.profile.months))),
        "Skills": skill_parts(request, subject, subject.skills[:15]),
        "Repositories": repository_parts(request, subject),
        "Network": network_parts(request, subject),
        "Quality signals": quality_parts(request, subject) if request.may_see_quality(subject.person) else [],
    }
    return [Section(title, tuple(parts)) for title, parts in sections.items()]
