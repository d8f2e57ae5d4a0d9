"""What the two models see of a question. Training and reading share it."""

import re
from collections.abc import Iterator, Sequence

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
_ARTICLES = frozenset({"the", "a", "an", "our", "this", "that", "any", "some", "all"})
OPENERS = word_set("""
    who what which how when where why whose anyone anybody did does has have is are can show list give tell summarize
    summarise write compare draft
""")
_SELF = frozenset({"i", "me", "my", "mine", "myself"})


def word_features(tokens: Sequence[Token], asking: frozenset[str], directory: Directory) -> list[list[str]]:
    """Each token, its neighbours and its clause. A word that is not one of asking is seen only by its class."""
    classes = [_class(token, asking, directory) for token in tokens]
    seen = [
        token.word if token.word in asking and not token.sure else own
        for token, own in zip(tokens, classes, strict=True)
    ]
    seen = ["T" if own == "T" else each for each, own in zip(seen, classes, strict=True)]
    clauses = clauses_of(tokens)
    asks = [any(tokens[at].word in OPENERS for at in clause) for clause in clauses]
    who = any(token.word in ("who", "anyone", "anybody", "someone", "whom") for token in tokens)
    features = []
    for number, clause in enumerate(clauses):
        words = [
            "<",
            "<",
            "^" if number == 0 else f"^{seen[clause[0] - 1]}",
            *(seen[at] for at in clause),
            "$",
            ">",
            ">",
        ]
        setting = f"{asks[number]:d}{any(asks[:number]):d}{any(asks[number + 1 :]):d}{min(len(clauses), 2)}"
        for place, at in enumerate(clause, 3):
            token, own = tokens[at], classes[at]
            earlier = next((word for word in reversed(words[2:place]) if word not in _ARTICLES), "^")
            named = "".join(
                f"{any(c[0] == 'P' and c != 'Ph' for c in side):d}" for side in (classes[:at], classes[at + 1 :])
            )
            opener = next((word for word in reversed(words[3:place]) if word in OPENERS), "")
            ahead = any(word in OPENERS for word in words[place + 1 :])
            around = [
                *(f"{a}{b}={_window(words, place, a, b)}" for a, b in _WINDOWS),
                f"l2={words[place - 2]}", f"r2={words[place + 2]}", f"e={earlier}", f"e={earlier}|{who:d}",
                f"h={words[3]} {words[4]}", f"s={setting}", f"n={named}",
                f"o={opener}{ahead:d}", f"q={who:d}{min(len(tokens), 4)}",
                f"lc={classes[at - 1] if place > 3 else '^'}", f"rc={classes[at + 1] if at < clause[-1] else '$'}",
            ]  # fmt: skip
            form = [f"f={_shape(token)}", f"'={token.possessive:d}", f"end={_ending(token)}"]
            each = [
                *around,
                *form,
                *(f"{own}|{one}" for one in (*around, *form)),
                f"c={own}",
                *(f"c:{letter}" for letter in own),
            ]
            if token.word in asking or own.startswith("T"):
                word = token.word if token.word in asking else token.word.split()[0]
                each += [
                    f"w={word}",
                    *(
                        f"{word}|{one}"
                        for one in (own, *around[:5], f"n={named}", f"s={setting}", f"o={opener}{ahead:d}", form[0])
                    ),
                ]
            if token.word in _SELF:
                each += [f"self|{word}" for word in words[place + 1 : place + 5]] + [f"self|n={named}{who:d}"]
            features.append(each)
    return features


_WINDOWS = ((-1, 0), (0, 1), (-1, 1), (-2, 0), (0, 2), (-3, 0), (-2, 1))
"""How many words before and after."""


def outline_of(tokens: Sequence[Token], roles: Sequence[Role]) -> list[str]:
    """Such as "what did P do in R T"."""
    words: list[str] = []
    for token, role in zip(tokens, roles, strict=True):
        word = token.word if role in (Role.ASKING, Role.IGNORED, Role.KIND, Role.ME) else _LETTERS[role]
        if not (word.isupper() and words[-1:] == [word]):
            words += word.split()
        words += ["'s"] * (token.possessive and word.isupper()) + [","] * token.stop
    return words


def outline_features(tokens: Sequence[Token], roles: Sequence[Role], familiar: frozenset[str]) -> list[str]:
    outline = outline_of(tokens, roles)
    words = ["^", *(word for word in outline if word not in (",", "'s")), "$"]
    features = {"bias", f"length={min(len(words), 8)}", "roles=" + " ".join(sorted(set(roles) - {Role.ASKING}))}
    features.update(f"role={role}" for role in roles)
    features.update(" ".join(words[at : at + n]) for n in (1, 2, 3) for at in range(len(words) - n + 1))
    features.update(f"{one} ~ {other}" for at, one in enumerate(words) for other in words[at + 2 : at + 4])
    features.update(piece for word in words if word.islower() for piece in _pieces(word))
    features.update(f"^ {after}" for before, after in zip(outline, outline[1:], strict=False) if before == ",")  # noqa: RUF007
    features.update(f"topic={_shape(token)}" for token, role in zip(tokens, roles, strict=True) if role is Role.TOPIC)
    core = [at for clause in asking_clauses(tokens) for at in clause]
    asked = outline_of([tokens[at] for at in core], [roles[at] for at in core])
    features.update(f"asks {' '.join(asked[at : at + n])}" for n in (1, 2) for at in range(len(asked)))
    odd = [at for at in core if roles[at] is Role.ASKING and tokens[at].word not in familiar and not tokens[at].sure]
    features.update(f"odd>{count}" for count in range(min(len(odd), 3)))
    features.update(f"odd after {tokens[at - 1].word if roles[at - 1] is Role.ASKING else roles[at - 1]}" for at in odd)
    return sorted(features)


def asking_clauses(tokens: Sequence[Token]) -> list[list[int]]:
    """Those that open like a question, as against the story around it. If none does, all."""
    clauses = clauses_of(tokens)
    return [clause for clause in clauses if any(tokens[at].word in OPENERS for at in clause[:2])] or clauses


def _window(words: list[str], place: int, before: int, after: int) -> str:
    return " ".join([*words[place + before : place], "_", *words[place + 1 : place + 1 + after]])


def _pieces(word: str) -> Iterator[str]:
    padded = f"<{word}>"
    return (f"#{padded[at : at + n]}" for n in (4, 5) for at in range(len(padded) - n + 1) if len(word) > 3)


def clauses_of(tokens: Sequence[Token]) -> list[list[int]]:
    clauses: list[list[int]] = [[]]
    for at, token in enumerate(tokens):
        clauses[-1].append(at)
        clauses += [[]] * token.stop
    return [clause for clause in clauses if clause]


def _class(token: Token, asking: frozenset[str], directory: Directory) -> str:
    """What it could be, or else whether it is a word of asking, plain English, or neither."""
    if token.sure:
        return f"{_LETTERS[token.sure]}!"
    letters = "".join(letter for role, letter in _LETTERS.items() if role in token.could_be)
    if letters == "P" and not directory.is_name(token.typed) and token.ordinary:
        return "Ph"  # Only somebody's handle, as many plain words are.
    plain = "w" if token.word in asking else "o" if token.ordinary else "m" if token.mistyped else "s"
    return letters if letters in ("T", "X") else letters + plain


def _shape(token: Token) -> str:
    typed = token.typed
    shapes = {"quoted": token.quoted, "path": "/" in typed, "dotted": "." in typed, "digits": typed[0].isdigit()}
    shapes |= {"code": bool(re.search(r"_|::|\(|[a-z][A-Z]", typed)), "upper": typed.isupper() and len(typed) > 1}
    return next(
        (name for name, fits in shapes.items() if fits),
        "capital" if token.capital else "title" if typed.istitle() else "lower",
    )


def _ending(token: Token) -> str:
    return next((ending for ending in ("ing", "ed", "ly", "s") if token.word.endswith(ending)), "")
