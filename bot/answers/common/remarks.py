"""What a reply says first about the question itself: the words and commits that it did not use, and whom it took."""

from dataclasses import replace

from bot.answers.common.scope_words import off_branch_words
from bot.answers.frame import Frame
from bot.questions.question import Intent, Why
from bot.render.reply import Paragraph, Reply
from profiles.periods import period_before
from profiles.prose import joined, listed, plain


def with_remarks(reply: Reply, frame: Frame) -> Reply:
    """Returns the reply with the remarks, if there are any, as its first paragraph."""
    question, known = frame.question, frame.directory.people
    sentences = []
    for why in Why:
        if unused := [words for words, reason in question.ignored if reason is why]:
            sentences.append(_sentence(frame, why, unused))
    for person in question.assumed:
        if person in known:
            sentences.append(f"Of those who go by that name, only {known[person].name} has such work, so I took them.")
    sentences += _about_ranges(frame)
    return replace(reply, parts=(Paragraph(joined(sentences, " ")), *reply.parts)) if sentences else reply


def _about_ranges(frame: Frame) -> list[str]:
    periods = [frame.period]
    if frame.question.intent == Intent.COMPARISON and frame.period:
        periods.append(frame.question.before or period_before(frame.period))
    return [words for period in periods if (words := off_branch_words(period, frame.repos))]


def _sentence(frame: Frame, why: Why, words: list[str]) -> str:
    quoted = plain(listed([f"“{each}”" for each in words], "or"))
    it = "it" if len(words) == 1 else "them"
    if why is Why.NO_DATE:
        outcome = f"I left {it} out" if frame.period else "this is all time"
        return f"I have no dates for {quoted}, so {outcome}."
    if why is Why.NO_COMMITS:
        return f"No commit mentions {quoted}, so this is not narrowed to {it}."
    if why is Why.NOT_HERE:
        return f"I can’t narrow this kind of answer by {quoted}, so I left {it} out."
    return f"I can’t tell {quoted} from git, so I left {it} out."
