"""Every kind of forge that Bylines knows."""

from jobs.forge.bitbucket.kind import BITBUCKET
from jobs.forge.gitea.kind import GITEA
from jobs.forge.github.kind import GITHUB
from jobs.forge.gitlab.kind import GITLAB

KINDS = {
    kind.name: kind
    for kind in (
        GITHUB,
        GITLAB,
        GITEA,
        BITBUCKET,
    )
}
SHORTHAND_KIND = GITHUB
"""The kind that `owner/repo` and `ORG/*` mean when they come with no address."""
