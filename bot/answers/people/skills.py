"""Somebody's languages and skills, with the commits that show them."""

from collections.abc import Sequence

from bot.answers.common.controls import page_of, person_controls
from bot.answers.common.scope_words import place_words
from bot.answers.common.wording import cited, day, footer, hash_link, when, where
from bot.answers.people.person import Subject, nothing_found, read_subject
from bot.answers.request import Request, Response
from bot.render.reply import Bullets, Chart, Note, Part, Reply, Series
from profiles.periods import month_name
from profiles.prose import Prose, bold, counted, joined, prose
from profiles.scope import around_sought, sought
from profiles.skills.vocabulary import load_vocabulary
from profiles.work.tally import Facet
from storage.reports.profile import commits_about, skill_evidence

_PER_PAGE = 8
_EXAMPLES = 5
_CAVEAT = Note(prose("Found in imports, dependency files, paths and commit messages. Git shows only part of a skill."))


def answer_skills(request: Request) -> Response:
    subject = read_subject(request)
    if not subject.profile.total.active:
        return Response(nothing_found(request, subject.person))
    if topic := sought(request.scope):
        return Response(_one_topic(request, subject, topic))
    name, scope = bold(subject.person.name), f"{where(request.frame)}{when(request.frame)}"
    shown, paging = page_of(request.frame, subject.skills, _PER_PAGE)
    if named := [*subject.languages[:1], *subject.skills[:3]]:
        lead = prose(name, f"’s commits{scope} mainly show: ", joined(named, ", "), ".")
    else:
        lead = prose(name, f" has no commits{scope} that show a language or a skill.")
    parts = [*skill_parts(request, subject, shown), *_language_chart(subject), _CAVEAT]
    return Response(Reply(lead, (*parts, person_controls(request.frame, *paging)), footer(request.frame)))


def skill_parts(request: Request, subject: Subject, skills: Sequence[str]) -> list[Part]:
    return [Bullets(tuple(_skill_line(request, subject, skill) for skill in skills))] if skills else []


def _skill_line(request: Request, subject: Subject, skill: str) -> Prose:
    count = subject.in_git.total.facets.get(Facet.SKILL, {}).get(skill, 0)
    evidence = [each.item for each in skill_evidence(request.view, subject.person.id, skill, min(count, 2))]
    if not evidence:
        return prose(bold(skill), ": imported")
    latest = f"{counted(count, 'commit')}{', latest' if count > 1 else ''} in {month_name(evidence[0].month)}"
    return prose(bold(skill), f": {latest} (", joined(map(hash_link, evidence), ", "), ")")


def _language_chart(subject: Subject) -> list[Part]:
    ranked = subject.in_git.total.ranked(Facet.LANGUAGE)
    visible = sum(count for _, count in ranked) / 100
    lines = {language: count for language, count in ranked[:8] if count >= visible}
    chart = Chart("Lines by language", tuple(lines), (Series("Lines", tuple(lines.values())),), pie=True)
    return [chart] if len(lines) > 1 else []


def _one_topic(request: Request, subject: Subject, topic: str) -> Reply:
    name, scope = (
        bold(subject.person.name),
        place_words(around_sought(request.scope), request.directory) + when(request.frame),
    )
    skill = load_vocabulary(request.settings.team_skills()).lookup(topic)
    language = next((each for each in subject.languages if each.casefold() == topic.casefold()), None)
    shown = skill if skill in subject.in_git.skills else None
    count, evidence = commits_about(request.view, subject.person.id, topic, shown, language, _EXAMPLES)
    about = language or skill or topic
    if count:
        latest = f"{', the latest' if count > 1 else ','} on {day(request.frame, evidence[0].at)}"
        lead = prose(name, f" has {counted(count, 'commit')} involving {about}{scope}{latest}.")
    elif language or about.casefold() in map(str.casefold, subject.skills):
        lead = prose("An imported page lists ", about, " for ", name, ".")
    else:
        lead = prose(name, f" has no commits involving {about}{scope}, which does not mean that they don’t know it.")
    return Reply(
        lead,
        (Bullets(tuple(cited(each.item) for each in evidence)), person_controls(request.frame)),
        footer(request.frame),
    )
