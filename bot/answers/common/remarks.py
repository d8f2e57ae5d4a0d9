"""What a reply says first about the question itself: the words that it did not use, and whom it took a name for."""

from dataclasses import replace

from bot.answers.frame import Frame
from bot.questions.question import Why
from bot.render.reply import Paragraph, Reply
from profiles.prose import joined, listed, plain


def with_remarks(reply: Reply, frame: Frame) -> Reply:
    question, known = frame.question, frame.directory.people
    sentences = [
        _sentence(frame, why, words) for why in Why if (words := [w for w, reason in question.ignored if reason is why])
    ]
    sentences += [
        f"Of those who go by that name, only {known[person].name} has such work, so I took them."
        for person in question.assumed
        if person in known
    ]
    return replace(reply, parts=(Paragraph(joined(sentences, " ")), *reply.parts)) if sentences else reply


def _sentence(frame: Frame, why: Why, words: list[str]) -> str:
    quoted, it = plain(listed([f"“{each}”" for each in words], "or")), "it" if len(words) == 1 else "them"
    if why is Why.NO_DATE:
        return f"I have no dates for {quoted}, so {f'I left {it} out' if frame.period else 'this is all time'}."
    if why is Why.NO_COMMITS:
        return f"No commit mentions {quoted}, so this is not narrowed to {it}."
    if why is Why.NOT_HERE:
        return f"I can’t narrow this kind of answer by {quoted}, so I left {it} out."
    return f"I can’t tell {quoted} from git, so I left {it} out."
