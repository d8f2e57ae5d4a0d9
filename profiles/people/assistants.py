"""Recognising AI coding tools. A bare name never tells one: people are called Claude, Devin and Jules."""

import re

from profiles.people.addresses import TEMPLATE_DOMAINS, Address, is_computer, is_no_reply, read_address, squash
from profiles.people.spellings import LONGEST_NAME, spell, without_asides
from profiles.text import word_set

_BY_ADDRESS = {
    "noreply@anthropic.com": "Claude Code",
    "claude@anthropic.com": "Claude Code",
    "codex@openai.com": "Codex",
    "noreply@openai.com": "Codex",
    "cursoragent@cursor.com": "Cursor",
    "cursor@cursor.com": "Cursor",
    "copilot@github.com": "Copilot",
    "junie@jetbrains.com": "Junie",
    "openhands@all-hands.dev": "OpenHands",
    "noreply@aider.chat": "Aider",
    "aider@aider.chat": "Aider",
}
_BY_LOGIN = {
    "claude[bot]": "Claude Code",
    "chatgpt-codex-connector[bot]": "Codex",
    "cursor[bot]": "Cursor",
    "copilot": "Copilot",
    "copilot-swe-agent[bot]": "Copilot",
    "devin-ai-integration[bot]": "Devin",
    "google-labs-jules[bot]": "Jules",
}
# Accepting a review comment adds these as co-authors. That says little about how the change was written.
_REVIEWERS = ("175728472+copilot@", "176961590+gemini-code-assist[bot]@")
_NOREPLY = "@users.noreply.github.com"

# In a trailer that exists to name a tool, a name is enough.
_BY_WORD = {
    "aider": "Aider",
    "amp": "Amp",
    "chatgpt": "ChatGPT",
    "claude": "Claude Code",
    "codex": "Codex",
    "copilot": "Copilot",
    "cursor": "Cursor",
    "devin": "Devin",
    "gemini": "Gemini",
    "jules": "Jules",
    "openhands": "OpenHands",
    "windsurf": "Windsurf",
}
_TOOL_WORD = re.compile(rf"\b({'|'.join(_BY_WORD)})(?![a-z])")
_SOME_MODEL = re.compile(r"\b(ai|llm|gpt|agent|model|opus|sonnet|deepseek|qwen|glm|kimi|grok|llama|mistral)(?![a-z])")
_PERSONS_FULL_NAME = re.compile(r"(claude|devin|jules) (?!code|opus|sonnet|haiku|ai\b|agent|cli\b)[a-z'-]+")
UNNAMED_TOOL = "Other"

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_ALSO_PEOPLE = word_set("claude devin jules kimi")
_MODEL_FAMILIES = frozenset(_BY_WORD) | word_set("""
    codestral deepseek devstral glm gpt grok haiku kimi llama minimax mistral opus qwen sonnet
""")
_MAKERS = word_set("anthropic github google meta moonshot openai xai")
_AI_WORDS = word_set("agent ai assistant cli code coder coding llm swe")
_TIERS = _AI_WORDS | word_set("codex flash haiku instruct opus sonnet thinking turbo")
_VERSION = re.compile(r"(?<!\d)\d\.\d|[ -][a-z]?\d[a-z]?(?![^ -])")
_OTHER_DUTIES = word_set("autofix build ci deploy release review reviewer scanning security sync")
# These write a no-reply address for people who keep their own private.
_CODE_HOSTS = word_set("bitbucket codeberg crowdin gitcode gitea gitee github gitlab launchpad transifex weblate")


def tool_behind(name: str, email: str) -> str | None:
    """Returns the AI tool that signs with this name and lower-case address, if one does."""
    if is_reviewer(email):
        return None
    if email.endswith(_NOREPLY):
        login = email.removesuffix(_NOREPLY).rpartition("+")[2]
        if login in _BY_LOGIN:
            return _BY_LOGIN[login]
    if email in _BY_ADDRESS:
        return _BY_ADDRESS[email]
    name = without_asides(name[:LONGEST_NAME])
    if name.endswith(" Ai"):  # Written like this, it is a family name.
        return None
    name = name.lower()
    words = _TOKEN.findall(name)
    if words and (_is_model(name, words, email) or _is_product(words, email)):
        return _canonical_name(name)
    return None


def tool_as_coauthor(name: str, email: str, author_name: str, author_email: str) -> str | None:
    """Returns the AI tool that a co-author with a name of one word is, by signs that are too weak for an author.

    The signs are a model's name on the author's own mailbox, and a no-reply address at a tool maker's domain.
    """
    words = spell(name).words
    if len(words) != 1:
        return None
    word = words[0]
    address = read_address(email)
    author = read_address(author_email)
    if address.domain == author.domain:
        is_authors_name = word in spell(author_name).joined + author.local
        is_tool = word in _MODEL_FAMILIES and address.local == author.local and not is_authors_name
    else:
        is_tool = _is_makers_no_reply(address)
    return _canonical_name(word) if is_tool else None


def is_reviewer(email: str) -> bool:
    """Says whether the address is that of an AI tool that only reviews."""
    return email.startswith(_REVIEWERS)


def tool_named(text: str) -> str | None:
    """Returns the AI tool in a trailer such as `Assisted-by:`, whose value can also name a person or a script."""
    text = text.lower()
    if _PERSONS_FULL_NAME.fullmatch(text):
        return None
    return _canonical_name(text) if _TOOL_WORD.search(text) or _SOME_MODEL.search(text) else None


def _canonical_name(text: str) -> str:
    """Returns the name under which the tool in a lower-case text is counted."""
    known = _TOOL_WORD.search(text)
    return _BY_WORD[known[1]] if known else UNNAMED_TOOL


def _is_model(name: str, words: list[str], email: str) -> bool:
    """Says whether the name is a model family with a maker, a tier or a version, like "OpenAI Codex" or "GPT-5"."""
    has_maker = words[0] in _MAKERS
    after_maker = words[1:] if has_maker else words
    if not after_maker or after_maker[0] not in _MODEL_FAMILIES:
        return False
    family, *rest = after_maker

    # A name such as "devin-2" is somebody's login.
    may_be_login = email.endswith(_NOREPLY) or (words[0] in _ALSO_PEOPLE and len(rest) < 2)
    if " " not in name and may_be_login:
        return words == ["claude", "code"]
    if _VERSION.search(name) and (family not in _ALSO_PEOPLE or "." in name or len(rest) > 1):
        return True
    if not rest:
        return has_maker or family in ("chatgpt", "copilot", "openhands")
    if rest[-1].isdigit():
        return False
    return all(word in _TIERS or word.isdigit() for word in rest)


def _is_product(words: list[str], email: str) -> bool:
    """Says whether the address belongs to no person, and either it or the name speaks of AI."""
    if not _OTHER_DUTIES.isdisjoint(words):
        return False
    if "[bot]" in email:
        signs = (_AI_WORDS - {"cli", "code"}) | _MODEL_FAMILIES
        return "assist" not in words and not signs.isdisjoint(words)
    brand = "".join(word for word in words if word not in _AI_WORDS)
    if not brand:  # The name is nothing but words such as "AI Assistant".
        return len(words) > 1
    address = read_address(email)
    if address.login:
        return False

    # In mail.quill.ai, the label is "quill" and the ending is "ai".
    host, _, ending = address.domain.rpartition(".")
    label = squash(host.rpartition(".")[2])
    is_known_family = words[0] in _MODEL_FAMILIES - _ALSO_PEOPLE
    if _is_makers_no_reply(address):
        is_at_own_ai_domain = ending == "ai" and label in (brand, words[0])
        return is_known_family or words[-1] in _AI_WORDS or is_at_own_ai_domain
    if is_known_family and (words[0] == label or f"+{brand}" in email):
        return True
    return _is_at_its_own_address(words, brand, address.local, label, ending)


def _is_at_its_own_address(words: list[str], brand: str, mailbox: str, label: str, ending: str) -> bool:
    """Says whether the address is named after the product.

    People have quill@quill.dev too, so a name that is the domain's needs another sign, as in amp@ampcode.com.
    """
    ends_in_ai_word = words[-1] in _AI_WORDS
    if mailbox == f"{brand}-agent":
        return True
    if mailbox in ("agent", "assistant") and (len(words) == 1 or ends_in_ai_word):
        return True
    if not label.startswith(brand):
        return False
    suffix = label.removeprefix(brand)
    if ends_in_ai_word:
        return not suffix or suffix in _AI_WORDS
    if len(words) > 1 or mailbox != brand:
        return False
    if suffix:
        return suffix in _AI_WORDS
    return ending in ("ai", "bot")


def _is_makers_no_reply(address: Address) -> bool:
    """Says whether the address is noreply@ at a real domain that is not a code host's."""
    domain = address.domain
    if not is_no_reply(address.local) or is_computer(domain) or is_no_reply(domain) or domain in TEMPLATE_DOMAINS:
        return False
    return squash(address.local) in ("noreply", "donotreply") and _CODE_HOSTS.isdisjoint(domain.split("."))
