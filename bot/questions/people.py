"""Finding the people in a sentence, among words that may equally be plain English."""

import re

from bot.questions.context import Context
from bot.questions.cues import cue_words
from bot.questions.dates import MONTHS
from bot.questions.directory import Directory
from bot.questions.doubts import clarify, resolve
from bot.questions.question import Intent, Problem, Question
from bot.questions.sentence import Mark, Role, Sentence, Token, read_sentence, unwrap
from bot.questions.vocabulary import CUES, FILLER, GRAMMAR

MAX_NAME_WORDS = 6
MAX_TYPO_SEARCHES = 3
_ADDRESS = re.compile(r"[^@\s/:]+@[^@\s/:]+")
_NAMELIKE = {"will", "can", "guy", "guru", "dev", "hand", "strong", "best", "good", "little", "deep", "day", *MONTHS}
_NOUNS = (
    "profile|history|skills?|skillset|network|quality|collaborators|commits|contributions|work|activity|stats|summary"
    "|strengths|expertise|timeline|changes|code|prs|numbers|tech|stack|bugs|fixes|features|bio|background|languages"
)
_VERBS = (
    "do|doing|done|did|been|work(?:s|ed|ing)?|knows?|ship(?:s|ped|ping)?|writes?|written|wrote|fix(?:es|ed|ing)?|build"
    "|built|commit(?:s|ted)?|contribut\\w+|collaborat\\w+|uses?|used|have|has|good|strong|up to|made?|make|touch(?:ed)?"
    "|leaves?|left|quits?|owns?|land(?:ed)?|merged?|add(?:ed)?|familiar|experienced|ever|usually|mostly|still|get|got"
    "|test|pairs?|deliver(?:ed)?|accomplish(?:ed)?|achieved?|speciali[sz]e|active|and P|is"
)
_END = r"(?:\$|T|(?:in|on|for) R|in|please|again|and (?:what|should|why|how))"
_PERSON_SLOT = re.compile(
    rf" (?:did|does|has|is|was|have|do|if|can|would|what|that|bugs|features|who|things|stuff|everything|anything"
    rf"|work|commits|prs|\^) _ (?:{_VERBS}) "
    rf"| (?:who is|who was|whom is|about|with|by|look up|lookup|depends? on|rel(?:y|ies) on|summari[sz]e|describe"
    rf"|introduce|show(?: me)?|up on|(?:{_NOUNS}|info|tldr|rundown|overview|details|same|me)(?: of| for| on| from)?)"
    rf" _ {_END} "
    rf"| \^ _ (?:{_NOUNS}|month by|\$|T|in R) "
    r"| (?:besides|except(?: for)?|other than|excluding|apart from|aside from|not|without|P and|1:1 with) _ "
    r"| (?:have|did|do|has|are|between) _ and | (?:have|did|do|are|between) \S+ and _ "
)
_ASKS_WHETHER = re.compile(" (?:does|did|has|can|would) _ ")
_OWNS = re.compile(rf" _ (?:\w+ )?(?:{_NOUNS}) ")


def find_people(text: str, context: Context) -> list[int] | Question:
    """The people in a list of names or mentions, or a clarification about the first that is in doubt."""
    spans = list_people(unwrap(text), context)
    if isinstance(spans, Question):
        return spans
    question = resolve(Question(Intent.PROFILE), context, spans)
    return question if question.problem else list(question.people)


def list_people(text: str, context: Context) -> list[Mark] | Question:
    """Exact names only: a typo is unknown, since what is done to a list of people may be hard to undo."""
    whole = context.directory.displayed_as(text)
    parts = [text] if whole else re.split(r"[,;]| (?:and|&|with|into) |(?<=>) (?=<@)| (?=@)", text)
    spans = []
    for part in filter(None, (part.strip(' "`') for part in parts)):
        tokens = read_sentence(part, context.directory).tokens
        if part.lower() in ("me", "myself", "i"):
            if context.asker is None:
                return clarify(Problem.UNKNOWN_ASKER)
            ids = [context.asker]
        elif len(tokens) == 1 and _is_address(tokens[0]):
            part, ids = tokens[0].typed, _addressed(tokens[0], context)
        else:
            ids = context.directory.named(part.removeprefix("@"))
        spans.append(Mark(Role.PERSON, 0, 0, part, ids))
    return spans or clarify(Problem.MISSING_PERSON)


def in_person_slot(sentence: Sentence, first: int, last: int) -> bool:
    """Whether the words around these tokens call for a person, as in "what did _ do"."""
    return sentence.tokens[last - 1].possessive or bool(_PERSON_SLOT.search(sentence.around(first, last)))


def mark_full_names(sentence: Sentence, context: Context) -> None:
    """Names of several words, mentions and addresses: what no repository or period could be."""
    for first, token in enumerate(sentence.tokens):
        if token.span:
            continue
        if not token.slack_id and context.directory.knows(token.typed.removeprefix("@")):
            _mark_full_name(sentence, first, context.directory)
        if not token.span and _is_address(token):
            ids = _addressed(token, context)
            last = first + 1
            # "@Ann Sample" is a whole name that is unknown, not the only Ann.
            if not token.slack_id and sentence.free(last, last + 1) and not token.stop and not token.possessive:
                following = sentence.tokens[last]
                if token.typed[0] == "@" and following.capital and following.word not in FILLER | CUES | MONTHS.keys():
                    last += 1
                    ids = _look_up(sentence.typed(first, last)[1:], context.directory, typos=True)
            span = sentence.mark(Role.PERSON, first, last, ids)
            span.typed = token.typed if token.slack_id else span.typed


def _is_address(token: Token) -> bool:
    return bool(token.slack_id or re.fullmatch(r"@[^@/]+", token.typed) or _ADDRESS.fullmatch(token.typed))


def _addressed(token: Token, context: Context) -> list[int]:
    if token.slack_id:
        return [] if (person := context.slack_person(token.slack_id)) is None else [person]
    name = token.typed.removeprefix("@")
    directory = context.directory
    handles, shown = directory.with_handle(name), directory.displayed_as(name)
    return [one for one in shown if one in handles] or shown or handles or _look_up(name, directory, typos=False)


def _mark_full_name(sentence: Sentence, first: int, directory: Directory) -> None:
    for last in range(min(first + MAX_NAME_WORDS, len(sentence.tokens)), first + 1, -1):
        tokens = sentence.tokens[first:last]
        if any(token.possessive or token.slack_id for token in tokens[:-1]) or tokens[-1].slack_id:
            continue
        typed = sentence.typed(first, last).removeprefix("@")
        ids = directory.with_full_name(typed) or directory.with_full_name(typed.removesuffix("s"))
        plain = all(token.word in FILLER | CUES and not token.capital and token.ordinary for token in tokens)
        if ids and (not plain or in_person_slot(sentence, first, last)):
            sentence.mark(Role.PERSON, first, last, ids)
            return


def _look_up(typed: str, directory: Directory, *, typos: bool) -> list[int]:
    """A final "s" may be a possessive without its apostrophe."""
    bare = typed.removesuffix("s") if len(typed) > 3 else typed
    return directory.named(typed) or directory.named(bare) or (directory.mistyped(typed) if typos else [])


def mark_other_names(sentence: Sentence, directory: Directory) -> None:
    """Handles, parts of names, names with typos, and words that stand where a name should but are nobody's."""
    searches = 0
    for first in range(len(sentence.tokens)):
        if not sentence.free(first, first + 1) or not _starts_name(sentence, first, directory):
            continue
        last = first + 1
        while last - first < 4 and _continues_name(sentence, first, last, directory):
            last += 1
        tokens, typed = sentence.tokens[first:last], sentence.typed(first, last)
        owns = typed.endswith("s") and _OWNS.search(sentence.around(first, last))
        placed = in_person_slot(sentence, first, last) or bool(owns)
        ids = _look_up(typed, directory, typos=False)
        if not ids and searches < MAX_TYPO_SEARCHES and (placed or len(tokens) > 1):
            searches += 1
            ids = directory.mistyped(typed)
        if not ids and not placed and _is_name_then_word(tokens, directory):
            last, ids = first + 1, _look_up(tokens[0].typed, directory, typos=False)
            placed = in_person_slot(sentence, first, last) or bool(_ASKS_WHETHER.search(sentence.around(first, last)))
        proper = len(tokens) > 1 and all(token.typed.istitle() for token in tokens)
        if ids or (placed and not all(token.mistyped for token in tokens)) or proper:
            sentence.mark(Role.PERSON, first, last, ids, sure=placed or (bool(ids) and len(tokens) > 1))
        elif last - first > 1 and tokens[0].strange and directory.knows(tokens[0].typed):
            sentence.mark(Role.PERSON, first, last, [], sure=False)


def _is_name_then_word(tokens: list[Token], directory: Directory) -> bool:
    """In "is ann swamped", what follows the name is a word that is not in the vocabulary, and no surname."""
    rest = tokens[1:]
    return (
        bool(rest)
        and directory.knows(tokens[0].typed)
        and all(one.typed.islower() and not directory.knows(one.typed) for one in rest)
    )


def _starts_name(sentence: Sentence, index: int, directory: Directory) -> bool:
    token = sentence.tokens[index]
    if token.strange:
        return not re.search(r"[/\\]|^\d", token.typed) or directory.knows(token.typed)
    if token.mistyped:
        following = sentence.tokens[index + 1 : index + 2]
        if any(one.strange and directory.knows(one.typed) and not one.span for one in following):
            return bool(directory.mistyped(sentence.typed(index, index + 2)))
        return token.word not in GRAMMAR and bool(directory.named(token.typed.removesuffix("s")))
    lower = token.typed.lower()
    if not directory.knows(lower):
        if token.capital and lower not in FILLER | CUES:
            return True
        lower = lower.removesuffix("s")
        if not (directory.knows(lower) and _OWNS.search(sentence.around(index, index + 1))):
            return False
        return lower in _NAMELIKE - {"dev", "guy"} or not {lower, token.word} & (FILLER | CUES)
    if (
        (lower in FILLER | CUES or lower in cue_words() or token.word != lower)
        and lower not in _NAMELIKE
        and not token.capital
    ):
        return False
    if _continues_name(sentence, index, index + 1, directory):
        if lower in GRAMMAR and not token.capital:
            # "can ann do" is a question, and "will marhs" a name.
            return bool(directory.mistyped(sentence.typed(index, index + 2))) or (
                index > 0 and sentence.tokens[index + 1].strange and in_person_slot(sentence, index, index + 2)
            )
        return in_person_slot(sentence, index, index + 2) or token.capital
    if re.search(r" _ (?:contributors|committers|authors|maintainers) ", sentence.around(index, index + 1)):
        return False
    if lower in GRAMMAR and index == 0 and len(sentence.tokens) > 1 and not token.possessive:
        return False
    return in_person_slot(sentence, index, index + 1) or (token.capital and lower not in FILLER | CUES)


def _continues_name(sentence: Sentence, first: int, index: int, directory: Directory) -> bool:
    if not sentence.free(index, index + 1) or sentence.tokens[index - 1].possessive:
        return False
    before, token = sentence.tokens[index - 1 : index + 1]
    if not (token.ordinary and token.word in FILLER | CUES and not token.capital) and directory.named(
        sentence.typed(first, index + 1)
    ):
        return True
    if before.stop:
        return False
    if token.capital:
        return before.typed.istitle() and token.word not in FILLER | CUES
    if token.mistyped:
        return token.word not in GRAMMAR and bool(directory.mistyped(sentence.typed(first, index + 1)))
    if token.ordinary:
        # "who is ann sample" asks about nobody known, even if there is one Ann.
        closing = index + 1 == len(sentence.tokens) and re.search(
            " (?:who is|profile) _", sentence.around(first, index)
        )
        return bool(closing) and token.word not in FILLER | CUES and token.word.isalpha()
    if before.typed.istitle() and token.typed.islower():
        return False
    return not before.typed.isdigit() and (directory.knows(token.typed) or not re.search("(?:ed|ing|ly)$", token.word))
