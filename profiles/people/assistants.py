"""AI coding tools, known by address and exact marker. Never by name: people are called Claude, Devin and Jules."""

import re

_BY_ADDRESS = {
    "noreply@anthropic.com": "Claude Code",
    "claude@anthropic.com": "Claude Code",
    "codex@openai.com": "Codex",
    "noreply@openai.com": "Codex",
    "cursoragent@cursor.com": "Cursor",
    "cursor@cursor.com": "Cursor",
    "copilot@github.com": "Copilot",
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


def tool_at(email: str) -> str | None:
    """The tool that commits under this lower-case address."""
    if email.endswith(_NOREPLY) and not is_reviewer(email):
        return _BY_LOGIN.get(email.removesuffix(_NOREPLY).rpartition("+")[2])
    return _BY_ADDRESS.get(email)


def is_reviewer(email: str) -> bool:
    return email.startswith(_REVIEWERS)


def tool_named(text: str) -> str | None:
    """The tool in the value of a trailer such as `Assisted-by:`, which can also name a person or a script."""
    text = text.lower()
    if _PERSON.fullmatch(text):
        return None
    if known := _TOOL_WORD.search(text):
        return _BY_WORD[known[1]]
    return UNNAMED_TOOL if _SOME_MODEL.search(text) else None
