"""What was counted for somebody, what was left out, and by which rule."""

from bot.answers.common.controls import person_controls
from bot.answers.common.wording import first_of, footer, when, where
from bot.answers.request import Request, Response
from bot.render.reply import Bullets, Reply
from profiles.history.commits import Flag
from profiles.prose import Prose, bold, code, counted, listed, prose
from profiles.work.tally import Facet, Tally
from storage.history.tables import Repo
from storage.people.identities import read_signatures
from storage.reports.profile import Profile, read_profile

_FLAGS = {
    Flag.MISSING_OBJECTS: "no lines, because the clone lacks their files; they are read again when it has them",
    Flag.SHALLOW_BOUNDARY: "no lines, because a shallow clone ends there",
    Flag.TOO_MANY_FILES: "no lines, because of their number of files",
    Flag.LARGE_PATCH: "lines counted but imports not read, because of their size",
    Flag.LONG_MESSAGE: "a message too long to read in full",
}
_REPOS_SHOWN = 8


def answer_counted(request: Request) -> Response:
    profile = read_profile(request.view, request.people[0])
    figures = profile.total
    amount = f"{counted(figures.commits, 'commit')} and {counted(figures.added + figures.deleted, 'line')}"
    lead = prose(f"I counted {amount} for ", bold(profile.person.name), f"{where(request.frame)}{when(request.frame)}.")
    repos = [_repo_line(request.view.repos[repo], tally) for repo, tally in profile.repos.items()]
    if len(repos) > _REPOS_SHOWN and not request.whole:
        repos[_REPOS_SHOWN:] = [prose(counted(len(repos) - _REPOS_SHOWN, "more repository", "more repositories"))]
    parts = (
        Bullets((*repos, *_addresses(request, profile)), "Counted"),
        Bullets(tuple(_left_out(figures)), "Left out"),
        Bullets(tuple(_causes(request, profile)), "If commits are missing"),
        person_controls(request.frame),
    )
    return Response(Reply(lead, parts, footer(request.frame)), shareable=False)


def _repo_line(repo: Repo, tally: Tally) -> Prose:
    folders = prose(", only in ", listed([code(folder) for folder in repo.folders])) if repo.folders else ()
    coauthored = f", and {tally.coauthored:,} co-authored" if tally.coauthored else ""
    return prose(
        f"{repo.name}: {counted(tally.commits, 'commit')} on ", code(repo.read_branch or ""), folders, coauthored
    )


def _addresses(request: Request, profile: Profile) -> list[Prose]:
    """Only the person themselves, in private, sees which they are."""
    used = profile.total.facets.get(Facet.IDENTITY, {})
    commits: dict[str, int] = {}
    for signature in read_signatures(request.view.session, [profile.person.id])[profile.person.id]:
        if count := used.get(str(signature.id)):
            address = signature.email.lower() or "no address"
            commits[address] = commits.get(address, 0) + count
    if not commits:
        return []
    if profile.person.id != request.viewer.person or not request.viewer.private:
        return [prose(f"Under {counted(len(commits), 'address', 'addresses')}")]
    return [prose("Under ", first_of([prose(code(address), f" ({n:,})") for address, n in sorted(commits.items())], 8))]


def _left_out(figures: Tally) -> list[Prose]:
    lines = [prose(f"{counted(count, 'line')} in {rule}") for rule, count in figures.ranked(Facet.LEFT_OUT)]
    lines += [prose(f"{counted(n, 'commit')} with {_FLAGS[Flag(flag)]}") for flag, n in figures.ranked(Facet.FLAG)]
    return [*lines, prose("Merge commits, lines that were only moved with their file, and second copies of a commit")]


def _causes(request: Request, profile: Profile) -> list[Prose]:
    command = request.settings.command
    own = profile.person.id == request.viewer.person
    cure = prose("Say ", code(f"{command} claim ADDRESS"), ".") if own else prose("Their author can claim it.")
    return [
        prose("They may be under another address. ", cure),
        prose("They may be on a branch that is not merged yet. A squashed pull request is one commit."),
        prose("The repository may not be tracked, or not synced since. See ", code(f"{command} repos"), "."),
    ]
