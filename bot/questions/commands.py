"""Requests that change something. They are read from the words as typed, with no allowance for typos."""

import re

from bot.questions.context import Context
from bot.questions.doubts import Name, clarify, resolve
from bot.questions.people import list_people
from bot.questions.question import OPEN, Intent, Problem, Question
from bot.questions.sentence import Role, unwrap
from bot.questions.vocabulary import CHATTER, FILLER, GRAMMAR, is_ordinary
from bot.questions.wish_words import wish_question
from bot.questions.wishes import STOP_DIGEST, may_edit_a_text, wishes_for_digest, wishes_to_stop
from profiles.scope import Scope

_POLITE = re.compile(
    r"^(?:(?:hi|hey|hello|please|pls|plz|(?:can|could|would) you|i(?: want| would like|'d like) to)[,!]? )+"
    r"|(?:,? (?:please|pls|plz|thanks)|(?<![.!?]))[.!?]*+$",
    re.IGNORECASE,
)
_REPO = r"(?:the |a )?(?:repo(?:sitory)?(?: |$))?"
_NAMED = r"\S*(?: repo(?:sitory)?)?"
_CHANNEL = (
    r"(?: (?:only|just|to|for|the|private|channel|members of|people in))*"
    r" (?:<#[^<>]+>|#[^\s#,]+|this channel|here)(?: (?:channel|members|only))*"
)
# Not "of the digest", which may as well mean unsubscribing.
_BYLINES = r"(?: (?:from|of|to|in|into) (?:bylines|everything|(?:the |all )?(?:bot|answers|profiles|lists)))?"
_COMMANDS = (
    (Intent.OPT_OUT, rf"(?:opt[ -]?(?:me )?out|hide me|hide my profile|remove me|stop tracking me){_BYLINES}()"),
    (Intent.OPT_IN, rf"(?:opt[ -]?(?:me )?(?:back )?in|unhide me|unhide my profile){_BYLINES}(?: again)?()"),
    (Intent.UNSUBSCRIBE, r"unsubscribe(?: me(?= ))?(?: (.+))?"),
    (
        Intent.UNSUBSCRIBE,
        r"(?:stop(?: sending| posting)?|cancel|end|turn off|switch off|disable) (?:the |my |our |this )?"
        r"(monthly |weekly )?(?:digests?|subscription)(?: here| in this channel| for this channel)?",
    ),
    (Intent.TEAM, r"teams? ((?:add|create|make|remove|delete)\b.*)"),
    (Intent.SUBSCRIBE, r"subscribe(?: me)?(?: (.+))?"),
    (Intent.ADD, rf"(?:repo add|add|track(?= \S*/))(?: {_REPO}|$)(\S*(?: -\S.*| [^\s/:]*[/:].*)?)(?<!\bme){_BYLINES}"),
    (Intent.REMOVE, rf"(?:repo remove|remove|untrack|stop tracking)(?: {_REPO}({_NAMED}){_BYLINES})?"),
    (Intent.RESTRICT, rf"(?:repo )?restrict(?: (?:access to )?{_REPO}({_NAMED}(?:{_CHANNEL})?))?"),
    (Intent.UNRESTRICT, rf"(?:repo )?unrestrict(?: {_REPO}({_NAMED}))?"),
    (Intent.MERGES, r"(?:(?:list|show|undo) (?:the |all |a |my )?(?:last |latest )?merges?|merges|unmerge(?: .+)?)()"),
    (Intent.MERGE, r"merge (.+(?:,| and| &| with| into) .+|<?@\S+ <?@\S+)"),
    (
        Intent.RENAME,
        r"(?:call me|(?:set|change|update) my (?:display )?name (?:to|as)|rename me(?: to| as)?|name) "
        r"(.+?)(?:,? (?:from now on|instead))?",
    ),
    (Intent.CLAIM, r"claim(?: (?:the |my )?(?:(?:address|e-?mail|identity) )?(.+))?"),
)
"""The forms of each command. A pattern's one group is the command's argument."""
_DIGEST = r"(?:the |my |our |this )?(?:monthly |weekly )?(?:digests?|subscription)"
_MYSELF = r"(?:me|myself|my (?:name|profile|data|details))"
_PUBLIC = r"(?:the |my |our |this |your |all |any )?(?:monthly |weekly )?(?:digests?|answers|lists|bot|bylines)"
_NAMING = r"(?:name|naming|mention|mentioning|track|tracking|profile|profiling)"
_ATTEMPTS = (
    (Intent.TEAM, r"(?:add|remove|create|delete|rename) (?:.* )?team\b.*|(?:make a|new) (?:new )?team(?: called .+)?"),
    (Intent.TEAM, r"teams? (?:rename|edit|join|leave|rm)\b.*"),
    (Intent.OPT_OUT, r"opt[ -]?(?:\S+ )?out\b.*|(?:hide|remove|delete|forget|stop tracking) (?:me|my)\b.*"),
    (Intent.OPT_OUT, rf"(?:take|leave|keep|drop|exclude|erase) {_MYSELF} (?:out of|off|off of|from) {_PUBLIC}.*"),
    (Intent.OPT_OUT, rf"(?:(?:don'?t|do not|never|stop) {_NAMING}|anonymi[sz]e|erase) {_MYSELF}(?: .*)?"),
    (Intent.OPT_IN, r"opt[ -]?(?:\S+ )?(?:back )?in(?:to)?\b.*|unhide\b.*|show me again"),
    (Intent.UNSUBSCRIBE, r"un-?sub(?:scribe)?\b.*"),
    (Intent.UNSUBSCRIBE, rf"(?:pause|mute|snooze|suspend|skip) {_DIGEST}.*"),
    (Intent.SUBSCRIBE, r"subscribe\b.*"),
    (Intent.UNRESTRICT, r"(?:repo )?un-?restrict\b.*|(?:lift|remove) (?:\S+ )?restrictions?\b.*|make \S+ public"),
    (Intent.RESTRICT, r"(?:repo )?restrict\b.*|(?:limit|lock|hide|move) .*#\D.*|make \S+ (?:private|secret)\b.*"),
    (Intent.REMOVE, r"(?:repo )?(?:remove|delete|untrack|stop tracking) (?!.*\b(?:digest|subscription|post)).+"),
    (Intent.ADD, r"(?:repo )?(?:add|track) .*(?:/|\brepo).*"),
    (Intent.RENAME, r"call me|rename\b.*|(?:set|change|update) my (?:display )?name\b.*"),
)
"""Failed attempts at each command. Read as a question, one would get an answer that looks like success."""
_HOW = re.compile(
    r"(?:how (?:to|(?:do|can|would) i)|(?:can|may) i|what (?:happens )?(?:if|when) i)"
    r" (opt[ -]?(?:back )?(?:in|out)|(?:set|change) my (?:display )?name)"
)
_ASKS = {"who", "whom", "experts", "expert", "owners", "what", "when", "if"}
_LASTING = re.compile(rf"\b(?:digests?|subscription|bylines)\b|^remove {_MYSELF}\b")
"""After an answer, "remove Ann" narrows the question. With these words it is meant to last."""
_MERGE_THINGS = ("commit", "commits", "conflict", "conflicts", "request", "requests", "queue", "queues")
_REFERS_BACK = re.compile(r"(?:restrict|add|remove|make) (?:(?:that|this|it|them|those|to) [^#]*|.* (?:too|as well))")


def read_command(text: str, context: Context) -> Question | None:
    """Returns the command that the text is, or None. A failed attempt at one has the problem `MALFORMED`."""
    awaits_topic = context.previous and context.previous.problem is Problem.MISSING_TOPIC
    copied = re.fullmatch(r"`+([^`]+)`+", text)  # Replies show commands as code.
    if copied and not awaits_topic:
        text = unwrap(copied[1])
    bare = _POLITE.sub("", text)
    with_own_stops = bare + _own_full_stops(text)
    for intent, pattern in _COMMANDS:
        if match := re.fullmatch(pattern, with_own_stops, re.IGNORECASE | re.DOTALL):
            return _matched_command(intent, match[1] or "", text, bare, context)
    attempt = _attempt(bare.lower(), context)
    if attempt and attempt.intent in (Intent.OPT_OUT, Intent.OPT_IN):
        return attempt
    follows_model = context.previous is not None and context.previous.intent == Intent.MODEL
    if wishes_for_digest(bare) and not (follows_model and may_edit_a_text(bare)):
        return wish_question(bare, context)
    if attempt:
        return attempt
    return Question(STOP_DIGEST) if wishes_to_stop(bare) else None


def _own_full_stops(text: str) -> str:
    """Returns the full stops at the end of the text if they belong to the argument, as in "add ." and "Ann Jr."."""
    if not re.search(r"(?:[ /]|\b[A-Z]|\b[JS]r)\.+$", text):
        return ""
    return text.removeprefix(text.rstrip("."))


def _matched_command(intent: Intent, typed: str, text: str, bare: str, context: Context) -> Question | None:
    """Returns the command whose form the text has, unless it is a question after all.

    `typed` is the argument with any quotes around it, and `bare` is the text without its politeness.
    """
    argument = typed.strip(' `"')
    if _reads_as_question(intent, bare, argument):
        return None
    if intent == Intent.ADD and _widens_question(bare, argument, context):
        return None
    # "Can you unsubscribe?" is a request, but "unsubscribe?" only wonders.
    only_wonders = text.endswith("?") and text.startswith(bare) and intent != Intent.MERGES
    renames_to_no_name = intent == Intent.RENAME and not _could_be_name(argument)
    claims_no_identity = intent == Intent.CLAIM and _is_talk_of_commits(typed)
    if only_wonders or renames_to_no_name or claims_no_identity:
        return Question(intent, problem=Problem.MALFORMED)
    return _with_names_resolved(Question(intent, argument=argument), context)


def _attempt(text: str, context: Context) -> Question | None:
    """Returns the command that the text sets out to be, as malformed, or None if it is no attempt at one."""
    if how := _HOW.fullmatch(text):
        text = how[1]
    words = re.findall(r"[\w./-]+", text)
    membership = re.fullmatch(r"(?:add .+ to|remove .+ from) (.+)", text, re.DOTALL)
    if membership and context.directory.teams_named(membership[1]):
        return Question(Intent.TEAM, problem=Problem.MALFORMED)
    about_repo = any(word.startswith("repo") or context.directory.repos_named(word) for word in words)
    follows_up = context.previous and text.startswith(("add ", "remove ")) and not about_repo
    narrows_question = (follows_up or _REFERS_BACK.fullmatch(text)) and not _LASTING.search(text)
    if narrows_question or (_ASKS & set(words) and "<#" not in text):
        return None
    for intent, pattern in _ATTEMPTS:
        if re.fullmatch(pattern, text, re.DOTALL):
            return Question(intent, problem=Problem.MALFORMED)
    return None


def _reads_as_question(intent: Intent, text: str, argument: str) -> bool:
    """Says whether it only opens like a command, as "name someone who knows Go" and "merge conflicts and ..." do."""
    words = argument.lower().split()
    if intent == Intent.RENAME and text.lower().startswith("name"):
        typed = argument.split()
        ends_in_noun = len(typed) > 1 and typed[-1].islower() and is_ordinary(typed[-1])
        has_chatter = any(word in FILLER or word.lower() in CHATTER or word.isdigit() for word in typed)
        return len(typed) > 5 or ends_in_noun or has_chatter
    if intent == Intent.MERGE and words[0] in _MERGE_THINGS:
        return True
    if intent in (Intent.MERGE, Intent.CLAIM, Intent.RENAME):
        return bool(_ASKS & set(words))
    return intent == Intent.ADD and bool(words) and words[0] in GRAMMAR


def _widens_question(text: str, argument: str, context: Context) -> bool:
    """Says whether it adds a folder to the last question. "Add src/billing" then names no repository on GitHub."""
    if not context.previous or text.lower() != f"add {argument.lower()}":
        return False
    return context.history.has_path(argument, ())


def _could_be_name(typed: str) -> bool:
    """Says whether somebody could want to be called this. A mention cannot be a name, nor can "back later"."""
    is_talk = " " in typed and typed.islower() and all(map(is_ordinary, typed.split()))
    return bool(typed) and not (is_talk or "<" in typed or typed.startswith("@"))


def _is_talk_of_commits(typed: str) -> bool:
    """Says whether the words are a phrase such as "my commits", and no identity. In quotes, any are a name."""
    words = set(typed.split()) - {"will", "do", "he", "an", "so"}  # These are also names.
    return "@" not in typed and typed[:1] not in '"`' and bool(words & (GRAMMAR | {"commit", "commits", "work"}))


def _with_names_resolved(question: Question, context: Context) -> Question:
    """Looks up the two people of a merge, or the repository that a command removes or restricts."""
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
