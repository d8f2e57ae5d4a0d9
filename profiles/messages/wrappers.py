"""Taking off what forges and merge queues put around the title that a person wrote."""

import re
from typing import NamedTuple

from profiles.history.references import subject_of

_LONGEST_LINE = 600
_NUMBER = r"(?P<number>\d{1,9})"
_BRANCH = r"(?P<branch>[^\s,]++)"
_OWNER = r"[^\s/:]++[/:]"
_TITLE = r"(?P<title>.{1,500})"
# A first line that has no title leaves it to the next paragraph.
_FIRST_LINES = (
    # Gitea and Forgejo.
    rf"Merge pull request '{_TITLE}' \(#{_NUMBER}\) from {_BRANCH}(?: into \S+)?",
    # GitHub and Gitee, which put the branch's owner first.
    rf"Merge pull request [#!]{_NUMBER} from {_OWNER}{_BRANCH}(?: (?!to |into ).*)?",
    # Bitbucket Server and Azure DevOps.
    rf"Merge pull request [#!]?{_NUMBER}(?: in \S+)?(?: from {_BRANCH}(?: (?:to|into) \S+)?)?",
    # Bitbucket Cloud.
    rf"Merged in {_BRANCH}(?: \(pull request #{_NUMBER}\))?",
    rf"Merged {_BRANCH} into (?:main|master|trunk|dev|develop|staging|\w++/\S+)",
    # Azure DevOps, Bitbucket Server, and the merge scripts of many projects.
    rf"(?:Merged? PR|Merge pull request|Pull request|Merge) (?:[\w./-]++(?=#))?#?{_NUMBER}(?::| -) {_TITLE}",
    rf"Merged? PR #?{_NUMBER}(?: into \S+)?",
    # Gitee's squash.
    rf"!{_NUMBER} {_TITLE}",
    # homu.
    rf"(?i:auto|rollup) merge of (?:[\w./-]++)?#{_NUMBER} [-:] {_OWNER}{_BRANCH}.*",
    # bors and Mergify.
    rf"Merge (?:of )?#{_NUMBER}",
    rf"\[Merged by Bors\] - {_TITLE}",
    # GitHub, for the private fork of a security advisory.
    r"Merge (?P<advisory>commit from fork|pull request from GHSA-\S+)",
    # Gerrit and Zuul.
    rf'Merge "{_TITLE}"(?: into \S+)?',
    # GitLab, and git itself.
    rf"Merge (?:remote-tracking )?branch '(?P<branch>[^']+)'(?: into '?[^\s':]++'?)?(?:(?::| -) {_TITLE}|[ \w].*)?",
)
_WRAPPERS = tuple(re.compile(pattern) for pattern in _FIRST_LINES)
_OPENINGS = ("Merge", "Pull request", "Auto merge", "auto merge", "Rollup merge", "rollup merge", "[Merged", "!")
_SERVER_ORIGIN = re.compile(r"Merge in \S+ from (\S+) to \S+(?:\n|\Z)")
# Bitbucket Server and `git merge --log` list the subjects of the merged commits.
_COMMIT_LIST = re.compile(
    r"^\* (?:commit '\w{7,64}'|'[^'\n]{1,200}' of \S{1,300}|[^\s:]{1,200}):(?: \(\d+ commits\))?(?:\n  [^\n]*)+",
    re.MULTILINE,
)
_QUEUE_NOTICE = re.compile(r"Automatic merge from submit-queue[^\n]*")
_BORS_TITLE = re.compile(r"\d{1,9}: (.{1,500}?) r=\S+(?: a=\S+)?(?=\n|\Z)")
_PULL_TRAILER = re.compile(
    r"\n(?:See merge request \S*[!/]|(?:Reviewed-on|PR-URL|Pull Request resolved): \S*/pulls?/)(\d{1,9})\b[^\n]*"
)
_SQUASHED = re.compile(r"\((?:pull request )?[#!](\d{1,9})\)\.?$")
_DRAFT = re.compile(r"(?i)draft: *|\[draft\] *|\(draft\) *")
_RESOLVES = re.compile(r'Resolve (?:([A-Z][A-Z0-9]+-\d+ ))?"(.+)"( \([#!]\d+\))?')
_COPY = re.compile(r" \((?:backport|copy|bp) #\d+\)")
_REVERT = re.compile(r'Revert "(.+)"')
_NO_TITLE = re.compile(
    r"[A-Z]\w*(?:-\w+)+: |(?:# ?)?Conflicts:|Squashed commit of|Related work items:|Approved by|Reviewers?:"
    r"|Closes (?:\S*#\d+|[A-Z][A-Z0-9]+-\d+)(?:, | and |$)"
)
_ABOUT_MERGING = re.compile(r"(?i)^#|\b(?:merg|conflict)")
_LONGEST_BARE_TITLE = 100


class Unwrapped(NamedTuple):
    text: str
    """The message as its author wrote it: a title, an empty line and a body. It has no title unless `has_title`."""
    has_title: bool
    pull_number: int | None
    branch: str
    """The branch that was merged."""
    is_advisory: bool = False
    """Whether it came from the private fork of a security advisory."""


def unwrap(message: str) -> Unwrapped:
    """Returns the message without its wrapper, and what the wrapper said. Most messages have none."""
    text = message.replace("\r\n", "\n").strip()
    text, number = _without_pull_trailer(text)
    first_line, _, rest = text.partition("\n")
    wrapper = _read_wrapper(first_line)
    if wrapper is None:
        return Unwrapped(_with_plain_title(text), True, _squashed_number(first_line) or number, "")

    if "number" in wrapper:
        number = int(wrapper["number"])
    number = number or _squashed_number(first_line)
    branch = wrapper.get("branch", "")
    rest = rest.strip()
    if origin := _SERVER_ORIGIN.match(rest):
        branch = origin[1]
        rest = rest[origin.end() :]
    if notice := _QUEUE_NOTICE.match(rest):
        rest = rest[notice.end() :]
    rest = _COMMIT_LIST.sub("", rest).strip()
    if "title" in wrapper:
        return Unwrapped(_with_plain_title(f"{wrapper['title']}\n\n{rest}"), True, number, branch)
    if bors := _BORS_TITLE.match(rest):
        rest = f"{bors[1]}\n{rest[bors.end() :]}"
    is_advisory = "advisory" in wrapper
    has_title = _opens_with_title(rest, is_pull=number is not None or is_advisory)
    if has_title:
        rest = _with_plain_title(rest.removeprefix("* "))
    return Unwrapped(rest, has_title, number, branch, is_advisory)


def unwrap_merge(message: str) -> Unwrapped:
    """Unwraps a merge's message. Any first line such as "merged upstream" is a wrapper, as it says how and not what."""
    unwrapped = unwrap(message)
    first_line = message.lstrip().partition("\n")[0]
    if _read_wrapper(first_line) is not None or not first_line.lower().startswith("merge"):
        return unwrapped
    rest = unwrapped.text.partition("\n")[2].strip()
    return unwrapped._replace(text=rest, has_title=_opens_with_title(rest, is_pull=unwrapped.pull_number is not None))


def _read_wrapper(line: str) -> dict[str, str] | None:
    """Returns whichever of a number, a branch and a title the line has, or None if it is no wrapper."""
    if not line.startswith(_OPENINGS) or len(line) > _LONGEST_LINE:
        return None
    for wrapper in _WRAPPERS:
        if match := wrapper.fullmatch(line.rstrip()):
            return {name: value for name, value in match.groupdict().items() if value}
    return None


def _without_pull_trailer(text: str) -> tuple[str, int | None]:
    """Takes off the line in which GitLab, Gitea and some merge scripts name the pull request."""
    if "See merge request" not in text and "/pull" not in text:
        return text, None
    trailers = list(_PULL_TRAILER.finditer(text))
    if not trailers:
        return text, None
    last = trailers[-1]
    return (text[: last.start()] + text[last.end() :]).rstrip(), int(last[1])


def _squashed_number(line: str) -> int | None:
    """Returns the pull request's number from a title that ends in "(#12)"."""
    match = _SQUASHED.search(line.rstrip()[-40:])
    return int(match[1]) if match else None


def _opens_with_title(rest: str, *, is_pull: bool) -> bool:
    """Says whether the text under a wrapper begins with a title.

    A forge always puts the title first. Under git's own merge line, only a short line by itself is one.
    """
    if not rest or _NO_TITLE.match(subject_of(rest)):
        return False
    paragraph = rest.partition("\n\n")[0]
    is_short_line = "\n" not in paragraph and len(paragraph) <= _LONGEST_BARE_TITLE
    return is_pull or (is_short_line and not _ABOUT_MERGING.search(paragraph))


def _with_plain_title(text: str) -> str:
    """Takes off what forges add to the title itself, such as "Draft:", `Resolve "…"` and "(backport #12)"."""
    title, newline, rest = text.partition("\n")
    if len(title) > _LONGEST_LINE:
        return text
    if draft := _DRAFT.match(title):
        title = title[draft.end() :] or title
    if resolves := _RESOLVES.fullmatch(title):
        title = "".join(resolves.groups(""))
    if revert := _REVERT.fullmatch(title):
        undone = _read_wrapper(revert[1]) or {}
        if "title" in undone:
            title = f'Revert "{undone["title"]}"'
    return _COPY.sub("", title) + newline + rest
