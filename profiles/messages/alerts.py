"""Whether a change breaks its users' code, and whether it is a security fix."""

import re
from collections.abc import Callable, Iterable, Iterator

from profiles.kinds.prefix import kind_named
from profiles.text import word_set

_QUOTED = re.compile(r"```.*?(?:```|\Z)|<(details|blockquote)>.*?(?:</\1>|\Z)", re.DOTALL)
# What a bot quotes from a dependency's own notes is not about this change.
_UPSTREAM_NOTES = re.compile(r"\n(?:#{1,4} release notes\n+<details>|- \[(?:release notes|changelog|commits)\]\()")
_BULLET = re.compile(r"[ \t]*+(?:[-*+]|\d{1,2}\.) ")
_TICKED = re.compile(r"[ \t]*+[-*] +\[x\] [^\w\n]*+")
_SENTENCE_END = re.compile(r"[.!?;] ")
_DOUBT = re.compile(
    r"\b(?:no|not|non|never|nor|neither|none|without|if|whether|would|unless|avoid\w*|next|future|upcoming|n/a"
    r"|zero|false positives?)\b|n['’]t\b|\?|没有|不是|无|なし|없"
)

_EXCLAIMED = re.compile(r"(?<![\w!])(\w{1,20}+)(?:(?:\([^()]{0,80}\))?!|!\([^()]{0,80}\))[:：]")
_TAGGED_BREAKING = re.compile(
    r"(?:^|[\[(【]|[:,\]] ?)\W{0,3}breaking(?:[ _-]changes?)?\W{0,2}(?:[\])】:,!]|$)|\[bc[ -]break"
)
_BREAKING_FOOTER = re.compile(r"\n[ \t*#⚠️]{0,8}breaking(?:[ -]changes?\**(?::|(?=\n))|\**:)[^\w#\[]{0,8}+([^\n]{0,60})")
_DENIAL = re.compile(
    r"(?:none|n/a|na|nope|not applicable|there (?:are|is) no|if (?:any|this|yes|so)|does this|is this|describe)\b"
    r"|no(?:thing)?(?! \w)|no (?:\w+ )?(?:breaking|changes?)\b|\[ \]|\[x\] no\b|#|$"
)
_BREAKING_WORDS = re.compile(
    r"\bbreaking(?: \w+)? change|\b(?:api|abi|semver|bc)[ -]break|\bbackwards?[ -]incompatible"
    r"|\bincompatible (?:api )?change|\bbreak(?:s|ing)? (?:the )?(?:backwards?[ -]|api |abi )?compat"
    r"|\bbreaks the (?:public )?(?:api|abi)\b"
    r"|破坏性(?:变更|更改|改动)|不兼容(?:的)?(?:变更|更改|改动)|破壊的変更|ломающ\w{1,4} изменени|inkompatible änderung"
    r"|changement (?:cassant|incompatible)|cambio incompatible|mudança incompatível"
)
_NO_LONGER_COMPATIBLE = re.compile(r"\bis (?:not|no longer) backwards?[ -]compatible")
# Adapting to somebody else's breaking change, or writing one down, breaks nothing.
_OTHERS_BREAKAGE = re.compile(
    r"\b(?:fix\w*|adapt\w*|handl\w+|address\w*|revert\w*|undo|document\w*|docs?|mention\w*|notes?(?! that)"
    r"|detect\w*|upstream|due to|because of|for|after|from|with|about|of|around"
    r"|had|has|introduced|made|was|were)\b"
)
_OWN_BREAKAGE = re.compile(r"^\W*$|\b(?:this|these|it|which|technically|is an?|are|makes|introduces|we.re|there.s)\b")
_ASIDE = re.compile(r"\([^()]{0,60}\) ")
_MAY_BREAK = re.compile(
    r"break(?:ing\W{1,4}(?:\w+\s)?change|ing\**:|(?:s|ing)?\s(?:the\s)?(?:back|compat|public|a[pb]i))"
)
_BREAKING_HINTS = (
    *("incompat", "inkompat", "not backward", "longer backward", "api break", "abi break", "bc break"),
    *("semver", "cassant", "破坏性", "不兼容", "破壊的", "ломающ"),
)
_BREAKING_LABEL = re.compile(
    r"(?<!non.)(?<!non)(?<!not.)(?<!no.)breaking|semver\W{0,2}major|(?:api|bc)\W?break|incompat"
)

_TAGGED_SECURITY = re.compile(
    r"(?:security|sec|vuln|安全|セキュリティ|보안|безопасность|sicherheit|sécurité|seguridad|segurança)!? ?[:：]"
    r"|(?:\w{0,3}fix|chore|build|deps)\((?:security|sec)\)|\[安全\]|🔒|:lock:"
)
_ADVISORY = re.compile(r"\b(?:cve-\d{4}-\d{4}|ghsa(?:-\w{4}){3}|(?:rustsec|pysec)-\d{4}-\d|go-20\d\d-\d{4})")
_SECURITY_WORDS = re.compile(
    r"\bsecurity[ -](?:fix|bug|issue|hole|flaw|patch|problem|risk|vuln|hardening)|\bvulnerab"
    r"|漏洞|安全(?:修复|问题|隐患)|脆弱性|セキュリティ修正|취약점|보안 (?:수정|패치)"
    r"|уязвимост|sicherheitslücke|schwachstelle|faille de sécurité|vulnérab"
)
_ATTACKS = re.compile(
    r"\b(?:xss|ssrf|redos|rce|xxe|csrf (?:attack|bypass)|(?:sql|command|shell|header|html|crlf|placeholder) injection"
    r"|(?:path|directory) traversal|open redirect|remote code execution|privilege escalation|request smuggling"
    r"|(?:auth|authentication|authorization) bypass|timing attack|denial.of.service|prototype pollution|clickjacking"
    r"|session fixation|cross.site scripting|dos (?:attack|vector)|slowloris|zip.slip"
    r"|(?:acl|matcher|filter|permission|signature|sandbox|validation|slash|backslash|encoding) bypass)s?\b|sql注入"
)
_MENDS = re.compile(
    r"(?<![\w-])(?:fix|prevent|avoid|mitigat|patch|address|resolv|clos\w+ (?!#)|protect|guard|harden|block|reject"
    r"|escap|saniti[sz]|defend|remediat|stop|eliminat|plug|исправ|устран|beheb|behob|corrig|correg|correc)"
    r"|geschlossen|修复|防止|解决|修正|対応|対策|수정|해결"
)
# These are about the process, and mend nothing.
_PROCESS = re.compile(
    r"\b(?:report(?:ing)?|polic(?:y|ies)|scan\w*|disclos\w+|ignor\w+|suppress\w*|allowlist\w*|typos?|links?|docs?"
    r"|document\w*|mention|template|instructions|dashboard|page|security\.md|changelog|readme)\b"
)
_SECURITY_HINTS = word_set("""
    cve- ghsa- security sec- go-20 vuln xss ssrf xxe redos injection traversal attack escalation smuggling bypass denial
    pollution jacking fixation scripting sicherheit schwachst faille slowloris slip
""") | {" rce", "open redirect", "code execution"}
_OTHER_LANGUAGES_HINTS = word_set("漏洞 安全 注入 脆弱性 セキュリティ 취약점 보안 уязвим")
_EMOJI_CODE = re.compile(r":[a-z_]{1,30}:")
_SECURITY_LABEL = re.compile(
    r"\W*(?:(?:type|kind|category|changelog|impact|[tci])\W+)?(?:security(?:\W+(?:fix|issue|bug|vulnerability))?"
    r"|vulnerability|cve)\W*"
)


def is_breaking(title: str, body: str) -> bool:
    """Says whether the message declares a breaking change, or says in the usual words that it makes one."""
    title = title.lower()
    # Only after a kind, because `select!: poll fairly` is about a macro.
    if "!" in title and any(map(kind_named, _EXCLAIMED.findall(title))):
        return True
    if "💥" in title or ":boom:" in title:
        return True
    if "break" in title and _TAGGED_BREAKING.search(title):
        return True
    if _may_be_about_breaking(title) and _says_it_breaks(title, in_title=True):
        return True
    body = body.lower()
    if not _may_be_about_breaking(body):
        return False
    body = _own_words(body)
    if any(not _DENIAL.match(explanation) for explanation in _BREAKING_FOOTER.findall(body)):
        return True
    return any(_says_it_breaks(sentence, in_title=False) for sentence in _sentences(body, _may_be_about_breaking))


def is_security_fix(title: str, body: str) -> bool:
    """Says whether the message declares a security fix, names an advisory, or says that it mends a vulnerability."""
    title = title.lower()
    if _TAGGED_SECURITY.match(title) or "[security]" in title or "【安全】" in title:
        return True
    if _may_be_about_security(title) and _says_it_secures(title, in_title=True):
        return True
    body = body.lower()
    if not _may_be_about_security(body):
        return False
    sentences = _sentences(_own_words(body), _may_be_about_security)
    return any(_says_it_secures(sentence, in_title=False) for sentence in sentences)


def labelled_breaking(labels: Iterable[str]) -> bool:
    """Says whether one of a pull request's labels declares a breaking change."""
    return any(_BREAKING_LABEL.search(label.lower()) for label in labels)


def labelled_security(labels: Iterable[str]) -> bool:
    """Says whether one of its labels declares a security fix. `area/security` only says where the change is."""
    plain_labels = (_EMOJI_CODE.sub("", label.lower()[:100]) for label in labels)
    return any(_SECURITY_LABEL.fullmatch(label) for label in plain_labels)


def _may_be_about_breaking(text: str) -> bool:
    """Says whether the text has any hint of it. That rules out most texts for far less than reading them costs."""
    if not text:
        return False
    return _MAY_BREAK.search(text) is not None or any(hint in text for hint in _BREAKING_HINTS)


def _may_be_about_security(text: str) -> bool:
    hints = _SECURITY_HINTS if text.isascii() else _SECURITY_HINTS | _OTHER_LANGUAGES_HINTS
    return bool(text) and any(hint in text for hint in hints)


def _says_it_breaks(sentence: str, *, in_title: bool) -> bool:
    """Says whether the sentence states that this change breaks something, and does not deny it, ask or quote it."""
    if _NO_LONGER_COMPATIBLE.search(sentence):
        return True
    words = _BREAKING_WORDS.search(sentence)
    if words is None:
        return False
    before = sentence[max(words.start() - 200, 0) : words.start()]
    after = sentence[words.end() :].lstrip("s*")  # The words may be in the plural, or in bold.
    if _DOUBT.search(before) or "?" in after:
        return False
    if after.startswith(":") or sentence.rstrip("s*") == words[0]:
        return in_title  # In a body it is a heading, which is judged by what follows it.
    if after.startswith((" in http", " in [", " from http")):
        return False  # It links to a breaking change somewhere else.
    clause = _ASIDE.sub("", before).rpartition(",")[2].rpartition("(")[2]
    if _OTHERS_BREAKAGE.search(clause):
        return False
    return in_title or _OWN_BREAKAGE.search(clause) is not None


def _says_it_secures(sentence: str, *, in_title: bool) -> bool:
    """Says whether the sentence names an advisory, or states that this change mends a vulnerability."""
    advisory = _ADVISORY.search(sentence)
    words = advisory or _SECURITY_WORDS.search(sentence) or _ATTACKS.search(sentence)
    if words is None:
        return False
    before = sentence[max(words.start() - 60, 0) : words.start()]
    if _DOUBT.search(before.replace("avoid", "")) or _PROCESS.search(before):
        return False
    if advisory:
        return True
    if _PROCESS.search(sentence[words.end() : words.end() + 20]):
        return False
    is_declared = words[0].endswith(("fix", "patch", "修复", "修正", "수정", "패치"))
    if is_declared or _MENDS.search(sentence):
        return True
    return in_title and words[0].startswith("security")


def _own_words(body: str) -> str:
    """Returns the body without code, folded sections and what is quoted from a dependency."""
    body = f"\n{body}"
    if notes := _UPSTREAM_NOTES.search(body):
        body = body[: notes.start()]
    return _QUOTED.sub("", body) if "```" in body or "<" in body else body


def _sentences(body: str, may_say: Callable[[str], bool]) -> Iterator[str]:
    """Yields the sentences of the paragraphs that may say it, without a template's instructions and empty boxes."""
    for paragraph in body.split("\n\n"):
        if not may_say(paragraph):
            continue
        for passage in _passages(paragraph):
            if ticked := _TICKED.match(passage):
                # Only a box's first words are an answer. The rest is the template's explanation.
                yield passage[ticked.end() :].partition("(")[0][:40].strip() + " here"
            elif not passage.lstrip().startswith((">", "- [ ]", "* [ ]", "#", "|")):
                yield from _SENTENCE_END.split(passage.lstrip("-*+ \t"))


def _passages(paragraph: str) -> Iterator[str]:
    """Yields each item of a list, each heading, and the prose between them, on one line."""
    lines: list[str] = []
    for line in paragraph.strip("\n").split("\n"):
        if lines and (_BULLET.match(line) or line.startswith(("#", "|")) or lines[-1].startswith("#")):
            yield " ".join(lines)
            lines = []
        lines.append(line.strip())
    yield " ".join(lines)
