"""Work items for tests of prose."""

from hashlib import sha1

from profiles.work.units import Kind, WorkItem


def item(title, kind=Kind.FEATURE, weight=5.0, *, area="", repo="lumen/api"):
    sha = sha1(f"{repo} {title}".encode()).hexdigest()
    return WorkItem(title, kind, repo, "2025-04", sha, f"https://forge.example/{sha}", 1, 40, weight, area)
