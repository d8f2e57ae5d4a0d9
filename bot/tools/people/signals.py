"""The quality signals and the use of AI tools, as the JSON gives them."""

from bot.tools.result import Result
from profiles.work.quality import SMALL_SAMPLE, Rate
from profiles.work.tally import Facet
from storage.reports.profile import Profile
from storage.reports.quality import Signal, quality_signals
from storage.reports.view import View


class MeasuredSignal(Result):
    percent: int | None
    """`held` as a share of `of`, or null where there is nothing to judge."""
    held: int
    """Their code changes that meet the signal."""
    of: int
    """Their code changes that are old enough to judge."""
    too_young: int
    """Their code changes that are not."""
    small_sample: bool
    """Whether `of` is too few for the percentage to say much."""
    repository_percent: int | None
    """The same share for everybody in the same repositories."""


class ImportedScore(Result):
    percent: float | None
    """As a saved page gives it, with no method or sample size."""
    imported: bool = True
    """Marks it as not measured."""


class AiUsage(Result):
    percent: int | None
    """`commits` as a share of `of`. It is a lower bound, as not all use is disclosed."""
    commits: int
    """Their commits that disclose any AI tool."""
    of: int
    """All their commits in git."""
    tools: dict[str, int]
    """The commits that disclose each tool."""


Signals = dict[str, MeasuredSignal] | dict[str, ImportedScore]
Usage = AiUsage | ImportedScore


def measure_signals(view: View, profile: Profile) -> dict[str, MeasuredSignal]:
    """Returns the person's four signals by name, as git shows them."""
    return {signal.axis.name: _measured(signal) for signal in quality_signals(view, profile)}


def measure_ai_usage(profile: Profile) -> AiUsage:
    """Returns the share of the person's commits that disclose an AI tool."""
    tools = dict(profile.total.ranked(Facet.AI_TOOL))
    commits = tools.pop("", 0)  # The empty name counts the commits that disclose any tool.
    rate = Rate(commits, profile.total.commits)
    return AiUsage(percent=rate.percent, commits=commits, of=rate.of, tools=tools)


def _measured(signal: Signal) -> MeasuredSignal:
    return MeasuredSignal(
        percent=signal.own.percent,
        held=signal.own.held,
        of=signal.own.of,
        too_young=signal.too_young,
        small_sample=signal.own.of < SMALL_SAMPLE,
        repository_percent=signal.repository.percent,
    )
