"""The releases in a view, and who prepared each."""

from sqlalchemy import select

from profiles.history.releases import Released, is_release_commit, releases_of
from profiles.sources import commit_url
from storage.db.expressions import among
from storage.history.repos import stored_tags
from storage.history.tables import CommitRow
from storage.people.tables import IdentityRow
from storage.reports.view import View


def releases_in(view: View) -> list[Released]:
    """Latest first."""
    found = []
    for repo_id, tags in stored_tags(view.session, view.repos).items():
        repo = view.repos[repo_id]
        releases = [r for r in releases_of(repo.name, tags) if any(start <= r.at < end for start, end in view.spans)]
        if not releases:
            continue
        # A tag is stored with its commit's time, and the last commit to land then is the one that it names.
        tagged = (
            select(CommitRow.landed_at, CommitRow.sha, CommitRow.subject, IdentityRow.person_id)
            .join(IdentityRow, IdentityRow.id == CommitRow.identity_id)
            .where(CommitRow.repo_id == repo_id, among(CommitRow.landed_at, {each.at for each in releases}))
        )
        versions = {each.at: each.version for each in releases}
        commits = {
            at: (sha, person if is_release_commit(subject, versions[at]) else None)
            for at, sha, subject, person in view.session.rows(tagged.order_by(CommitRow.id))
        }
        people = view.read_people({person for _, person in commits.values() if person})
        for release in releases:
            sha, key = commits.get(release.at, ("", None))
            person = people.get(key or 0)
            shown = person if person and person.listed else None
            if view.has_person(shown.id) if shown else view.people is None:
                url = commit_url(repo.url, sha) if sha else None
                tag = view.redact(release.tag)
                found.append(Released(tag, release.version, repo.name, release.at, shown and shown.name, url))
    return sorted(found, key=lambda each: (each.at, each.tag), reverse=True)
