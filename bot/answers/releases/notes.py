"""Release notes to paste: what changed, in its authors' own words, and then who took part."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.answers.common.controls import ask
from bot.answers.common.highlights import credited
from bot.answers.common.pages import one_page
from bot.answers.common.scope_words import off_branch_words
from bot.answers.common.wording import by_whom, everywhere, footer, roll_names, when
from bot.answers.frame import Frame
from bot.questions.question import Intent, Question
from bot.render.reply import Bullets, Button, Controls, Menu, Note, Paragraph, Part, Reply, Section
from bot.tools.releases.notes import NotedChange, NotedContributor, ReleaseNotesResult, WhichNotes
from profiles.narrative.summaries import from_whom
from profiles.periods import TagPeriod
from profiles.prose import Prose, bold, counted, listed, prose

WITH_UPKEEP = "with upkeep"
_EVERYTHING = re.compile(r"\b(?:full|complete|everything|(?:with|including) (?:the )?(?:upkeep|chores))\b")
_MOST_BUTTONS = 5
_MOST_OPTIONS = 25


def upkeep_wanted(words: str) -> str:
    """Returns the question's argument, which says whether upkeep is listed or only counted."""
    return WITH_UPKEEP if _EVERYTHING.search(words) else ""


def show_release_notes(result: ReleaseNotesResult | WhichNotes, frame: Frame) -> Reply:
    """Shows the notes under their headings, or asks which repository or package they are for."""
    if isinstance(result, WhichNotes):
        return _ask_which(result, frame)
    was_chosen = frame.period is None
    frame = frame.during(result.period)
    releases = ask("All releases", Question(Intent.RELEASES, frame.scope.but(period=None)))
    remark = Paragraph(prose(_about_chosen_range(result, frame) if was_chosen else ""))
    if not result.commits:
        lead = prose(f"There are no commits{by_whom(frame)}{everywhere(frame)}{when(frame)}, so there are no notes.")
        return Reply(lead, (remark, Controls((releases,))), footer(frame))

    lists_upkeep = frame.question.argument == WITH_UPKEEP or not _has_news(result)
    parts = (
        remark,
        Note(prose(_about_estimates(result))),
        _section("Security", result.security, result, frame),
        _section("Breaking changes", result.breaking, result, frame),
        _section("Features", result.features, result, frame),
        _section("Fixes", result.fixes, result, frame),
        _section("Performance", result.performance, result, frame),
        _section("Other changes", result.other, result, frame),
        _section("Reverted or put back", result.reverts, result, frame),
        _section("Upkeep", result.upkeep if lists_upkeep else [], result, frame),
        Paragraph(_not_listed(result, lists_upkeep=lists_upkeep)),
        Section("Contributors", _thanks(result)),
    )
    buttons = [releases]
    if result.upkeep and not lists_upkeep:
        buttons.insert(0, ask("List the upkeep too", replace(frame.question, argument=WITH_UPKEEP, page=0)))
    return one_page(Reply(_lead(result, frame), parts, footer(frame)), frame, buttons)


def _ask_which(result: WhichNotes, frame: Frame) -> Reply:
    offers = [ask(choice.label, replace(frame.question, scope=choice.scope)) for choice in result.choices]
    controls: Sequence[Button | Menu] = offers
    if len(offers) > _MOST_BUTTONS:
        controls = [Menu("Choose", tuple(offers[:_MOST_OPTIONS]))]
    what = "package" if len(frame.repos) == 1 else "repository"
    lead = prose(f"Which {what} are the release notes for? Choose one, or ask again with its name or a tag.")
    return Reply(lead, (Controls(tuple(controls)),))


def _lead(result: ReleaseNotesResult, frame: Frame) -> Prose:
    is_unreleased = result.after_tag and not result.up_to_tag and frame.scope.all_time
    title = "Unreleased changes" if is_unreleased else "Changes"
    amount = counted(result.commits, "commit") + from_whom(result.commits, result.bot_commits, result.people)
    return prose(bold(f"{title}{by_whom(frame)}{everywhere(frame)}{when(frame)}"), f": {amount}.")


def _about_chosen_range(result: ReleaseNotesResult, frame: Frame) -> str:
    """Explains which range was taken, for a question that named none."""
    if not isinstance(frame.period, TagPeriod):
        return "It has no version tag yet, so these are its latest changes."
    if result.up_to_tag:
        nothing_since = f"Nothing has landed since {result.up_to_tag}, so these are the notes of that release."
        return f"{nothing_since} {off_branch_words(frame.period, frame.repos)}".strip()
    return ""


def _has_news(result: ReleaseNotesResult) -> bool:
    """Says whether there is any change besides upkeep."""
    by_kind = (result.features, result.fixes, result.performance, result.other, result.reverts)
    return any((result.security, result.breaking, *by_kind))


def _about_estimates(result: ReleaseNotesResult) -> str:
    """Says how many of the changes are under a heading that is only estimated."""
    by_kind = [*result.features, *result.fixes, *result.performance, *result.other, *result.upkeep]
    estimated = sum(change.kind_estimated for change in by_kind)
    alerts = "A security fix or a breaking change is marked only if its message or label says so."
    if not estimated:
        return alerts
    which = "each change" if estimated == len(by_kind) else f"{estimated:,} of {len(by_kind):,} changes"
    return f"The kind of {which} is estimated, so check the headings. {alerts}"


def _section(title: str, changes: Sequence[NotedChange], result: ReleaseNotesResult, frame: Frame) -> Section:
    lines = []
    for change in changes:
        # Under the heading "Fixes", a title needs no word to say that it is one.
        item = replace(change.item, declared_fix=False) if title == "Fixes" else change.item
        if result.people == 1:
            item = replace(item, author=None)
        lines.append(credited(item, with_repo=len(frame.repos) > 1))
    return Section(title, (Bullets(tuple(lines)),))


def _not_listed(result: ReleaseNotesResult, *, lists_upkeep: bool) -> Prose:
    amounts = []
    if result.upkeep and not lists_upkeep:
        amounts.append(counted(len(result.upkeep), "piece of upkeep", "pieces of upkeep"))
    if result.bot_updates:
        amounts.append(counted(result.bot_updates, "update by a bot", "updates by bots"))
    if result.reverted:
        amounts.append(counted(result.reverted, "commit that was reverted", "commits that were reverted"))
    return prose("Not listed: ", listed(amounts), ".") if amounts else ()


def _thanks(result: ReleaseNotesResult) -> tuple[Part, ...]:
    if not result.people:
        return ()
    everybody = roll_names([_with_handle(each) for each in result.contributors], result.people)
    parts = [Paragraph(prose("Thanks to ", everybody, "."))]
    if new := [_with_handle(each) for each in result.contributors if each.first_time]:
        parts.append(Paragraph(prose(bold("First-time contributors: "), listed(new), ".")))
    return tuple(parts)


def _with_handle(contributor: NotedContributor) -> str:
    """Names a contributor with their handle on the forge.

    The handle is plain text. Slack leaves that alone, and the forge makes a link of it when it is pasted there.
    """
    if contributor.handle is None:
        return contributor.name
    if contributor.handle.casefold() == contributor.name.casefold():
        return f"@{contributor.handle}"
    return f"{contributor.name} (@{contributor.handle})"
