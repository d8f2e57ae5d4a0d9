"""Who somebody works with, or whether two people have worked together."""

from collections import Counter
from collections.abc import Sequence

from bot.answers.common.controls import page_of, period_menu, person_controls
from bot.answers.common.wording import cited, day, facts, first_of, footer, hash_link, people_count, when, where
from bot.answers.people.person import Subject, nothing_found, read_subject
from bot.answers.request import Report, Request, Response
from bot.render.reply import Bullets, Button, Controls, Note, Part, Reply
from profiles.history.lineage import NEIGHBOUR_DAYS
from profiles.prose import Phrase, Prose, bold, code, counted, joined, listed, prose
from profiles.work.tally import Bond, Facet
from storage.people.people import Person
from storage.reports.network import Circle, Collaborator, circle, collaborators, shared_work
from storage.reports.profile import read_profile

_PER_PAGE = 6
_IN_REPORT = 10


def answer_network(request: Request) -> Response:
    subject = read_subject(request)
    if len(request.question.people) > 1:
        return Response(_pair(request, subject, request.people[1]))
    if not subject.profile.total.active:
        return Response(nothing_found(request, subject.person))
    closest = subject.collaborators
    name, scope = bold(subject.person.name), f"{where(request.frame)}{when(request.frame)}"
    if closest:
        lead = prose(name, " worked most closely with ", listed([c.person.name for c in closest[:3]]), f"{scope}.")
    else:
        lead = prose(name, f" shared no commits or recently changed files with anyone{scope}.")
    _, paging = _page(request, subject)
    return Response(
        Reply(lead, (*network_parts(request, subject), person_controls(request.frame, *paging)), footer(request.frame))
    )


def network_parts(request: Request, subject: Subject) -> list[Part]:
    shown, _ = _page(request, subject)
    counts, imported = _circle(request, subject)
    mark = " (imported)" if imported else ""
    colleagues = f"{people_count(counts.same_organisation)} at {counts.organisation}{mark}"
    sharers = f"{people_count(counts.shared_repositories)}{mark}"
    return [
        Bullets(tuple(_reason(request, subject.person, each) for each in shown)),
        Note(prose(f"Same files: one changed a file within {NEIGHBOUR_DAYS} days of the other." if shown else "")),
        facts(
            ("Same organisation", colleagues if counts.organisation else ""),
            ("Shared repositories", sharers if counts.shared_repositories else ""),
            ("In all", f"{people_count(counts.people)}{mark}" if counts.people > counts.shared_repositories else ""),
        ),
    ]


def network_report(request: Request, subject: Subject) -> Report:
    counts, imported = _circle(request, subject)
    closest = collaborators(request.view, subject.in_git, _IN_REPORT)
    return {
        "people": counts.people,
        "organisation": counts.organisation,
        "same_organisation": counts.same_organisation,
        "shared_repositories": counts.shared_repositories,
        "collaborators": [{"name": each.person.name, "reason": _bonds(each.bonds)} for each in closest],
        "imported": imported,
    }


def _page(request: Request, subject: Subject) -> tuple[Sequence[Collaborator], list[Button]]:
    return page_of(request.frame, subject.collaborators[: _IN_REPORT if request.whole else None], _PER_PAGE)


def _circle(request: Request, subject: Subject) -> tuple[Circle, bool]:
    if subject.in_git.total.active or not subject.pages:
        return circle(request.view, subject.in_git, request.visible), False
    saved = subject.pages[0].page.network
    return Circle(saved.domain, saved.same_organisation or 0, saved.shared_repositories or 0, saved.people or 0), True


def _bonds(bonds: Counter[Bond]) -> str:
    times = {1: "once", 2: "twice"}.get(bonds[Bond.NEIGHBOUR], f"{bonds[Bond.NEIGHBOUR]:,} times")
    phrases = {
        Bond.COAUTHOR: f"co-authored {counted(bonds[Bond.COAUTHOR], 'commit')}",
        Bond.REVIEWER: f"{counted(bonds[Bond.REVIEWER], 'review')} between them",
        Bond.NEIGHBOUR: f"worked on the same files {times}",
    }
    return "; ".join(phrase for bond, phrase in phrases.items() if bonds[bond])


def _reason(request: Request, person: Person, other: Collaborator) -> Prose:
    line: list[Phrase] = [bold(other.person.name), f": {_bonds(other.bonds)}"]
    if work := shared_work(request.view, person.id, other.person.id):
        if paths := Counter(path for _, path, _ in work if path):
            line += [", such as " if other.bonds[Bond.NEIGHBOUR] > 1 else ", ", code(paths.most_common(1)[0][0])]
        line += [" (", hash_link(work[0][2].item), ")"]
    return prose(*line)


def _pair(request: Request, subject: Subject, other: Person) -> Reply:
    both, scope = listed([bold(subject.person.name), bold(other.name)]), f"{where(request.frame)}{when(request.frame)}"
    tie = next((c for c in subject.collaborators if c.person.id == other.id), None)
    theirs = read_profile(request.view, other)
    repos = [request.view.repos[repo].name for repo in subject.in_git.repos if repo in theirs.repos]
    their_areas = theirs.total.facets.get(Facet.AREA, {}) if repos else {}
    areas = [code(area) for area, _ in subject.in_git.total.ranked(Facet.AREA) if area and area in their_areas]
    if tie:
        lead = prose("Yes. ", both, f" have worked together{scope}: {_bonds(tie.bonds)}.")
    elif repos:
        lead = prose(
            both, f" have worked in the same repository{when(request.frame)}, but not on one file at one time."
        )
    else:
        lead = prose("No. ", both, f" have no repository in common{scope}.")
    work = {evidence.item.sha: evidence for _, _, evidence in shared_work(request.view, subject.person.id, other.id)}
    latest = tuple(prose(cited(each.item), f" ({day(request.frame, each.at)})") for each in list(work.values())[:5])
    common = facts(("Repositories in common", first_of(repos, 5)), ("Areas in common", joined(areas[:5], ", ")))
    return Reply(
        lead, (common, Bullets(latest, "Latest"), Controls((period_menu(request.frame),))), footer(request.frame)
    )
