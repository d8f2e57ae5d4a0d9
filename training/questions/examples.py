"""From marked examples to many filled-in questions, in which every word has its role."""

import random
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from bot.questions.context import Context
from bot.questions.directory import Directory, KnownPerson, KnownRepo, KnownTeam
from bot.questions.kind import QuestionKind, unmarked
from bot.questions.lookups import look_up
from bot.questions.sentence import Role, Token, unwrap
from bot.questions.vocabulary import CUES, FILLER
from training import phrasings

FOLDER = Path(__file__).parent
FILLERS = {
    name: re.split(r"[|\n]", values.strip())
    for name, values in tomllib.loads((FOLDER / "fillers.toml").read_text(encoding="utf-8")).items()
}
_ABOUT_WORK = ("history", "repo", "contributors", "projects", "highlights", "team_update", "self_review", "thank_you")
_BARE = ("same", "more", "thanks", "help")
_SLOT = re.compile(r"(@?)\{([a-z]+)\d?\}")
_NO_PART_OF_IT = {"the", "in", "on", "of", "at", "for", "over", "during", "back", "throughout", "and", "except"}


class Example(NamedTuple):
    label: str
    text: str
    with_casts: bool = False
    """Whether it is one of the phrasings, which must hold with each of their casts."""


class Sample(NamedTuple):
    label: str
    text: str
    tokens: list[Token]
    roles: list[Role]
    context: Context


def read_examples(kinds: Sequence[QuestionKind]) -> list[Example]:
    lines = (line for file in sorted(FOLDER.glob("*.tsv")) for line in file.read_text(encoding="utf-8").splitlines())
    rows = phrasings.read_rows(Path(phrasings.__file__).with_suffix(".tsv"))
    return [
        *(Example(kind.name, text) for kind in kinds if kind.is_learned for text in kind.examples * 2),
        *(Example(*line.split("\t")) for line in lines),
        *(Example(row["label"] or row["intent"], row["text"], with_casts=True) for row in rows),
    ]


def samples_of(examples: Sequence[Example], copies: int, seed: int = 1) -> Iterator[Sample]:
    chance = random.Random(seed)
    contexts = [_context(chance, share) for share in (0, 0.05, 0.3, 0.3)]
    ignored = [found for example in examples for found in re.findall(r"\[ignored:[^][]*\]", example.text)] or [""]
    for example in examples:
        for cast in phrasings.CASTS if example.with_casts else ():
            yield _sample(example.label, phrasings.filled(example.text, cast), phrasings.CONTEXT)
        for copy in range(max((copies - 2 * example.with_casts) * (3 if example.text.count(" ") < 4 else 1), 1)):
            text = _varied(example, chance) if copy else example.text
            text = _filled(text.replace("{ignored}", chance.choice(ignored)), example.label, chance)
            yield _sample(example.label, _retyped(text, chance), chance.choice(contexts))


def plain_samples(examples: Sequence[Example]) -> Iterator[Sample]:
    """Each example once, with the same values in its slots."""
    for example in examples:
        text = re.sub(r"\{bystander\}", "<@U1>", example.text)
        yield _sample(example.label, _filled(text, example.label, random.Random(0)), phrasings.CONTEXT)


def _context(chance: random.Random, share_of_handles: float) -> Context:
    """In a large history, a good share of all plain words is somebody's name or handle."""
    words = sorted(FILLER | CUES | {word for topic in FILLERS["topics"] for word in topic.lower().split()})
    taken = chance.sample(words, int(share_of_handles * len(words)))
    people = [KnownPerson(number, name) for number, name in enumerate(FILLERS["people"], 1)]
    people += [
        KnownPerson(900 + n, f"Noname {word.title()}" if n % 3 == 0 else f"Noname{n}", handles=(word,))
        for n, word in enumerate(taken)
    ]
    directory = Directory(people, [KnownRepo(*each) for each in enumerate(FILLERS["repos"], 1)])
    teams = [KnownTeam(number, name, group_id=f"S{number}") for number, name in enumerate(FILLERS["teams"], 1)]
    return replace(phrasings.CONTEXT, directory=directory.with_teams(teams))


def _varied(example: Example, chance: random.Random) -> str:
    text, label = example.text, example.label
    if (
        label in (*_ABOUT_WORK, "comparison")
        and text.count("{person") == 1
        and "{person}'" not in text
        and chance.random() < 0.2
    ):
        text = re.sub(r"@?\{person\}", chance.choice(FILLERS["several"]), text)
    if label in _ABOUT_WORK and not re.search(r"[,.?!:] ", text) and chance.random() < 0.4:
        more = chance.choice(FILLERS["narrowings"])
        if not any(slot in text for slot in re.findall(r"\{[a-z]{4}", more)):
            text = f"{text.rstrip('?.!')} {more}"
    if label not in _BARE and chance.random() < 0.25:
        text = chance.choice(FILLERS["openings"]) + chance.choice((", ", ", ", ": ", " - ", ". ", " ")) + text
    if label not in _BARE and chance.random() < 0.2:
        text = text.rstrip("?.!") + chance.choice((", ", "? ", "? ", " - ", " ")) + chance.choice(FILLERS["closings"])
    return text


def _filled(text: str, label: str, chance: random.Random) -> str:
    def pick(name: str, rare: str = "", share: float = 0) -> str:
        return chance.choice(FILLERS[rare if chance.random() < share else name])

    def value(slot: re.Match[str]) -> str:
        mention, name, after_article = slot[1], slot[2], re.search(r"\b(?:the|our|my|an?|some) $", text[: slot.start()])
        if name in ("person", "bystander", "away"):
            return f"[{'asking' if name == 'bystander' else name}:{_person(chance, bool(mention))}]"
        if name == "team":
            labelled = re.search(r"team|squad|group|folks|crew", text)
            team = pick("teams", "unknown_teams", 0.2 if labelled else 0)
            return (
                f"[team:{chance.choice(('<!subteam^S1|@payments>', '<!subteam^S99>', '@canvas')) if mention else team}]"
            )
        if name == "repo":
            repo = pick("repos", "unknown_repos", 0.06)
            return f"[repo:{repo if chance.random() < 0.2 else repo.rpartition('/')[2]}]"
        if name == "kinds":
            return pick("kinds")
        if name in ("period", "when"):
            relative = (slot[0] == "{when2}" and label == "comparison") or (label == "same" and name == "when")
            return f"[period:{pick('periods') if name == 'period' else pick('times', 'earlier', 0.25 * relative)}]"
        topic = pick("topics", "paths", 0.1) if name == "topic" else pick(f"{name}s")
        return f"[topic:{topic.removeprefix('the ') if after_article else topic}]"

    return _SLOT.sub(value, text)


def _person(chance: random.Random, mention: bool) -> str:
    name = chance.choice(FILLERS["people"])
    if mention or chance.random() < 0.05:
        return chance.choice(("<@U3>", "<@U4|dev>", f"@{name.split()[0].lower()}", "amara@lumen.example"))
    at = chance.randrange(1, len(name))
    forms = {name: 30, name.split()[0]: 45, name.split()[-1]: 6, chance.choice(FILLERS["strangers"]): 8}
    forms |= {name[:at] + name[at + 1 :]: 3} if " " in name[:at] and name[at] != " " else {}
    [typed] = chance.choices(list(forms), list(forms.values()))
    return typed.lower() if chance.random() < 0.4 else typed


def _retyped(text: str, chance: random.Random) -> str:
    roll = chance.random()
    if roll < 0.1:
        return re.sub(r"(?<![<\w^])[A-Z][\w']*", lambda word: word[0].lower(), text.replace("<@U", "<@_U")).replace(
            "<@_U", "<@U"
        )
    return re.sub(r"[,?]", "", text) if roll < 0.2 else text[0].upper() + text[1:] if roll < 0.4 else text


def _sample(label: str, marked: str, context: Context) -> Sample:
    marked = unwrap(marked)
    by_letter: list[Role] = []
    open_marks: list[Role] = []
    for piece in re.split(r"(\[\w+:|\])", marked):
        if piece == "]":
            open_marks.pop()
        elif re.fullmatch(r"\[\w+:", piece):
            open_marks.append(Role(piece[1:-1].lower()))
        else:
            by_letter += [open_marks[0] if open_marks else Role.ASKING] * len(piece)
    text = unmarked(marked)
    tokens = look_up(text, context)
    roles = [_role(token, by_letter[token.start : token.end]) for token in tokens]
    for at, (token, role) in enumerate(zip(tokens, list(roles), strict=True)):
        opens = at == 0 or roles[at - 1] is not role
        if token.word in _NO_PART_OF_IT and (
            role is Role.PERIOD or (opens and token.word == "the" and role is not Role.IGNORED)
        ):
            roles[at] = Role.ASKING
    return Sample(label, text, tokens, roles, context)


def _role(token: Token, letters: list[Role]) -> Role:
    if token.word in ("am", "have", "would", "will") and letters[0] is Role.ME:  # The rest of "I've".
        return Role.ASKING
    return next((role for role in letters if role is not Role.ASKING), Role.ASKING)
