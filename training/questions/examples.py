"""Turns marked examples into many filled-in questions, in which every word has its role.

The order of the calls on `chance` decides which questions come out, and so which weights are trained.
"""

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
"""The values that slots are filled with, by the name of their list."""
_ABOUT_WORK = ("history", "repo", "contributors", "projects", "highlights", "team_update", "self_review", "thank_you")
_WITHOUT_CHATTER = ("same", "more", "thanks", "help")
"""The labels whose examples get no opening and no closing."""
_SLOT = re.compile(r"(@?)\{([a-z]+)\d?\}")
_OUTSIDE_PERIODS = {"the", "in", "on", "of", "at", "for", "over", "during", "back", "throughout", "and", "except"}
"""These are words of asking even where an example marks them as part of a period."""


class Example(NamedTuple):
    """A question with slots and marks, and the label that the classifier should give it."""

    label: str
    text: str
    with_casts: bool = False
    """Whether it is one of the phrasings, which must hold with each of their casts."""


class Sample(NamedTuple):
    """An example that has been filled in and looked up, with the role that each token should get."""

    label: str
    text: str
    tokens: list[Token]
    roles: list[Role]
    context: Context


def read_examples(kinds: Sequence[QuestionKind]) -> list[Example]:
    """Returns the examples of the kinds, each twice, then those of this folder's tables, and then the phrasings."""
    examples = []
    for kind in kinds:
        if kind.is_learned:
            examples += [Example(kind.name, text) for text in kind.examples * 2]
    for file in sorted(FOLDER.glob("*.tsv")):
        examples += [Example(*line.split("\t")) for line in file.read_text(encoding="utf-8").splitlines()]
    for row in phrasings.read_rows(Path(phrasings.__file__).with_suffix(".tsv")):
        examples.append(Example(row["label"] or row["intent"], row["text"], with_casts=True))
    return examples


def samples_of(examples: Sequence[Example], copies: int, seed: int = 1) -> Iterator[Sample]:
    """Yields about that many samples of each example, each filled in and typed in another way."""
    chance = random.Random(seed)
    contexts = [_context(chance, share) for share in (0, 0.05, 0.3, 0.3)]
    ignored_phrases = []
    for example in examples:
        ignored_phrases += re.findall(r"\[ignored:[^][]*\]", example.text)
    for example in examples:
        if example.with_casts:
            for cast in phrasings.CASTS:
                yield _sample(example.label, phrasings.filled(example.text, cast), phrasings.CONTEXT)
        for copy in range(_copies_of(example, copies)):
            text = _varied(example, chance) if copy else example.text
            text = text.replace("{ignored}", chance.choice(ignored_phrases or [""]))
            text = _retyped(_filled(text, example.label, chance), chance)
            yield _sample(example.label, text, chance.choice(contexts))


def plain_samples(examples: Sequence[Example]) -> Iterator[Sample]:
    """Yields each example once, always with the same values in its slots."""
    for example in examples:
        text = example.text.replace("{bystander}", "<@U1>")
        yield _sample(example.label, _filled(text, example.label, random.Random(0)), phrasings.CONTEXT)


def _copies_of(example: Example, usual: int) -> int:
    """Returns how many random samples an example gets: fewer if it has casts too, and more if it is short."""
    copies = usual - 2 if example.with_casts else usual
    if example.text.count(" ") < 4:
        copies *= 3
    return max(copies, 1)


def _context(chance: random.Random, share_of_handles: float) -> Context:
    """Returns a context in which that share of plain words is somebody's name or handle, as in a large history."""
    words = sorted(FILLER | CUES | set(" ".join(FILLERS["topics"]).lower().split()))
    handles = chance.sample(words, int(share_of_handles * len(words)))
    people = [KnownPerson(number, name) for number, name in enumerate(FILLERS["people"], 1)]
    for number, handle in enumerate(handles):
        name = f"Noname {handle.title()}" if number % 3 == 0 else f"Noname{number}"
        people.append(KnownPerson(900 + number, name, handles=(handle,)))
    repos = [KnownRepo(number, name) for number, name in enumerate(FILLERS["repos"], 1)]
    teams = [KnownTeam(number, name, group_id=f"S{number}") for number, name in enumerate(FILLERS["teams"], 1)]
    return replace(phrasings.CONTEXT, directory=Directory(people, repos).with_teams(teams))


def _varied(example: Example, chance: random.Random) -> str:
    """Returns the example's text, now and then with several people, a further limit, an opening or a closing."""
    text, label = example.text, example.label
    has_one_person = text.count("{person") == 1 and "{person}'" not in text
    if label in (*_ABOUT_WORK, "comparison") and has_one_person and chance.random() < 0.2:
        text = re.sub(r"@?\{person\}", chance.choice(FILLERS["several"]), text)
    is_one_clause = not re.search(r"[,.?!:] ", text)
    if label in _ABOUT_WORK and is_one_clause and chance.random() < 0.4:
        narrowing = chance.choice(FILLERS["narrowings"])
        if not any(slot in text for slot in re.findall(r"\{[a-z]{4}", narrowing)):
            text = f"{text.rstrip('?.!')} {narrowing}"
    if label in _WITHOUT_CHATTER:
        return text
    if chance.random() < 0.25:
        text = chance.choice(FILLERS["openings"]) + chance.choice((", ", ", ", ": ", " - ", ". ", " ")) + text
    if chance.random() < 0.2:
        text = text.rstrip("?.!") + chance.choice((", ", "? ", "? ", " - ", " ")) + chance.choice(FILLERS["closings"])
    return text


def _filled(text: str, label: str, chance: random.Random) -> str:
    """Returns the text with a marked value in each slot."""
    return _SLOT.sub(lambda slot: _value_for(slot, label, chance), text)


def _value_for(slot: re.Match[str], label: str, chance: random.Random) -> str:
    text = slot.string
    is_mention = bool(slot[1])
    name = slot[2]
    if name in ("person", "bystander", "away"):
        role = "asking" if name == "bystander" else name
        return f"[{role}:{_person(chance, is_mention)}]"
    if name == "team":
        # Only a word such as "team" beside it tells that an unknown name is a team's.
        is_labelled = re.search(r"team|squad|group|folks|crew", text)
        team = _pick(chance, "teams", "unknown_teams", 0.2 if is_labelled else 0)
        if is_mention:
            team = chance.choice(("<!subteam^S1|@payments>", "<!subteam^S99>", "@canvas"))
        return f"[team:{team}]"
    if name == "repo":
        repo = _pick(chance, "repos", "unknown_repos", 0.06)
        has_owner = chance.random() < 0.2
        return f"[repo:{repo if has_owner else repo.rpartition('/')[2]}]"
    if name == "kinds":
        return _pick(chance, "kinds")
    if name == "period":
        return f"[period:{_pick(chance, 'periods')}]"
    if name == "when":
        may_be_relative = label == "same" or (label == "comparison" and slot[0] == "{when2}")
        when = _pick(chance, "times", "earlier", 0.25 if may_be_relative else 0)
        return f"[period:{when}]"
    topic = _pick(chance, "topics", "paths", 0.1) if name == "topic" else _pick(chance, f"{name}s")
    if re.search(r"\b(?:the|our|my|an?|some) $", text[: slot.start()]):
        topic = topic.removeprefix("the ")
    return f"[topic:{topic}]"


def _pick(chance: random.Random, usual: str, rare: str = "", share_of_rare: float = 0) -> str:
    """Returns a value from the usual list of fillers, or in that share of cases from the rare one."""
    fillers = rare if chance.random() < share_of_rare else usual
    return chance.choice(FILLERS[fillers])


def _person(chance: random.Random, is_mention: bool) -> str:
    """Returns a way of naming somebody: a mention, an address, a name or part of it, a stranger's name or a typo."""
    name = chance.choice(FILLERS["people"])
    if is_mention or chance.random() < 0.05:
        return chance.choice(("<@U3>", "<@U4|dev>", f"@{name.split()[0].lower()}", "amara@lumen.example"))
    at = chance.randrange(1, len(name))
    weights = {name: 30, name.split()[0]: 45, name.split()[-1]: 6, chance.choice(FILLERS["strangers"]): 8}
    if " " in name[:at] and name[at] != " ":
        weights[name[:at] + name[at + 1 :]] = 3  # A letter of the surname is missing.
    [typed] = chance.choices(list(weights), list(weights.values()))
    return typed.lower() if chance.random() < 0.4 else typed


def _retyped(text: str, chance: random.Random) -> str:
    """Returns the text, now and then in lower case, without punctuation, or with a capital to begin with."""
    roll = chance.random()
    if roll < 0.1:
        # The ids in Slack's mentions keep their case.
        return re.sub(r"(?<![<\w^])(?!(?<=<@)U)[A-Z][\w']*", lambda word: word[0].lower(), text)
    if roll < 0.2:
        return re.sub(r"[,?]", "", text)
    if roll < 0.4:
        return text[0].upper() + text[1:]
    return text


def _sample(label: str, marked: str, context: Context) -> Sample:
    """Looks up the words of a marked text, and gives each token the role that its marks say."""
    marked = unwrap(marked)
    role_of_character = _roles_of_characters(marked)
    text = unmarked(marked)
    tokens = look_up(text, context)
    roles: list[Role] = []
    for token in tokens:
        role = _role(token, role_of_character[token.start : token.end])
        opens_a_mark = not roles or roles[-1] is not role
        is_leading_article = token.word == "the" and opens_a_mark and role is not Role.IGNORED
        if is_leading_article or (role is Role.PERIOD and token.word in _OUTSIDE_PERIODS):
            role = Role.ASKING
        roles.append(role)
    return Sample(label, text, tokens, roles, context)


def _roles_of_characters(marked: str) -> list[Role]:
    """Returns the role of each character of the unmarked text. Of marks inside one another, the outermost counts."""
    roles: list[Role] = []
    open_marks: list[Role] = []
    for piece in re.split(r"(\[\w+:|\])", marked):
        if piece == "]":
            open_marks.pop()
        elif re.fullmatch(r"\[\w+:", piece):
            open_marks.append(Role(piece[1:-1].lower()))
        else:
            role = open_marks[0] if open_marks else Role.ASKING
            roles += [role] * len(piece)
    return roles


def _role(token: Token, of_characters: list[Role]) -> Role:
    if token.word in ("am", "have", "would", "will") and of_characters[0] is Role.ME:  # The rest of "I've".
        return Role.ASKING
    return next((role for role in of_characters if role is not Role.ASKING), Role.ASKING)
