"""The tracked repositories, and whether they are up to date."""

from bot.answers.common.controls import page_of
from bot.answers.common.wording import moment
from bot.answers.request import Report, Request, Response
from bot.render.reply import Bullets, Controls, Note, Reply
from jobs.forge.problems import forge_problems
from profiles.history.failures import failure_for_members
from profiles.prose import Prose, Span, code, counted, prose
from storage.history.repos import list_repos
from storage.history.tables import Repo
from storage.reports.totals import commits_by_repo

_PER_PAGE = 15


def answer_status(request: Request) -> Response:
    """Those with trouble come first. Unlike other answers, this one also covers repositories not yet synced."""
    asked = request.question.repos
    repos = [r for r in list_repos(request.view.session) if request.viewer.may_see(r) and (not asked or r.id in asked)]
    repos.sort(key=lambda repo: (not repo.error, bool(repo.synced_at)))
    commits = commits_by_repo(request.view.session)
    failing = sum(1 for repo in repos if repo.error)
    tracked = counted(len(repos), "repository", "repositories") if repos else "no repositories yet"
    lead = prose(f"I track {tracked}.", f" The last sync of {failing:,} failed." if failing else "")
    if held := held_words(request):
        lead = prose(lead, " ", held) if repos else held
    shown, paging = page_of(request.frame, repos, _PER_PAGE)
    lines = tuple(_line(request, repo, commits.get(repo.id, 0)) for repo in shown)

    def report() -> Report:
        return {"repos": [{"name": r.name, "commits": commits.get(r.id, 0), "failing": bool(r.error)} for r in repos]}

    is_operator = request.viewer.is_operator
    stale = forge_problems(request.view.session, repos, is_operator) if request.settings.github_token else []
    advice = prose("Whoever runs me can see the details with ", code("bylines doctor"), ".")
    note = Note(advice if failing and not is_operator else ())
    parts = (Bullets(lines), Bullets(tuple(map(prose, stale)), "GitHub"), note, Controls(tuple(paging)))
    return Response(Reply(lead, parts), report, shareable=False)


def _line(request: Request, repo: Repo, commits: int) -> Prose:
    state = "not synced yet"
    if repo.synced_at:
        state = f"{counted(commits, 'commit')}, last synced {moment(request.frame, repo.synced_at)}"
    failure = ""
    if repo.error:
        is_operator = request.viewer.is_operator
        failure = f". The last sync failed: {repo.error if is_operator else failure_for_members(repo.error)}"
    access = " (held)" if repo.held else " (restricted)" if repo.channel else ""
    return prose(Span(repo.name, repo.url, bold=True), access, f": {state}{failure}")


def held_words(request: Request) -> Prose:
    """Tells an admin, in private, how many repositories wait to be opened."""
    if not (request.viewer.admin and request.viewer.private) or request.viewer.is_operator:
        return ()
    held = sum(repo.held for repo in list_repos(request.view.session))
    if not held:
        return ()
    return prose(f"{counted(held, 'repository is', 'repositories are')} held until an admin opens them on my Home tab.")
