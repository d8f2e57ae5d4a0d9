"""The second step of reading: giving each word its role, and joining the words that name one thing."""

import re
from dataclasses import dataclass

from bot.questions.context import Context
from bot.questions.features import word_features
from bot.questions.sentence import Role, Token
from bot.questions.vocabulary import GRAMMAR
from profiles.text import word_set

_NEGATION = re.compile(
    r"\b(?:besides|except(?:ing)?|(?:other|rather) than|exclud\w+|(?:apart|aside) from|without|outside|instead of"
    r"|not(?: counting| including| related to)?|(?:any|every)\w+(?: \w+)? but|skip(?:ping)?|leav\w+ out|minus|ignor\w+"
    r"|beyond|drop|omit\w*|filter out|take out|unrelated to|w/o)"
    r"(?: (?:of|for|from|by|in|inside|on|about|under|to|the|my|our|any|anything|all|those|his|her|their|work|stuff"
    r"|changes|commits|ones|team|repo|routine))*$"
)
_ASKS_FOR = re.compile(r"(?:^|you |please )(?:send|give|tell|get|remind|help|catch|brief|draft)$")
_TEAM_NOUNS = word_set("team teams reports directs direct squad group folks people crew org engineers devs pod own")
_RELATIONS = word_set("""
    boss buddy colleague coworker director intern lead manager mentee mentor predecessor replacement successor teammate
""")
_BEFORE_A_RELATION = word_set("new old former previous tech team onboarding engineering")
_AUXILIARIES = word_set("did does has have is was")
_OF_A_CAREER = re.compile(r"(?:in|during) (?:his|her|their) last .+")
_FOR_A_READER = word_set("for to with tell show send give")
_LIST = re.compile(r"(?:(?:and|or|nor|plus|the|team|in|on)(?: |$))*")
_STANDARD_FILES = word_set("readme makefile dockerfile jenkinsfile gemfile rakefile justfile procfile vagrantfile")
_ALSO_NAMES = ("will", "can", "an", "do", "so")


@dataclass(slots=True, eq=False)
class Mark:
    role: Role
    tokens: list[Token]
    typed: str
    lead: str = ""
    """The words of asking between it and the mark before, as far back as the last punctuation."""
    listed: bool = False
    """Whether it continues a list from the mark before."""
    negated: bool = False


@dataclass(frozen=True, slots=True)
class Tagged:
    text: str
    tokens: list[Token]
    chances: list[dict[str, float]]
    roles: list[Role]


def tag(text: str, tokens: list[Token], context: Context) -> Tagged:
    models = context.models()
    chances = models.tagger.chances(word_features(tokens, models.asking, context.directory))
    roles = [_role(token, each) for token, each in zip(tokens, chances, strict=True)]
    for at, token in enumerate(tokens):
        if token.word == "me" and _ASKS_FOR.search(" ".join(one.word for one in tokens[:at])):
            roles[at] = Role.ASKING
        names_a_team = any(one.word in _TEAM_NOUNS or Role.TEAM in one.could_be for one in tokens[at + 1 : at + 3])
        if roles[at] is Role.TEAM and token.word in ("my", "our") and not names_a_team:
            roles[at : at + 2] = [Role.ASKING if role is Role.TEAM else role for role in roles[at : at + 2]]
    _mark_relations(tokens, roles)
    _mark_standard_files(tokens, roles)
    _mark_misleading_words(tokens, roles, models.harmless)
    return Tagged(text, tokens, chances, roles)


def _mark_relations(tokens: list[Token], roles: list[Role]) -> None:
    """In "what did my manager do", the subject is a person whom git does not know, and not the asker."""
    for at, token in enumerate(tokens):
        if token.word != "my" or not (end := _end_of_relation(tokens, at)):
            continue
        before = tokens[at - 1].word if at else ""
        if before in _AUXILIARIES or (roles[at] is Role.ME and before not in _FOR_A_READER):
            roles[at:end] = [Role.PERSON] * (end - at)
        elif roles[at] is Role.ME:
            roles[at:end] = [Role.ASKING] * (end - at)


def _mark_standard_files(tokens: list[Token], roles: list[Role]) -> None:
    """In a question about who, a word such as README or Makefile is the file."""
    if not any(token.word in ("who", "whose") for token in tokens):
        return
    for at, token in enumerate(tokens):
        if roles[at] in (Role.ASKING, Role.IGNORED) and token.typed.lower() in _STANDARD_FILES:
            roles[at] = Role.TOPIC


def _mark_misleading_words(tokens: list[Token], roles: list[Role], harmless: frozenset[str]) -> None:
    """Marks as having no place the words that look like a topic, a period or an exception, and are none."""
    words = [token.word for token in tokens]
    is_unknown = not (words[0] in harmless or tokens[0].could_be or tokens[0].stop or tokens[0].mistyped)
    if words[1:2] == ["my"] and is_unknown:  # A verb, as in "download my profile".
        roles[0] = Role.IGNORED
    for at in range(2, len(tokens)):
        if roles[at] is Role.PERIOD and _OF_A_CAREER.fullmatch(" ".join(words[at - 2 : at + 1])):
            roles[at - 1 : at + 1] = [Role.IGNORED] * 2
        if roles[at] is Role.PERSON and words[at - 1] == "not" and words[at - 2] in _AUXILIARIES:
            roles[at - 1] = Role.IGNORED  # As in "what hasn't Ann touched".


def _end_of_relation(tokens: list[Token], at: int) -> int | None:
    """Returns where words such as "my new manager" end, which describe somebody other than the asker."""
    for end in range(at + 2, min(at + 3, len(tokens)) + 1):
        is_named = end < len(tokens) and tokens[end].capital
        is_adjacent = end == at + 2 or tokens[at + 1].word in _BEFORE_A_RELATION
        if tokens[end - 1].word in _RELATIONS and is_adjacent and not is_named:
            return end
    return None


def marks_of(tagged: Tagged, roles: list[Role]) -> list[Mark]:
    marks: list[Mark] = []
    lead: list[str] = []
    before: Token | None = None
    for token, role in zip(tagged.tokens, roles, strict=True):
        if role is Role.ASKING:
            lead = [] if token.stop else [*lead, token.word]
        elif marks and before is marks[-1].tokens[-1] and marks[-1].role is role and _goes_on(before, token, role):
            marks[-1].tokens.append(token)
            marks[-1].typed = tagged.text[marks[-1].tokens[0].start : token.end]
        else:
            adjacent = bool(marks) and (bool(lead) or before is marks[-1].tokens[-1])
            listed = adjacent and marks[-1].role is role and bool(_LIST.fullmatch(words := " ".join(lead)))
            listed = listed and (marks[-1].tokens[-1].stop or bool(re.search("and|or|plus", words)) or not words)
            marks.append(Mark(role, [token], token.typed, " ".join(lead), listed))
            lead = []
        before = token
    _negate(marks)
    for mark in marks:  # As in "leave me out".
        mark.negated |= mark.lead.endswith("leave") and tagged.text[mark.tokens[-1].end :].startswith(" out")
    return marks


def _role(token: Token, chances: dict[str, float]) -> Role:
    """Among those that it can have: no model may make a mention a topic."""
    if token.tags and token.tags.sure:
        return Role.PERIOD
    if token.sure:
        allowed = [token.sure, Role.ASKING, Role.IGNORED] + ([Role.AWAY] if token.sure is Role.PERSON else [])
        allowed += [] if token.slack_id or "@" in token.typed else [Role.TOPIC]
    else:
        allowed = [
            role for role in Role if role is not Role.ME or token.word in ("i", "me", "my", "mine", "myself", "self")
        ]
    if (
        token.word in GRAMMAR
        and not token.capital
        and not (Role.PERSON in token.could_be and token.word in _ALSO_NAMES)
    ):
        allowed = [role for role in allowed if role not in (Role.PERSON, Role.AWAY)]
    likeliest = max(allowed, key=lambda role: chances.get(role, 0))
    return Role.PERIOD if token.tags and likeliest is Role.IGNORED else likeliest


def _goes_on(before: Token, token: Token, role: Role) -> bool:
    if role is Role.IGNORED or before.start == token.start:
        return True
    whole = any(
        one.sure or (role is not Role.TOPIC and role in one.could_be and " " in one.typed) for one in (before, token)
    )
    alone = role in (Role.KIND, Role.ME) or (role in (Role.PERIOD, Role.REPO) and role in before.could_be)
    return not (before.stop or before.possessive or alone or (whole and role is not Role.TOPIC))


def _negate(marks: list[Mark]) -> None:
    """A negation covers the list that follows it. A comma alone ends it, as in "not March, April"."""
    for at, mark in enumerate(marks):
        earlier = marks[at - 1] if at else None
        bare = mark.role is Role.KIND and mark.lead.rpartition(" ")[2] in ("no", "non")
        mark.negated = mark.role is Role.AWAY or bare or bool(_NEGATION.search(mark.lead))
        # In "without the merges and version bumps", what the list opens with has no role.
        opens = re.fullmatch(r"(.+?)(?: \w+){1,2} (?:and|or)(?: \w+)?", mark.lead)
        mark.negated |= bool(opens and _NEGATION.search(opens[1].removesuffix(" the")))
        people = earlier and {earlier.role, mark.role} <= {Role.PERSON, Role.ME} and mark.lead in ("and", "or", "nor")
        mixed = earlier and {earlier.role, mark.role} == {Role.TOPIC, Role.KIND} and mark.lead in ("and", "or")
        if earlier and earlier.negated and (mark.listed or people or mixed):
            rest = [later for later in marks[at:] if later.role is mark.role]
            mark.negated = (
                bool(people or mixed)
                or not earlier.tokens[-1].stop
                or any(later.listed and later.lead for later in rest)
            )
