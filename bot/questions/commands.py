"""Requests that change something. They are read from the words as typed, with no allowance for typos."""

import re

from bot.questions.context import Context
from bot.questions.doubts import Name, clarify, resolve
from bot.questions.people import list_people
from bot.questions.question import OPEN, Intent, Problem, Question
from bot.questions.sentence import Role
from bot.questions.vocabulary import FILLER, GRAMMAR
from profiles.scope import Scope

_POLITE = re.compile(
    r"^(?:(?:hi|hey|hello|please|pls|plz|(?:can|could|would) you|i(?: want| would like|'d like) to)[,!]? )+"
    r"|(?:,? (?:please|pls|plz|thanks))?[.!?]*$",
    re.IGNORECASE,
)
_REPO = r"(?:the |a )?(?:repo(?:sitory)?\b ?)?"
_HERE = r"(?: (?:me|us|this channel|the channel|here))?"
_DIGEST = r"(?: (?:the )?(?:monthly )?digests?(?: (?:for|of))?)?"
_BYLINES = (
    r"(?: (?:from|of|to|in|into) (?:bylines|this|everything|(?:the |all )?(?:bot|answers|digests?|profiles|lists)))?"
)
_COMMANDS = (
    (Intent.OPT_OUT, rf"(?:opt[ -]?(?:me )?out|hide me|hide my profile|remove me|stop tracking me){_BYLINES}()"),
    (
        Intent.OPT_IN,
        rf"(?:opt[ -]?(?:me )?(?:back )?in|unhide me|unhide my profile|show me again){_BYLINES}(?: again)?()",
    ),
    (Intent.UNSUBSCRIBE, rf"unsubscribe{_HERE}(?: from)?{_DIGEST}(?: (.+))?"),
    (
        Intent.UNSUBSCRIBE,
        r"(?:stop(?: sending| posting)?|cancel|end|turn off|switch off|disable) (?:the |my |our |this )?"
        r"(?:monthly |weekly )?(?:digests?|subscription)(?: here| in this channel| for this channel)?()",
    ),
    (Intent.TEAM, r"teams? ((?:add|create|make|remove|delete)\b.*)"),
    (Intent.SUBSCRIBE, rf"subscribe{_HERE}(?: to)?{_DIGEST}(?: (.+))?"),
    (Intent.ADD, rf"(?:repo add|add|track(?= \S*/))(?: {_REPO})?(\S*(?: --?\S+.*| \S*[/:].*)?)(?<!\bme)"),
    (Intent.REMOVE, rf"(?:repo remove|remove|untrack|stop tracking)(?: {_REPO}(\S*)(?: repo(?:sitory)?)?)?"),
    (Intent.RESTRICT, rf"restrict(?: {_REPO}(\S*(?: (?:to )?(?:<?#.+|this channel|here))?))?"),
    (Intent.UNRESTRICT, rf"unrestrict(?: {_REPO}(\S*))?"),
    (Intent.MERGE, r"merge (.+(?:,| and| &| with| into) .+|<?@\S+ <?@\S+)"),
    (
        Intent.RENAME,
        r"(?:call me|(?:set|change|update) my (?:display )?name (?:to|as)|rename me(?: to| as)?|name) (.+)",
    ),
    (Intent.CLAIM, r"claim(?: (?:the |my )?(?:(?:address|e-?mail|identity) )?(.+))?"),
)


def read_command(text: str, context: Context) -> Question | None:
    bare = _POLITE.sub("", text)
    # A full stop may belong to the argument: "add .", "call me Ann Jr."
    keep = "." * (len(text) - len(text.rstrip("."))) if re.search(r"(?:[ /]|\b[A-Z]|\b[JS]r)\.+$", text) else ""
    for intent, pattern in _COMMANDS:
        if match := re.fullmatch(pattern, bare + keep, re.IGNORECASE):
            argument = (match[1] or "").strip(' `"')
            if _reads_as_question(intent, bare, argument):
                return None
            return _command(Question(intent, argument=argument), context)
    return None


def _reads_as_question(intent: Intent, text: str, argument: str) -> bool:
    """Such as "name someone who knows Go" or "merge conflicts and rebasing: who do I ask?"."""
    words = argument.lower().split()
    if intent == Intent.RENAME and text.lower().startswith("name"):
        proper = argument.split()[0].istitle() if words else False
        return len(words) > 5 or (not proper and any(word in FILLER or word.isdigit() for word in words))
    if intent in (Intent.MERGE, Intent.CLAIM, Intent.RENAME):
        return bool({"who", "whom", "experts", "expert", "when", "if"} & set(words))
    return intent == Intent.ADD and bool(words) and words[0] in GRAMMAR


def _command(question: Question, context: Context) -> Question:
    if question.intent == Intent.MERGE:
        people = list_people(question.argument, context)
        if isinstance(people, Question):
            return people
        return resolve(question, context, people) if len(people) == 2 else clarify(Problem.MISSING_PERSON)
    if question.intent not in (Intent.REMOVE, Intent.RESTRICT, Intent.UNRESTRICT):
        return question
    name = question.argument.partition(" ")[0].strip('`"')
    if not name:
        return clarify(Problem.MISSING_REPO, pending=Question(question.intent, Scope(repos=(OPEN,))))
    return resolve(question, context, [Name(Role.REPO, name, context.directory.repos_named(name))])
