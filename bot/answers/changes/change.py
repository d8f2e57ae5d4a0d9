"""The screens for one change, and for the changes that may explain something."""

import re
import textwrap
from collections.abc import Sequence

from bot.answers.common.controls import ask
from bot.answers.common.wording import by_whom, facts, first_of, footer, without_namesake_number
from bot.answers.frame import Frame
from bot.questions.question import Intent, Question
from bot.render.reply import Bullets, Controls, Facts, Menu, Note, Paragraph, Part, Reply
from bot.tools.changes.change import ListedChange
from bot.tools.changes.explaining import Explanation, NamedChange
from bot.tools.changes.get import Relationship, WholeChange
from profiles.periods import day_name
from profiles.prose import Prose, Span, code, counted, joined, listed, plain, prose
from profiles.scope import Scope

_MESSAGE_ON_SCREEN = 1_500
_FILES_NAMED = 3
_LONGEST_LABEL = 70
_LONGEST_QUOTE = 200
_MOST_QUOTED = 3
_WRAPPED = re.compile(r"(?<=\S)\n(?=[^\s*•#>|`\d-])")
"""A line break that only keeps a message narrow, and begins no list, heading or code."""


def show_named_change(result: NamedChange, frame: Frame) -> Reply:
    """Shows the change that was named by hash, number or link, or else the changes that it could be."""
    if result.change:
        lead = prose(_title(result.change), " ", _credit(result.change))
        return Reply(
            lead, tuple(_message_and_details(result.change, frame)), footer(frame), subject=result.change.subject
        )
    if result.choices:
        lead = prose(code(frame.question.argument), " could be several changes.")
        return Reply(lead, change_list_parts(result.choices, frame, ""), footer(frame))
    reach = "I know what has landed on each main branch, and what is open on a connected forge, but no issue."
    return Reply(prose("I found no change ", code(frame.question.argument), f". {reach}"), (), footer(frame))


def show_explanation(result: Explanation, frame: Frame) -> Reply:
    """Shows the change that best explains something, or else the changes that come closest."""
    notes = []
    if result.missing_words:
        words = [f"“{word}”" for word in result.missing_words]
        notes.append(f"It doesn’t mention {plain(listed(words, 'or'))}.")
    if result.messages_missing:
        notes.append("Until the next sync, some commits are searched only by their subjects.")
    small_print = Note(joined(notes, " "))
    if result.change:
        lead = prose("The change that fits best is ", _title(result.change), " ", _credit(result.change))
        parts = (
            *_message_and_details(result.change, frame),
            small_print,
            *change_list_parts(result.others, frame, "Also on this"),
        )
        return Reply(lead, parts, footer(frame))
    if result.others_fit:
        lead = prose(f"No single change{by_whom(frame)} stands out. These fit best:")
        return Reply(lead, (*change_list_parts(result.others, frame, "", quoting=True), small_print), footer(frame))
    lead = prose(f"I found no commit message{by_whom(frame)} that explains that.")
    return Reply(
        lead, (*change_list_parts(result.others, frame, "These have some of the words"), small_print), footer(frame)
    )


def _title(change: ListedChange) -> Span:
    return Span(change.subject, change.url, bold=True)


def _credit(change: ListedChange) -> str:
    return f"by {without_namesake_number(change.author)}, from {day_name(change.date)} in {change.repo}."


def _message_and_details(change: WholeChange, frame: Frame) -> list[Part]:
    body = change.message.partition("\n\n")[2]
    text = _WRAPPED.sub(" ", "\n\n".join(filter(None, (body, change.description))))
    if not text:
        remark = (
            "I will have its whole message after the next sync." if change.is_unread else "Its message says no more."
        )
        return [Paragraph(prose(remark)), _details(change)]
    if len(text) > _MESSAGE_ON_SCREEN and not frame.whole:
        text = text[:_MESSAGE_ON_SCREEN].rpartition(" ")[0] + " …"
    return [Paragraph(prose(text)), _details(change)]


def _details(change: WholeChange) -> Facts:
    pull = prose(" in ", Span(f"#{change.pull}", change.pull_url)) if change.pull else ()
    size = f", {counted(change.lines, 'line')}" if change.lines else ""
    files = [code(file.path) for file in change.files]
    return facts(
        ("Commit", prose(code(change.sha[:8], change.url), pull, size)),
        ("Tickets", listed([Span(key, url) for key, url in change.ticket_urls.items()])),
        ("Files", first_of(files, _FILES_NAMED, change.total_files)),
        ("Written with", listed(change.coauthors)),
        ("Reviewed by", listed(change.reviewers)),
        ("First released in", change.release or ""),
        ("Released", "not yet" if change.is_unreleased else ""),
        ("Reverted by", _related(change, "reverts this") if change.reverted else ""),
        ("Fixed by", _related(change, "fixes this")),
        ("Reverts", _related(change, "reverted by this")),
        ("Fixes", _related(change, "fixed by this")),
        ("Same pull request", _related(change, "same pull request")),
    )


def _related(change: WholeChange, relation: Relationship) -> Prose:
    return listed([code(other.sha[:8], other.url) for other in change.related if other.relation == relation])


def change_list_parts(
    changes: Sequence[ListedChange], frame: Frame, title: str, *, quoting: bool = False
) -> tuple[Part, ...]:
    """Lists the changes, with a menu that opens each. With `quoting`, the first few have the passage that fits."""
    if not changes:
        return ()
    lines: list[Prose] = []
    buttons = []
    repo_ids = {repo.name: key for key, repo in frame.repos.items()}
    for change in changes:
        mark = () if change.url else prose(" ", code(change.sha[:8]))
        quote = ""
        if quoting and change.excerpt and len(lines) < _MOST_QUOTED:
            passage = textwrap.shorten(change.excerpt, _LONGEST_QUOTE, placeholder=" …")
            quote = f" “{passage}”"
        lines.append(prose(Span(change.subject, change.url), mark, " ", _credit(change), quote))
        question = Question(Intent.CHANGE, Scope(repos=(repo_ids[change.repo],)), argument=change.sha[:12])
        buttons.append(ask(change.subject[:_LONGEST_LABEL], question))
    return Bullets(tuple(lines), title), Controls((Menu("Read one", tuple(buttons)),))
