"""Picking the topic out of a question, as it was typed."""

import re

from bot.questions.cues import stems
from bot.questions.sentence import Role, Sentence, Token
from bot.questions.vocabulary import CHANGES, FILLER, GRAMMAR, INCIDENTAL

MAX_LENGTH = 300
_ASKING_LEAD = re.compile(
    r"\b(?:about|regarding|concerning|knows?|owns?|understands?|maintains|wrote|built|touched|broke"
    r"|handles?|groks?|P (?:can )?do|much"
    r"|(?:experts?|stuck|help|familiar|experienced?|expertise|good|worked|works|knowledge|questions?)(?: \w\w| with)?)$"
)
_STRONG_LEAD = re.compile(rf"{_ASKING_LEAD.pattern}|\b(?:on|with)$")
_WEAK_LEAD = re.compile(
    r"\b(?:in|for|of|to|at|into|around|after|through|behind|involving|get|review|used?|uses|explain|changed|written|write)$"
)
_IS_SUBJECT = re.compile(
    r"(?:is|are|keeps?|broke|works?|experts?|gurus?|smes?|owners?|person|people|guy|folks|questions?|help|experience"
    r"|knowledge|skills|wizard|specialist|reviewer|stuff|issues?|problems?|bug|change)\b"
)
_NEEDS = re.compile(r"(?:need|needs|want|have|got|going|trying|how|about|like|told|asked|supposed) to$")
_VERB_NEXT = re.compile(
    r"\b(?:who|who (?:can|could|should|would|will|to)|(?:do|can|could|should) (?:i|we)|i|(?:does|can|could|would) P)"
    r"(?: \w+ly| else| here| last)?$"
)
_PARTICIPLE_NEXT = re.compile(
    r"\b(?:who|anyone|anybody|someone|i) (?:is|has|have|am|was|should (?:get|be)|gets)(?: been| \w+ly)?$"
    r"|(?:has|is) P(?: T)?$"
)
_JOINERS = ("and", "of", "or", "to", "in", "on", "for", "the", "with")
_ARTICLES = ("the", "our", "a", "an", "my", "this", "that", "some", "any", "how", "all")
_NOUNS = set(
    """review reviews bug issue issues change changes chat contact point pair team teams deep people person new top
    developer dev make help look side start work area topic subject question answer pick ping strong quick part hand
    repo repository touch turn one""".split()  # noqa: SIM905
)
"""Words of asking that can also be part of a topic: "code review", "floating point", "deep learning"."""
_TRAILING = re.compile(
    r"(?:code|module|file|folder|directory|dir|logic|area|stuff|things?|works?|side|parts?|bits?|questions?|issues?"
    r"|problems?|bugs?|changes?|prs?|team|persons?|people|help|internals|skills?|inside|most|best|first|dev|developer"
    r"|task|ticket|project|setup|chops|background|lead|gal|ninja|nerd|poc|dri|fix|patch|keeps?|failing|broken|basics"
    r"|implementation|q|qs|tomorrow|next|level|internally|wise|person|point|exposure|ability|running|alive|genius|master|pro|champion|veteran|expert|hero|geek|buff|whisperer|boss)"
)
_LEADING = re.compile(
    r"file|folder|directory|writes?|writing|use|fix(?:ing|ed|es)?|debug(?:ging)?|handle|whole|entire|main|local|original"
    r"|damn|stupid|weird|nasty|tricky|flaky|actual|real|solid|decent|tackle|lead|leads|runs|manages|set|setting|groks?"
    r"|learning|teach|approve|modify|modifying|changing|editing|edited|refactor(?:ing|ed)?|hands|staffing|code|inherited|shipped|knew"
)


def find_topic(sentence: Sentence, *, led: bool = False) -> str | None:
    """The likeliest run of words that are not part of the asking. If `led`, only one after "about", "knows" etc."""
    tokens = sentence.tokens
    if quoted := [index for index, token in enumerate(tokens) if token.quoted and not token.span]:
        last = next((index for index in range(quoted[0], len(tokens)) if index not in quoted), len(tokens))
        return sentence.typed(quoted[0], last)[:MAX_LENGTH]
    runs = [(_score(sentence, first, last), first, last) for first, last in _runs(sentence)]
    score, first, last = max(runs, key=lambda run: run[0], default=(0, 0, 0))
    if score >= (2.5 if led else 1):
        return sentence.typed(*_trimmed(sentence, first, last))[:MAX_LENGTH]
    # "who knows about reviews", "who knows R": the topic is a word of asking, or looks like shorthand.
    for last in range(len(tokens), 1, -1):
        token = tokens[last - 1]
        if not token.span and re.search(r"(?:about|knows?|owns|experts|on|with|in)$", _lead(sentence, last - 1)):
            closing = last == len(tokens) or token.stop or tokens[last].word in ("in", "please")
            label = token.word in ("repo", "repository", "team")
            rare = token.mistyped or token.typed.lower() in (*_NOUNS, "r", "go", "ownership")
            if closing and not label and rare:
                return token.typed
    return None


def _lead(sentence: Sentence, first: int) -> str:
    while first > 0 and sentence.tokens[first - 1].word in _ARTICLES:
        first -= 1
    return "" if first == 0 else sentence.outline(max(first - 2, 0), first)


def _is_content(sentence: Sentence, index: int) -> bool:
    token = sentence.tokens[index]
    before = sentence.outline(max(index - 3, 0), index)
    if token.span or before.endswith("according to"):
        return False
    inflected = token.word.endswith(("ed", "ing"))
    has_object = before.endswith((" to", " me", " can")) and sentence.outline(index + 1, index + 2) in (
        "it",
        "me",
        "us",
    )
    verb = has_object or _VERB_NEXT.search(before) or (inflected and _PARTICIPLE_NEXT.search(before))
    if verb and not sentence.tokens[index - 1].stop and (token.ordinary or inflected or before.endswith(" me")):
        return False
    if token.mistyped and token.word in FILLER:
        neighbour = sentence.tokens[index - 1]
        follows = _STRONG_LEAD.search(_lead(sentence, index)) or (neighbour.word not in FILLER and not neighbour.span)
        # Only a changed letter leaves doubt: "hooks" is no typo of "looks", but "onwer" is one of "owner".
        slip = set(token.typed.lower()) <= set(token.word) and len(token.typed) > 4
        return index > 0 and bool(follows) and not slip and token.word not in (*GRAMMAR, "knows", "please")
    return any(word not in FILLER for word in token.word.split())


def _runs(sentence: Sentence) -> list[tuple[int, int]]:
    """Stretches of content words, which may have a joining word inside, as in "drag and drop"."""
    runs: list[tuple[int, int]] = []
    for index in range(len(sentence.tokens)):
        if not _is_content(sentence, index):
            continue
        if runs and _joins(sentence, *runs[-1], index):
            runs[-1] = (runs[-1][0], index + 1)
        else:
            runs.append((index, index + 1))
    return runs


def _joins(sentence: Sentence, first: int, last: int, index: int) -> bool:
    between = sentence.tokens[last:index]
    if any(token.stop for token in sentence.tokens[last - 1 : index]) or any(token.span for token in between):
        return False
    if not between:
        return True
    if _is_incidental(sentence.tokens[first:last]) or _is_incidental(sentence.tokens[index : index + 1]):
        return False
    if len(between) == 1 and between[0].word in _NOUNS:
        return True
    led = _STRONG_LEAD.search(lead := _lead(sentence, first)) or _WEAK_LEAD.search(lead)
    return bool(led) and len(between) <= 2 and all(token.word in _JOINERS for token in between)


def _is_incidental(tokens: list[Token]) -> bool:
    return all(token.word.isdigit() or stems(token.word) & INCIDENTAL for token in tokens)


def _score(sentence: Sentence, first: int, last: int) -> float:
    tokens, lead = sentence.tokens[first:last], _lead(sentence, first)
    if _is_incidental(tokens):
        # "who knows about onboarding", but not "who knows the code in R".
        aimed = re.search("(?:about|knows|owns|experts on)$", lead) and (
            len(tokens) > 1 or not sentence.spans(Role.REPO)
        )
        return 2 if aimed else 0
    while first > 0 and sentence.tokens[first - 1].word in _NOUNS and not _WEAK_LEAD.search(lead):
        first -= 1
        lead = _lead(sentence, first)
    placed: float = (
        5 if _ASKING_LEAD.search(lead) else 4 if _STRONG_LEAD.search(lead) else 2 if _WEAK_LEAD.search(lead) else 0
    )
    if not tokens[-1].stop and _IS_SUBJECT.match(sentence.outline(last, last + 1)):
        placed = placed or 1.5
    return 1 + placed + any(token.strange for token in tokens) + any("/" in token.typed for token in tokens) * 2


def _trimmed(sentence: Sentence, first: int, last: int) -> tuple[int, int]:
    tokens = sentence.tokens
    noun_before = first > 1 and tokens[first - 1].word in _NOUNS and sentence.free(first - 1, first)
    if noun_before and _STRONG_LEAD.search(_lead(sentence, first - 1)) and not tokens[first - 1].stop:
        first -= tokens[first - 1].word not in ("new", "quick")
    noun_after = sentence.free(last, last + 1) and tokens[last].word in _NOUNS and not tokens[last - 1].stop
    if noun_after and (last + 1 == len(tokens) or tokens[last].stop or tokens[last + 1].word == "in"):
        last += tokens[last].word not in ("repo", "repository", "contact")
    while last - first > 1 and _TRAILING.fullmatch(tokens[last - 1].word):
        last -= 1
    while last - first > 1 and _LEADING.fullmatch(tokens[first].word):
        # "file upload", "main loop" and "learning rate" are whole.
        compound = tokens[first].word in (
            "file",
            "folder",
            "directory",
            "write",
            "main",
            "local",
            "learning",
            "code",
            "flaky",
            "real",
        )
        if compound and last - first == 2 and tokens[first + 1].ordinary and "/" not in tokens[first + 1].typed:
            break
        first += 1
    # The verb in "we need to upgrade the parser" or "thinking about rewriting it".
    needed = tokens[first].ordinary and _NEEDS.search(sentence.outline(max(first - 2, 0), first))
    doing = tokens[first].word.endswith("ing") and stems(tokens[first].word) & CHANGES
    return (first + 1, last) if last - first > 1 and (needed or doing) else (first, last)
