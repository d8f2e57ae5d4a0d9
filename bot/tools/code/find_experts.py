"""The tool for whom to ask about a topic."""

from typing import Self

from pydantic import model_validator

from bot.tools.code.caveats import Caveat, CodeResult, caveat_fields, remark
from bot.tools.code.contributors import told_apart
from bot.tools.code.experts import Expert, ExpertsResult, read_by_commits
from bot.tools.reading import Reading
from bot.tools.scope import ScopeArguments, narrowed
from profiles.authorship.targets import target_in

_MOST_PEOPLE = 5
_COUNTED = (
    "The figures count {commits}, within the scope. Generated, vendored and lock files do not count. The order says"
    " whom to ask first, not how good anybody is: recent and focused work weighs most, then surviving lines and being"
    " active. Bots, and people who opted out or left the workspace, are never named. Reviews are 0 unless a forge is"
    " connected. `last_touched` and `last_active` count co-authoring too, so say that somebody committed only from"
    " `last_authored`. A commit that only mentions the topic counts, so read it before you call it work on the topic."
)


class FindExpertsArguments(ScopeArguments):
    topic: str = ""
    """A few words, a skill, a language or a path. "redis and celery" finds who knows both. Leave it out to ask who
    knows the `paths` or `repos` as a whole."""

    @model_validator(mode="after")
    def _answerable(self) -> Self:
        if not (self.topic.strip() or self.text.strip() or self.paths or self.repos):
            raise ValueError("Give a topic, or else paths or repos")
        if self.bots:
            raise ValueError("find_experts names only people, so bots cannot be true")
        return self


class FindExpertsResult(CodeResult):
    people: list[Expert]
    """Those to ask, the likeliest first."""
    has_more: bool
    """Whether others have such work too. To see them, put these in `exclude.people`."""
    counted: str


def find_experts(reading: Reading, arguments: FindExpertsArguments) -> FindExpertsResult:
    """Finds whom to ask about a topic, a technology or a part of the code.

    It goes by commits, and gives up to five people, each with their commits and reviews on it, two commits as evidence,
    and whether they have gone quiet. For who wrote a file, a function or an error message, use find_authors.
    """
    topic = arguments.topic.strip() or None
    result = read_by_commits(narrowed(reading, arguments, sought=topic), most=_MOST_PEOPLE)
    caveat = result.caveat
    for sentence in result.notes:
        caveat += remark(sentence)
    caveat += _about_topics(result) if result.people else _about_nobody(result)
    if topic and (result.partial or not result.found) and target_in(topic, any_word=False):
        caveat += remark("If it is a name in the code or an error message, find_authors searches the code itself.")
    return FindExpertsResult(
        **caveat_fields(caveat),
        people=[told_apart(reading, expert) for expert in result.people],
        has_more=result.has_more,
        counted=_COUNTED.format(commits=_which_commits(result)),
    )


def _which_commits(result: ExpertsResult) -> str:
    if not result.searched:
        return "all commits"
    if result.is_path:
        return "the commits that changed any file or folder of that name, under an earlier name too"
    if result.partial:
        return "the commits that have some of the topic’s words in their subject or paths"
    return "the commits that have the topic in their subject or paths, as a skill, or if few do in their message"


def _about_topics(result: ExpertsResult) -> Caveat:
    """Says so where nobody knows all of the topics that were listed."""
    if result.partial or len(result.people[0].topics) == len(result.topics):
        return Caveat()
    return remark("Nobody knows all of those topics, so these are the best for each. See their `topics`.")


def _about_nobody(result: ExpertsResult) -> Caveat:
    """Says why nobody was found."""
    if unfound := [f"“{each.topic}”" for each in result.topics if not each.found]:
        return remark(f"No commit in the scope is about {' or '.join(unfound)}.")
    if result.found:
        return remark("There are such commits, but only routine ones, or none by somebody who can be suggested.")
    if result.other_sense:
        return remark("Commits have that only in another sense, or in a longer name.")
    return remark("No commit in the scope matches.")
