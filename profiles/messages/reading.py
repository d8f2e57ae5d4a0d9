"""The one place where a commit's message, a merge's message or a pull request's description is read."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from profiles.history.references import MAX_SUBJECT, subject_of
from profiles.messages.alerts import is_breaking, is_security_fix, labelled_breaking, labelled_security
from profiles.messages.cleaning import clean, shortened
from profiles.messages.tickets import tickets_in
from profiles.messages.wrappers import Unwrapped, unwrap, unwrap_merge

_LONG_LIVED = re.compile(r"(?:^|/)(?:(?:main|master|trunk|dev|develop|development|staging|next)$|release)")
# Two copies of one branch, a tag, several branches, or a merge queue's batch.
_NO_ONE_TOPIC = re.compile(
    r"Merge (?:(?:remote-tracking )?branch '[^']+' of |tag |branches |(?:of )?#\d+(?:,| and)? #\d)|merge queue: "
)

# A pull request from a fork's main branch is still one topic. One from `develop` is a release.
_FROM_A_FORK = re.compile(r"(?:Merge pull request [#!]\d+ from|\w+ merge of #\d+ -) [^\s/:]+[/:](?:main|master)(?:,|$)")


class Message(NamedTuple):
    """What a message says, once the forge's and the template's words are gone."""

    title: str
    """The title. It is empty for a merge that nobody gave one."""
    body: str
    """The body, cut to MOST_CHARACTERS, with no e-mail address and no trailer that names a person."""
    cut: bool
    """Whether the body was longer."""
    pull_number: int | None
    branch: str
    """The branch that it says was merged."""
    tickets: tuple[str, ...]
    breaking: bool
    security: bool
    unwrapped: str
    """The title and the body with its trailers, for rules that read those. It is not to be stored or shown."""


NO_MESSAGE = Message("", "", False, None, "", (), False, False, "")


def read_commit_message(message: str) -> Message:
    """Reads the message of a commit that is no merge. It always has a title, unless it is empty."""
    unwrapped = unwrap(message)
    if not unwrapped.has_title:
        unwrapped = unwrapped._replace(text=f"{subject_of(message)}\n\n{unwrapped.text}", has_title=True)
    return _read(unwrapped)


def read_merge(message: str) -> Message | None:
    """Reads a merge's message.

    It returns None if the merge joins long-lived branches or several topics, since its commits then share no topic.
    """
    first_line = message.lstrip().partition("\n")[0]
    if _NO_ONE_TOPIC.match(first_line):
        return None
    unwrapped = unwrap_merge(message)
    if is_long_lived(unwrapped.branch) and not _FROM_A_FORK.match(first_line):
        return None
    return _read(unwrapped)._replace(unwrapped="")


def read_description(title: str, description: str, labels: Sequence[str], branch: str) -> Message:
    """Reads a pull request as its forge gives it."""
    unwrapped = unwrap(title)
    text = unwrapped.text if unwrapped.has_title else title
    message = _read(Unwrapped(f"{text}\n\n" + description.replace("\r\n", "\n"), True, None, branch))
    return message._replace(
        breaking=message.breaking or labelled_breaking(labels), security=message.security or labelled_security(labels)
    )


def is_long_lived(branch: str) -> bool:
    """Says whether a branch only carries other branches' work along, as `develop` and `release/2.1` do."""
    return _LONG_LIVED.search(branch) is not None


def _read(unwrapped: Unwrapped) -> Message:
    if unwrapped.has_title:
        paragraph, _, rest = clean(unwrapped.text).partition("\n\n")
        title = subject_of(paragraph)
        if len(paragraph) > MAX_SUBJECT:
            # A first paragraph that is too long for a title is the body too.
            rest = f"{paragraph}\n\n{rest}"
    else:
        title = ""
        rest = clean(f"\n{unwrapped.text}")
    body, cut = shortened(rest)
    # Trailers are at the end, which a long body has lost.
    judged = f"{body}\n\n{rest[-2_000:]}" if cut else body
    return Message(
        title=title,
        body=body,
        cut=cut,
        pull_number=unwrapped.pull_number,
        branch=unwrapped.branch,
        tickets=tickets_in(title, judged, unwrapped.branch),
        breaking=is_breaking(title, judged),
        security=unwrapped.is_advisory or is_security_fix(title, judged),
        unwrapped=unwrapped.text,
    )
