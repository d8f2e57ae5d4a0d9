"""Bitbucket's entry in the registry."""

from jobs.forge.kind import ForgeKind
from profiles.sources import Routes

BITBUCKET = ForgeKind(
    name="bitbucket",
    title="Bitbucket",
    host_words=("bitbucket.org",),
    routes=Routes(commit="commits", pull="pull-requests", file="src", line="lines-"),
    codeowners="bitbucket",
)
