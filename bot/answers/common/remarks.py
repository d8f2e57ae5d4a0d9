"""What a reply says first about the question itself: the words that it did not use, and whom it took a name for."""

from dataclasses import replace

from bot.answers.frame import Frame
from bot.questions.question import Why
from bot.render.reply import Paragraph, Reply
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
    return replace(reply, parts=(Paragraph(joined(sentences, " ")), *reply.parts)) if sentences else reply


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
