"""The features that the tagger and the classifier see of a question, both in training and in reading.

The trained weights are stored under these strings, so changing one means training again.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from bot.questions.directory import Directory
from bot.questions.sentence import Role, Token
from profiles.text import word_set

_LETTERS = {
    Role.PERSON: "P",
    Role.AWAY: "A",
    Role.TEAM: "G",
    Role.REPO: "R",
    Role.TOPIC: "X",
    Role.KIND: "K",
    Role.PERIOD: "T",
}
"""The letter that stands for each role in a word's class and in an outline."""
_ARTICLES = frozenset({"the", "a", "an", "our", "this", "that", "any", "some", "all"})
OPENERS = word_set("""
    who what which how when where why whose anyone anybody did does has have is are can show list give tell summarize
    summarise write compare draft
""")
"""The words with which a question or a request opens."""
_SELF = frozenset({"i", "me", "my", "mine", "myself"})
_ASKS_WHO = frozenset({"who", "anyone", "anybody", "someone", "whom"})
_WINDOWS = ((-1, 0), (0, 1), (-1, 1), (-2, 0), (0, 2), (-3, 0), (-2, 1))
"""The runs of neighbours that are features, each by how far it reaches back and ahead."""
_WINDOWS_WITH_WORD = 5
"""This many of the windows, from the first, are also paired with the word itself."""
_PADDING = 3
"""How many signs stand before and after a clause's words, so that every window is full."""


def word_features(tokens: Sequence[Token], asking_words: frozenset[str], directory: Directory) -> list[list[str]]:
    """Returns the tagger's features for each token: its own, its neighbours' and its clause's."""
    return _WordFeatures(tokens, asking_words, directory).of_all_tokens()


class _WordFeatures:
    """Works out the tagger's features for one question."""

    def __init__(self, tokens: Sequence[Token], asking_words: frozenset[str], directory: Directory) -> None:
        self._tokens = tokens
        self._asking_words = asking_words
        self._classes = [_word_class(token, asking_words, directory) for token in tokens]
        self._asks_who = any(token.word in _ASKS_WHO for token in tokens)

    def of_all_tokens(self) -> list[list[str]]:
        clauses = clauses_of(self._tokens)
        asks = [any(self._tokens[at].word in OPENERS for at in clause) for clause in clauses]
        features = []
        for number, clause in enumerate(clauses):
            start = "^" if number == 0 else f"^{self._seen_as(clause[0] - 1)}"
            words = ["<", "<", start, *map(self._seen_as, clause), "$", ">", ">"]
            # Whether this clause asks, whether an earlier or a later one does, and whether there are several.
            setting = f"s={asks[number]:d}{any(asks[:number]):d}{any(asks[number + 1 :]):d}{min(len(clauses), 2)}"
            for place, at in enumerate(clause, _PADDING):
                features.append(self._of_token(at, words, place, setting))
        return features

    def _seen_as(self, at: int) -> str:
        """Returns what its neighbours see of a token: a word of asking itself, and only the class of any other."""
        token = self._tokens[at]
        if token.word in self._asking_words and not token.sure and self._classes[at] != "T":
            return token.word
        return self._classes[at]

    def _of_token(self, at: int, words: list[str], place: int, setting: str) -> list[str]:
        """Returns the features of the token at `at` in the question, which is at `place` in its padded clause."""
        token = self._tokens[at]
        own_class = self._classes[at]
        asks_who = f"{self._asks_who:d}"
        windows = [f"{back}{ahead}={_window(words, place, back, ahead)}" for back, ahead in _WINDOWS]
        earlier_word = next((word for word in reversed(words[_PADDING - 1 : place]) if word not in _ARTICLES), "^")
        people = f"n={_has_person(self._classes[:at]):d}{_has_person(self._classes[at + 1 :]):d}"
        opener_before = next((word for word in reversed(words[_PADDING:place]) if word in OPENERS), "")
        has_opener_after = any(word in OPENERS for word in words[place + 1 :])
        openers = f"o={opener_before}{has_opener_after:d}"
        class_before = self._classes[at - 1] if place > _PADDING else "^"
        class_after = self._classes[at + 1] if place + 1 < len(words) - _PADDING else "$"
        shape = f"f={_shape(token)}"
        general = [
            *windows,
            f"l2={words[place - 2]}",
            f"r2={words[place + 2]}",
            f"e={earlier_word}",
            f"e={earlier_word}|{asks_who}",
            f"h={words[_PADDING]} {words[_PADDING + 1]}",
            setting,
            people,
            openers,
            f"q={asks_who}{min(len(self._tokens), 4)}",
            f"lc={class_before}",
            f"rc={class_after}",
            shape,
            f"'={token.possessive:d}",
            f"end={_ending(token)}",
        ]
        features = general + [f"{own_class}|{feature}" for feature in general]
        features.append(f"c={own_class}")
        features += [f"c:{letter}" for letter in own_class]
        if token.word in self._asking_words or own_class.startswith("T"):
            word = token.word if token.word in self._asking_words else token.word.split()[0]
            paired = [own_class, *windows[:_WINDOWS_WITH_WORD], people, setting, openers, shape]
            features.append(f"w={word}")
            features += [f"{word}|{feature}" for feature in paired]
        if token.word in _SELF:
            features += [f"self|{word}" for word in words[place + 1 : place + 5]]
            features.append(f"self|{people}{asks_who}")
        return features


def outline_of(tokens: Sequence[Token], roles: Sequence[Role]) -> list[str]:
    """Returns the question's words with a letter for each name, topic and period, as in "what did P do in R T"."""
    words: list[str] = []
    for token, role in zip(tokens, roles, strict=True):
        word = token.word if role in (Role.ASKING, Role.IGNORED, Role.KIND, Role.ME) else _LETTERS[role]
        is_letter = word.isupper()
        if not (is_letter and words[-1:] == [word]):
            words += word.split()
        if is_letter and token.possessive:
            words.append("'s")
        if token.stop:
            words.append(",")
    return words


def outline_features(tokens: Sequence[Token], roles: Sequence[Role], familiar_words: frozenset[str]) -> list[str]:
    """Returns the classifier's features: the roles, and the runs, pairs and pieces of the outline's words."""
    outline = outline_of(tokens, roles)
    words = ["^", *(word for word in outline if word not in (",", "'s")), "$"]
    features = {"bias", f"length={min(len(words), 8)}", "roles=" + " ".join(sorted(set(roles) - {Role.ASKING}))}
    features.update(f"role={role}" for role in roles)
    for at, word in enumerate(words):
        features.update(" ".join(words[at : at + length]) for length in (1, 2, 3))
        features.update(f"{word} ~ {later}" for later in words[at + 2 : at + 4])
        features.update(_pieces(word))
    features.update(f"^ {after}" for before, after in pairwise(outline) if before == ",")
    features.update(f"topic={_shape(token)}" for token, role in zip(tokens, roles, strict=True) if role is Role.TOPIC)
    features.update(_asking_features(tokens, roles, familiar_words))
    return sorted(features)


def clauses_of(tokens: Sequence[Token]) -> list[list[int]]:
    """Returns the positions of each clause's tokens."""
    clauses: list[list[int]] = [[]]
    for at, token in enumerate(tokens):
        clauses[-1].append(at)
        if token.stop:
            clauses.append([])
    return [clause for clause in clauses if clause]


def asking_clauses(tokens: Sequence[Token]) -> list[list[int]]:
    """Returns the clauses that open like a question, as against the story around it. If none does, it returns all."""
    clauses = clauses_of(tokens)
    asking = [clause for clause in clauses if any(tokens[at].word in OPENERS for at in clause[:2])]
    return asking or clauses


def asking_positions(tokens: Sequence[Token]) -> list[int]:
    """Returns the positions of the tokens in the asking clauses."""
    return list(chain.from_iterable(asking_clauses(tokens)))


def _asking_features(tokens: Sequence[Token], roles: Sequence[Role], familiar_words: frozenset[str]) -> Iterator[str]:
    """Yields the features of the asking clauses alone: their words, and how many of those are unfamiliar."""
    positions = asking_positions(tokens)
    outline = outline_of([tokens[at] for at in positions], [roles[at] for at in positions])
    for at, word in enumerate(outline):
        yield f"asks {word}"
        yield f"asks {' '.join(outline[at : at + 2])}"
    unfamiliar = [
        at
        for at in positions
        if roles[at] is Role.ASKING and tokens[at].word not in familiar_words and not tokens[at].sure
    ]
    for count in range(min(len(unfamiliar), 3)):
        yield f"odd>{count}"
    for at in unfamiliar:
        before = tokens[at - 1].word if roles[at - 1] is Role.ASKING else roles[at - 1]
        yield f"odd after {before}"


def _window(words: list[str], place: int, back: int, ahead: int) -> str:
    """Returns the words around a place, with "_" in the place itself. `back` is zero or negative."""
    return " ".join([*words[place + back : place], "_", *words[place + 1 : place + 1 + ahead]])


def _pieces(word: str) -> Iterator[str]:
    """Yields a word's runs of four and five letters, by which a word that was never seen resembles known ones."""
    if len(word) <= 3 or not word.islower():
        return
    padded = f"<{word}>"
    for length in (4, 5):
        for at in range(len(padded) - length + 1):
            yield f"#{padded[at : at + length]}"


def _has_person(classes: list[str]) -> bool:
    return any(each.startswith("P") and each != "Ph" for each in classes)


def _word_class(token: Token, asking_words: frozenset[str], directory: Directory) -> str:
    """Returns the letters of the roles that the token could have, and then one for what sort of word it is.

    That last letter is "w" for a word of asking, "o" for an ordinary one, "m" for a mistyped and "s" for a strange one.
    """
    if token.sure:
        return f"{_LETTERS[token.sure]}!"
    letters = "".join(letter for role, letter in _LETTERS.items() if role in token.could_be)
    if letters == "P" and not directory.is_name(token.typed) and token.ordinary:
        return "Ph"  # Only somebody's handle, as many plain words are.
    if letters in ("T", "X"):
        return letters
    if token.word in asking_words:
        return f"{letters}w"
    if token.ordinary:
        return f"{letters}o"
    return f"{letters}m" if token.mistyped else f"{letters}s"


def _shape(token: Token) -> str:
    """Returns the name of the first shape that fits the token as it was typed."""
    typed = token.typed
    shapes = {
        "quoted": token.quoted,
        "path": "/" in typed,
        "dotted": "." in typed,
        "digits": typed[0].isdigit(),
        "code": bool(re.search(r"_|::|\(|[a-z][A-Z]", typed)),
        "upper": typed.isupper() and len(typed) > 1,
        "capital": token.capital,
        "title": typed.istitle(),
    }
    return next((name for name, fits in shapes.items() if fits), "lower")


def _ending(token: Token) -> str:
    return next((ending for ending in ("ing", "ed", "ly", "s") if token.word.endswith(ending)), "")
