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
"""What sets out to be a command. Read as a question, it would get an answer that looks like success."""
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
    is_topic = context.previous and context.previous.problem is Problem.MISSING_TOPIC
    if not is_topic and (copied := re.fullmatch(r"`+([^`]+)`+", text)):  # Replies show commands as code.
        text = unwrap(copied[1])
    bare = _POLITE.sub("", text)
    # A full stop may belong to the argument: "add .", "call me Ann Jr."
    keep = "." * (len(text) - len(text.rstrip("."))) if re.search(r"(?:[ /]|\b[A-Z]|\b[JS]r)\.+$", text) else ""
    for intent, pattern in _COMMANDS:
        if match := re.fullmatch(pattern, bare + keep, re.IGNORECASE | re.DOTALL):
            argument = (match[1] or "").strip(' `"')
            if _reads_as_question(intent, bare, argument):
                return None
            if intent == Intent.ADD and _widens_question(bare, argument, context):
                return None
            # "Can you unsubscribe?" is a request, but "unsubscribe?" only wonders.
            wonders = text.endswith("?") and text.startswith(bare) and intent != Intent.MERGES
            no_name = intent == Intent.RENAME and not _could_be_name(argument)
            if wonders or no_name or (intent == Intent.CLAIM and _is_talk_of_commits(match[1] or "")):
                return Question(intent, problem=Problem.MALFORMED)
            return _command(Question(intent, argument=argument), context)
    attempt = _attempt(bare.lower(), context)
    if attempt and attempt.intent in (Intent.OPT_OUT, Intent.OPT_IN):
        return attempt
    follows_model = context.previous is not None and context.previous.intent == Intent.MODEL
    if wishes_for_digest(bare) and not (follows_model and may_edit_a_text(bare)):
        return wish_question(bare, context)
    return attempt or (Question(STOP_DIGEST) if wishes_to_stop(bare) else None)


def _attempt(text: str, context: Context) -> Question | None:
    text = how[1] if (how := _HOW.fullmatch(text)) else text
    words = re.findall(r"[\w./-]+", text)
    into = re.fullmatch(r"(?:add .+ to|remove .+ from) (.+)", text, re.DOTALL)
    if into and context.directory.teams_named(into[1]):
        return Question(Intent.TEAM, problem=Problem.MALFORMED)
    about_repo = any(word.startswith("repo") or context.directory.repos_named(word) for word in words)
    follows_up = context.previous and text.startswith(("add ", "remove ")) and not about_repo
    narrows_question = (follows_up or _REFERS_BACK.fullmatch(text)) and not _LASTING.search(text)
    if narrows_question or (_ASKS & set(words) and "<#" not in text):
        return None
    tried = (intent for intent, pattern in _ATTEMPTS if re.fullmatch(pattern, text, re.DOTALL))
    return next((Question(intent, problem=Problem.MALFORMED) for intent in tried), None)


def _reads_as_question(intent: Intent, text: str, argument: str) -> bool:
    """Such as "name someone who knows Go" or "merge conflicts and rebasing: who do I ask?"."""
    words = argument.lower().split()
    if intent == Intent.RENAME and text.lower().startswith("name"):
        typed = argument.split()
        ends_in_noun = len(typed) > 1 and typed[-1].islower() and is_ordinary(typed[-1])
        return len(typed) > 5 or ends_in_noun or any(w in FILLER or w.lower() in CHATTER or w.isdigit() for w in typed)
    if intent == Intent.MERGE and words[0] in _MERGE_THINGS:
        return True
    if intent in (Intent.MERGE, Intent.CLAIM, Intent.RENAME):
        return bool(_ASKS & set(words))
    return intent == Intent.ADD and bool(words) and words[0] in GRAMMAR


def _widens_question(text: str, argument: str, context: Context) -> bool:
    """After an answer, "add src/billing" names a folder and no repository on GitHub."""
    return (
        bool(context.previous) and text.lower() == f"add {argument.lower()}" and context.history.has_path(argument, ())
    )


def _could_be_name(typed: str) -> bool:
    """Not "back later", nor a mention."""
    is_talk = " " in typed and typed.islower() and all(map(is_ordinary, typed.split()))
    return bool(typed) and not (is_talk or "<" in typed or typed.startswith("@"))


def _is_talk_of_commits(typed: str) -> bool:
    """As in "claim my commits" or "claim nightowl for Boris". In quotes, any words are a name."""
    words = set(typed.split()) - {"will", "do", "he", "an", "so"}  # These are also names.
    return "@" not in typed and typed[:1] not in '"`' and bool(words & (GRAMMAR | {"commit", "commits", "work"}))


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
