"""What a reply says first about the question itself: the words and commits that it did not use, and whom it took."""

from dataclasses import replace

from bot.answers.common.controls import ask
from bot.answers.common.scope_words import off_branch_words, place_words, what_words, who_words
from bot.answers.frame import Frame
from bot.questions.continuing import widened
from bot.questions.kind import QuestionKind
from bot.questions.question import Intent, Why
from bot.render.reply import Controls, Paragraph, Part, Reply
from profiles.periods import period_before
from profiles.prose import joined, listed, plain
from profiles.scope import Aspect


def with_remarks(reply: Reply, frame: Frame, kind: QuestionKind) -> Reply:
    """Returns the reply with the remarks, if there are any, as its first paragraph."""
    question = frame.question
    known = frame.directory.people
    sentences = [_continuing(frame)] if question.continued else []
    for why in Why:
        if unused := [words for words, reason in question.ignored if reason is why]:
            sentences.append(_sentence(frame, why, unused))
    for person in question.assumed:
        if person in known:
            sentences.append(f"Of those who go by that name, only {known[person].name} has such work, so I took them.")
    for person in question.preferred:
        if person in known:
            sentences.append(f"Of those who go by that name, I took {known[person].name}, who works closest to you.")
    sentences += _about_ranges(frame)
    remarks: list[Part] = [Paragraph(joined(sentences, " "))] if sentences else []
    wider = None if frame.whole else widened(question, kind)
    if wider:
        remarks.append(Controls((ask("Widen it", wider),)))
    return replace(reply, parts=(*remarks, *reply.parts))


def _continuing(frame: Frame) -> str:
    """Says which parts of the scope are those of the question before."""
    continued = frame.question.continued
    scope = frame.scope.keeping(frozenset(continued))
    words = "" if scope.everybody else f" by {who_words(scope, frame.directory)}"
    words += place_words(scope, frame.directory) + what_words(scope)
    if frame.period and {Aspect.PERIOD, Aspect.TAGS} & set(continued):
        words += f" {frame.period.label}"
    return f"This is still about the work{words}."


def _about_ranges(frame: Frame) -> list[str]:
    """Returns a sentence for each range of tags that has commits which are not on the branch."""
    periods = [frame.period]
    if frame.question.intent == Intent.COMPARISON and frame.period:
        periods.append(frame.question.before or period_before(frame.period))
    sentences = [off_branch_words(period, frame.repos) for period in periods]
    return [sentence for sentence in sentences if sentence]


def _sentence(frame: Frame, why: Why, words: list[str]) -> str:
    """Says why those words of the question were not used."""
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
