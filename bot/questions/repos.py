"""Finding the repositories in a sentence."""

import re

from bot.questions.directory import Directory
from bot.questions.people import in_person_slot
from bot.questions.sentence import Mark, Role, Sentence
from bot.questions.vocabulary import CUES, FILLER, GRAMMAR

MAX_TYPO_SEARCHES = 4
_LABELLED = re.compile(r" (?:repo|repository) _ | _ (?:repo|repository|project|codebase) ")
_INSIDE = re.compile(r" (?:in|into|within|inside|R and|R or) (?:the |our )?_ ")
_REPO_SLOT = re.compile(
    r" (?:to|for|of|on|about|regarding|with|from|at|maintains|owns"
    r"|join\w*|digest|newcomers|summari[sz]e|just|only|and|\^)"
    r" (?:the |our )?_ (?:\$|T|next|team|questions|stuff|and|please|in|for|instead|only|these|like|does|do|is) "
    r"| (?:is|has|did|does) (?:the )?_ (?:still|been|doing|going|dead|active|alive|maintained|ship|have|\$|T) "
    r"| \^ _ (?:digest|recap|newcomers|contributors|activity|stats|overview|summary|status|bus|experts|maintainers) "
)
_PERSON_ONLY = re.compile(r" (?:who is|profile|history|skills) _ | (?:did|does|has) _ (?:do|done|know|work|write) ")


def mark_repos(sentence: Sentence, directory: Directory) -> None:
    searches = 0
    for first, token in enumerate(sentence.tokens):
        if token.span or any(_mark(sentence, first, last, directory) for last in (first + 3, first + 2, first + 1)):
            continue
        if token.ordinary or directory.knows(token.typed):
            continue
        if token.typed.endswith("s") and (ids := directory.repos_named(token.typed[:-1])):
            sentence.mark(Role.REPO, first, first + 1, ids, sure=_is_placed(sentence, first, first + 1))
        elif searches < MAX_TYPO_SEARCHES and not token.quoted:
            searches += 1
            if ids := directory.mistyped_repos(token.typed):
                sentence.mark(Role.REPO, first, first + 1, ids, sure=_is_placed(sentence, first, first + 1))


def _mark(sentence: Sentence, first: int, last: int, directory: Directory) -> bool:
    tokens = sentence.tokens[first:last]
    if not sentence.free(first, last) or any(token.stop for token in tokens[:-1]):
        return False
    typed = sentence.typed(first, last)
    if (len(tokens) > 1 and "/" in typed) or not (ids := directory.repos_named(typed)):
        return False
    around, placed = sentence.around(first, last), _is_placed(sentence, first, last)
    if directory.knows(typed) and not placed and _PERSON_ONLY.search(around):
        return False
    if all(token.ordinary for token in tokens) and not placed and not _REPO_SLOT.search(around):
        about_person = sentence.spans(Role.PERSON) or re.search(r"\b(?:my|i)\b", sentence.outline())
        if about_person or typed.lower() in FILLER | CUES:
            return False
    sentence.mark(Role.REPO, first, last, ids, sure=placed or "/" in typed)
    return True


def _is_placed(sentence: Sentence, first: int, last: int) -> bool:
    """Whether the words are called a repository or used as a place: "in api", but not "in api design"."""
    around = sentence.around(first, last)
    if _LABELLED.search(around) and sentence.tokens[first].word not in GRAMMAR:
        return True
    following = around.partition(" _ ")[2].split()[0]
    ends = following in ("$", *Role) or following in FILLER or following in CUES
    return ends and bool(_INSIDE.search(around))


def mark_unknown_repo(sentence: Sentence, leads: str) -> Mark | None:
    """A word that names no repository, but is called one or follows one of the words in the pattern `leads`."""
    slot = re.compile(rf" (?:{leads}) (?:the )?_ (?:\$|T|please|still|doing|dead|active|alive|maintained|been|who) ")
    for index, token in enumerate(sentence.tokens):
        if token.span and (token.span.role is not Role.PERSON or token.span.last - token.span.first > 1):
            continue
        around = sentence.around(index, index + 1)
        called = re.search(r" \^ repo(?:sitory)? _ ", f" ^ {around.strip()} ") or (
            _LABELLED.search(around) and (token.strange or " in the _ repo" in around)
        )
        if (called and token.word not in FILLER | CUES) or (token.strange and slot.search(around)):
            if token.span and token.span.ids and in_person_slot(sentence, index, index + 1):
                continue
            return sentence.mark(Role.REPO, index, index + 1, [])
    return None
