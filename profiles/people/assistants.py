"""AI coding tools. A bare name never tells one: people are called Claude, Devin and Jules."""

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
_PERSON = re.compile(r"(claude|devin|jules) (?!code|opus|sonnet|haiku|ai\b|agent|cli\b)[a-z'-]+")
UNNAMED_TOOL = "Other"

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_ALSO_PEOPLE = word_set("claude devin jules kimi")
_FAMILIES = frozenset(_BY_WORD) | word_set("""
    codestral deepseek devstral glm gpt grok haiku kimi llama minimax mistral opus qwen sonnet
""")
_MAKERS = word_set("anthropic github google meta moonshot openai xai")
_KINDS = word_set("agent ai assistant cli code coder coding llm swe")
_TIERS = _KINDS | word_set("codex flash haiku instruct opus sonnet thinking turbo")
_VERSION = re.compile(r"(?<!\d)\d\.\d|[ -][a-z]?\d[a-z]?(?![^ -])")
_OTHER_DUTIES = word_set("autofix build ci deploy release review reviewer scanning security sync")
# These write a no-reply address for people who keep their own private.
_HOSTS = word_set("bitbucket codeberg crowdin gitcode gitea gitee github gitlab launchpad transifex weblate")


def tool_behind(name: str, email: str) -> str | None:
    """The tool that signs with this name and lower-case address."""
    if is_reviewer(email):
        return None
    if email.endswith(_NOREPLY) and (tool := _BY_LOGIN.get(email.removesuffix(_NOREPLY).rpartition("+")[2])):
        return tool
    if tool := _BY_ADDRESS.get(email):
        return tool
    name = without_asides(name[:LONGEST_NAME])
    if name.endswith(" Ai"):  # A family name.
        return None
    words = _TOKEN.findall(name := name.lower())
    if words and (_is_model(name, words, email) or _is_product(words, email)):
        return _listed(name)
    return None


def tool_beside(name: str, email: str, author_name: str, author_email: str) -> str | None:
    """Weaker signs, which count only for a co-author: a borrowed mailbox, or one word at a maker's no-reply address."""
    words = spell(name).words
    if len(words) != 1:
        return None
    address, author = read_address(email), read_address(author_email)
    if address.domain == author.domain:
        borrowed = address.local == author.local and words[0] not in spell(author_name).joined + author.local
        return _listed(words[0]) if borrowed and words[0] in _FAMILIES else None
    return _listed(words[0]) if _is_makers_no_reply(address) else None


def is_reviewer(email: str) -> bool:
    return email.startswith(_REVIEWERS)


def tool_named(text: str) -> str | None:
    """The tool in the value of a trailer such as `Assisted-by:`, which can also name a person or a script."""
    text = text.lower()
    if _PERSON.fullmatch(text):
        return None
    return _listed(text) if _TOOL_WORD.search(text) or _SOME_MODEL.search(text) else None


def _listed(text: str) -> str:
    return _BY_WORD[known[1]] if (known := _TOOL_WORD.search(text)) else UNNAMED_TOOL


def _is_model(name: str, words: list[str], email: str) -> bool:
    """A family with a maker, a tier or a version: "OpenAI Codex", "Gemini CLI", "GPT-5"."""
    made = words[0] in _MAKERS
    if _FAMILIES.isdisjoint(words[made : made + 1]):
        return False
    rest = words[made + 1 :]
    if " " not in name and (email.endswith(_NOREPLY) or (words[0] in _ALSO_PEOPLE and len(rest) < 2)):
        return rest == ["code"] and words[0] == "claude"  # Otherwise a login, such as "devin-2".
    if _VERSION.search(name) and (words[made] not in _ALSO_PEOPLE or "." in name or len(rest) > 1):
        return True
    if not rest:
        return made or words[0] in ("chatgpt", "copilot", "openhands")
    return not rest[-1].isdigit() and _TIERS.issuperset(word for word in rest if not word.isdigit())


def _is_product(words: list[str], email: str) -> bool:
    """The address belongs to no person, and it or the name speaks of AI."""
    if not _OTHER_DUTIES.isdisjoint(words):
        return False
    if "[bot]" in email:
        return "assist" not in words and not (_KINDS - {"cli", "code"} | _FAMILIES).isdisjoint(words)
    address = read_address(email)
    brand = "".join(word for word in words if word not in _KINDS)
    if not brand or address.login:
        return not brand and len(words) > 1
    label, _, ending = address.domain.rpartition(".")
    label = squash(label.rpartition(".")[2])
    known, says_so = words[0] in _FAMILIES - _ALSO_PEOPLE, words[-1] in _KINDS
    if _is_makers_no_reply(address):
        return known or says_so or (ending == "ai" and label in (brand, words[0]))
    if known and (words[0] == label or f"+{brand}" in email):
        return True
    return _is_at_its_own_address(words, brand, address.local, label, ending)


def _is_at_its_own_address(words: list[str], brand: str, mailbox: str, label: str, ending: str) -> bool:
    """People have quill@quill.dev too, so a name that is the domain's needs another sign, as in amp@ampcode.com."""
    if mailbox == f"{brand}-agent" or (mailbox in ("agent", "assistant") and (len(words) == 1 or words[-1] in _KINDS)):
        return True
    if not label.startswith(brand):
        return False
    suffix = label.removeprefix(brand)
    if words[-1] in _KINDS:
        return not suffix or suffix in _KINDS
    return len(words) == 1 and mailbox == brand and (suffix in _KINDS or (not suffix and ending in ("ai", "bot")))


def _is_makers_no_reply(address: Address) -> bool:
    domain = address.domain
    if not is_no_reply(address.local) or is_computer(domain) or is_no_reply(domain) or domain in TEMPLATE_DOMAINS:
        return False
    return squash(address.local) in ("noreply", "donotreply") and _HOSTS.isdisjoint(domain.split("."))
