"""The tracked repositories, and whether they are up to date."""

from bot.answers.controls import page_of
from bot.answers.request import Report, Request, Response
from bot.answers.wording import moment
from bot.render.reply import Bullets, Controls, Reply
from jobs.forge.problems import forge_problems
from profiles.prose import Prose, Span, counted, prose
from storage.history.repos import list_repos
from storage.history.tables import Repo
from storage.reports.totals import commits_by_repo

_PER_PAGE = 15


def answer_status(request: Request) -> Response:
    """Those with trouble come first. Unlike other answers, this one also covers repositories not yet synced."""
    asked = request.question.repos
    repos = [r for r in list_repos(request.view.session) if request.asker.may_see(r) and (not asked or r.id in asked)]
    repos.sort(key=lambda repo: (not repo.error, bool(repo.synced_at)))
    commits = commits_by_repo(request.view.session)
    failing = sum(1 for repo in repos if repo.error)
    tracked = counted(len(repos), "repository", "repositories") if repos else "no repositories yet"
    lead = prose(f"I track {tracked}.", f" The last sync of {failing:,} failed." if failing else "")
    shown, paging = page_of(request, repos, _PER_PAGE)
    lines = tuple(_line(request, repo, commits.get(repo.id, 0)) for repo in shown)

    def report() -> Report:
        return {"repos": [{"name": r.name, "commits": commits.get(r.id, 0), "failing": bool(r.error)} for r in repos]}

    stale = forge_problems(request.view.session, repos) if request.settings.github_token else []
    parts = (Bullets(lines), Bullets(tuple(map(prose, stale)), "GitHub"), Controls(tuple(paging)))
    return Response(Reply(lead, parts), report, shareable=False)


def _line(request: Request, repo: Repo, commits: int) -> Prose:
    state = "not synced yet"
    if repo.synced_at:
        state = f"{counted(commits, 'commit')}, last synced {moment(request, repo.synced_at)}"
    failure = f". The last sync failed: {repo.error}" if repo.error else ""
    access = " (held)" if repo.held else " (restricted)" if repo.channel else ""
    return prose(Span(repo.name, repo.url, bold=True), access, f": {state}{failure}")
