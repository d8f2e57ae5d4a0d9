"""Work items for tests of prose."""

from hashlib import sha1

from profiles.work.units import Kind, WorkItem


def item(title, kind=Kind.FEATURE, weight=5.0, *, area=""):
    sha = sha1(f"lumen/api {title}".encode()).hexdigest()
    return WorkItem(title, kind, "lumen/api", "2025-04", sha, f"https://forge.example/{sha}", 1, weight, area)
