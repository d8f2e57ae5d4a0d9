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
_FIRST_PERSON = ("i", "me", "my", "mine", "myself", "self")


@dataclass(slots=True, eq=False)
class Mark:
    """A run of words that have one role and name one thing, such as a person, a topic or a period."""

    role: Role
    tokens: list[Token]
    typed: str
    lead: str = ""
    """The words of asking between it and the mark before, as far back as the last punctuation."""
    listed: bool = False
    """Whether it continues a list from the mark before."""
    negated: bool = False
    """Whether it is to be left out, as Ann is in "besides Ann"."""


@dataclass(frozen=True, slots=True)
class Tagged:
    """A question's tokens, each with its role and with the tagger's probability for every role."""

    text: str
    tokens: list[Token]
    chances: list[dict[str, float]]
    roles: list[Role]


def tag(text: str, tokens: list[Token], context: Context) -> Tagged:
    """Gives each token its role. The tagger chooses, and rules correct what it is known to get wrong."""
    models = context.models()
    chances = models.tagger.chances(word_features(tokens, models.asking_words, context.directory))
    roles = [_likeliest_role(token, each) for token, each in zip(tokens, chances, strict=True)]
    _unmark_manners_of_speech(tokens, roles)
    _mark_relations(tokens, roles)
    _mark_standard_files(tokens, roles)
    _mark_misleading_words(tokens, roles, models.neutral_words)
    return Tagged(text, tokens, chances, roles)


def _unmark_manners_of_speech(tokens: list[Token], roles: list[Role]) -> None:
    """Makes words of asking of the "me" in "tell me", and of a "my" or an "our" that no team follows."""
    for at, token in enumerate(tokens):
        if token.word == "me" and _ASKS_FOR.search(" ".join(one.word for one in tokens[:at])):
            roles[at] = Role.ASKING
        names_a_team = any(one.word in _TEAM_NOUNS or Role.TEAM in one.could_be for one in tokens[at + 1 : at + 3])
        if roles[at] is Role.TEAM and token.word in ("my", "our") and not names_a_team:
            roles[at : at + 2] = [Role.ASKING if role is Role.TEAM else role for role in roles[at : at + 2]]


def _mark_relations(tokens: list[Token], roles: list[Role]) -> None:
    """Marks "my manager" as a person whom git does not know, so that it is not taken for the asker."""
    for at, token in enumerate(tokens):
        if token.word != "my":
            continue
        end = _end_of_relation(tokens, at)
        if end is None:
            continue
        before = tokens[at - 1].word if at else ""
        if before in _AUXILIARIES or (roles[at] is Role.ME and before not in _FOR_A_READER):
            roles[at:end] = [Role.PERSON] * (end - at)
        elif roles[at] is Role.ME:
            roles[at:end] = [Role.ASKING] * (end - at)


def _mark_standard_files(tokens: list[Token], roles: list[Role]) -> None:
    """Marks a word such as README or Makefile as the topic, if the question asks who."""
    if not any(token.word in ("who", "whose") for token in tokens):
        return
    for at, token in enumerate(tokens):
        if roles[at] in (Role.ASKING, Role.IGNORED) and token.typed.lower() in _STANDARD_FILES:
            roles[at] = Role.TOPIC


def _mark_misleading_words(tokens: list[Token], roles: list[Role], neutral_words: frozenset[str]) -> None:
    """Marks as having no place the words that look like a topic, a period or an exception, and are none."""
    words = [token.word for token in tokens]
    is_unknown = not (words[0] in neutral_words or tokens[0].could_be or tokens[0].stop or tokens[0].mistyped)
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
    """Groups the tokens into marks by these roles. Words of asking make no mark, and become the next one's lead."""
    marks: list[Mark] = []
    lead: list[str] = []
    last_token: Token | None = None
    for token, role in zip(tagged.tokens, roles, strict=True):
        earlier = marks[-1] if marks and marks[-1].role is role else None
        touches = earlier is not None and earlier.tokens[-1] is last_token
        if role is Role.ASKING:
            lead = [] if token.stop else [*lead, token.word]
        elif earlier and touches and _is_one_name(earlier.tokens[-1], token, role):
            earlier.tokens.append(token)
            earlier.typed = tagged.text[earlier.tokens[0].start : token.end]
        else:
            mark = Mark(role, [token], token.typed, " ".join(lead))
            if earlier and (lead or touches):
                mark.listed = _continues_list(earlier, mark.lead)
            marks.append(mark)
            lead = []
        last_token = token
    _note_negations(marks)
    for mark in marks:
        text_after = tagged.text[mark.tokens[-1].end :]
        if mark.lead.endswith("leave") and text_after.startswith(" out"):  # As in "leave me out".
            mark.negated = True
    return marks


def _continues_list(earlier: Mark, between: str) -> bool:
    """Says whether the words between two marks of one role make a list of them."""
    if not _LIST.fullmatch(between):
        return False
    return not between or earlier.tokens[-1].stop or bool(re.search("and|or|plus", between))


def _likeliest_role(token: Token, chances: dict[str, float]) -> Role:
    """Returns the role that the tagger finds likeliest, among those that the token can have."""
    if token.tags and token.tags.sure:
        return Role.PERIOD
    likeliest = max(_possible_roles(token), key=lambda role: chances.get(role, 0))
    if token.tags and likeliest is Role.IGNORED:
        return Role.PERIOD
    return likeliest


def _possible_roles(token: Token) -> list[Role]:
    """Returns the roles that the tagger may choose from. It may not make a mention a topic, or "the" a person."""
    if token.sure:
        roles = [token.sure, Role.ASKING, Role.IGNORED]
        if token.sure is Role.PERSON:
            roles.append(Role.AWAY)
        if not token.slack_id and "@" not in token.typed:
            roles.append(Role.TOPIC)
    else:
        roles = list(Role)
        if token.word not in _FIRST_PERSON:
            roles.remove(Role.ME)
    may_be_a_name = token.capital or (Role.PERSON in token.could_be and token.word in _ALSO_NAMES)
    if token.word in GRAMMAR and not may_be_a_name:
        return [role for role in roles if role not in (Role.PERSON, Role.AWAY)]
    return roles


def _is_one_name(before: Token, token: Token, role: Role) -> bool:
    """Says whether two neighbouring tokens of one role name one thing together."""
    is_one_shorthand = before.start == token.start
    if role is Role.IGNORED or is_one_shorthand:
        return True
    if before.stop or before.possessive or role in (Role.KIND, Role.ME):
        return False
    if role is Role.TOPIC:
        return True
    if role in (Role.PERIOD, Role.REPO) and role in before.could_be:
        return False
    return not _is_whole_name(before, role) and not _is_whole_name(token, role)


def _is_whole_name(token: Token, role: Role) -> bool:
    return bool(token.sure) or (role in token.could_be and " " in token.typed)


def _note_negations(marks: list[Mark]) -> None:
    """Notes which marks are to be left out. A negation covers the list that follows it."""
    for at, mark in enumerate(marks):
        mark.negated = _has_own_negation(mark)
        if at == 0 or not marks[at - 1].negated:
            continue
        earlier = marks[at - 1]
        if _is_joined_to(earlier, mark):
            mark.negated = True
        elif mark.listed:
            # A comma alone ends the negation, as in "not March, April", unless the list goes on to an "and".
            has_conjunction = any(later.role is mark.role and later.listed and later.lead for later in marks[at:])
            mark.negated = not earlier.tokens[-1].stop or has_conjunction


def _has_own_negation(mark: Mark) -> bool:
    """Says whether the mark's role, or the words that lead up to it, say to leave it out."""
    if mark.role is Role.AWAY or _NEGATION.search(mark.lead):
        return True
    earlier_words, _, last_word = mark.lead.rpartition(" ")
    if mark.role is Role.KIND and last_word in ("no", "non"):
        return True
    # One word may describe the kind, as in "skip the dep bumps".
    if mark.role is Role.KIND and last_word not in GRAMMAR and _NEGATION.search(earlier_words):
        return True
    # In "without the merges and version bumps", what the list opens with has no role.
    before_list = re.fullmatch(r"(.+?)(?: \w+){1,2} (?:and|or)(?: \w+)?", mark.lead)
    return bool(before_list and _NEGATION.search(before_list[1].removesuffix(" the")))


def _is_joined_to(earlier: Mark, mark: Mark) -> bool:
    """Says whether a conjunction joins two people, or a topic and a kind of work, as in "Ann or me"."""
    roles = {earlier.role, mark.role}
    if roles <= {Role.PERSON, Role.ME}:
        return mark.lead in ("and", "or", "nor")
    return roles == {Role.TOPIC, Role.KIND} and mark.lead in ("and", "or")
