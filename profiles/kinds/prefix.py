"""What authors put before a subject: a declared kind, scopes and tags."""

import re
from typing import NamedTuple

from profiles.kinds.other_languages import DECLARED_NAMES
from profiles.work.units import Kind

KIND_NAMES = {
    name: kind
    for kind, names in {
        Kind.FEATURE: "feat feats feature features enh enhancement",
        Kind.FIX: "fix fixes fixed bug bugs bugfix bugfixes hotfix",
        Kind.REFACTOR: "refactor refactoring refact refac ref rfct cleanup cln",
        Kind.PERFORMANCE: "perf performance",
        Kind.DOCS: "doc docs documentation readme",
        Kind.TEST: "test tests testing tst",
        Kind.BUILD: "build bld deps dependencies",
        Kind.CI: "ci cicd",
        Kind.STYLE: "style sty lint",
        Kind.REVERT: "revert",
        Kind.CHORE: "chore chores maint mnt maintenance release rel",
    }.items()
    for name in names.split()
}

_GITMOJI = {
    name: kind
    for kind, names in {
        Kind.FEATURE: "✨ :sparkles:",
        Kind.FIX: "🐛 :bug: 🚑 :ambulance: 🩹 :adhesive_bandage: 🔒 :lock:",
        Kind.REFACTOR: "♻ :recycle: 🚚 :truck: 🔥 :fire: ⚰ :coffin: 🏗 :building_construction:",
        Kind.PERFORMANCE: "⚡ :zap:",
        Kind.DOCS: "📝 :memo: 📚 :books: 💡 :bulb: ✏ :pencil2:",
        Kind.TEST: "✅ :white_check_mark: 🧪 :test_tube:",
        Kind.BUILD: "⬆ :arrow_up: ⬇ :arrow_down: 📌 :pushpin: 📦 :package: ➕ :heavy_plus_sign: ➖ :heavy_minus_sign:",
        Kind.CI: "👷 :construction_worker: 💚 :green_heart:",
        Kind.STYLE: "🎨 :art: 🚨 :rotating_light:",
        Kind.REVERT: "⏪ :rewind:",
        Kind.CHORE: "🔧 :wrench: 🔖 :bookmark: 🙈 :see_no_evil:",
    }.items()
    for name in names.split()
}

# These also name parts of a repository, so `[ci, trainer]` and `docs: fix:` say where and not what.
_PLACES = frozenset({Kind.DOCS, Kind.TEST, Kind.CI, Kind.BUILD, Kind.PERFORMANCE, Kind.CHORE})

# In `Add: dark mode` the word is the subject's verb, not a scope.
_VERBS = frozenset({"add", "added", "adds", "implement", "remove", "removed", "rename", "improve", "updated"})
_MOST_PREFIXES = 12

_SEVERAL_WORDS = (
    r"(?:neue|nouvelle|nueva|nova|novo|новая|새|신규)[ ](?:fun[ck]\w{3,12}|fonct\w{3,12}|recurso|функция|기능)"
    r"|(?:correction|corrección|correção)[ ]de[ ]\w{3,8}|исправление[ ]\w{4,6}"
    r"|(?:버그|오류)[ ]수정|기능[ ]추가|성능[ ]개선"
)
_PREFIX = re.compile(
    r"""\s*(?:
        (?P<emoji>:[a-z_0-9]+:|[\u2190-\u2bff\U0001f300-\U0001faff])\ufe0f?
      | [\[【](?P<tags>[^\]】]{1,80})[\]】](?!\()\s*:?
      | (?P<words>(?i:bug[ ]fix(?:es)?|"""
    + _SEVERAL_WORDS
    + r""")|[\w./*+-]{1,50}(?:,[ ]?[\w./*+-]{1,50}){0,5})
        (?:[ ]?[(\[（](?P<scopes>[^()\[\]（）]{0,80})[)\]）])?!?[ \u00a0\u202f]?(?::(?!:|//)|：)
      | (?P<capitals>ENH|BUG|DOC|TST|MAINT|MNT|BLD|STY|PERF|FEAT)[ ]
    )\s*""",
    re.VERBOSE,
)
# SHOP-1, (shop_1), #1 or AB#1, up to six of them, with whatever sets them off from the rest.
_TICKETS = re.compile(
    r"""(?:
        [(<{]?(?:(?:[A-Za-z][A-Za-z0-9]{0,15}[-_\#]|[A-Z]{2,16}[ ]?|\#)?\d{1,12}|(?i:no-?(?:ticket|issue|jira)))\b[)>}]?
        [\s|:,/&+.\u2013\u2014-]{0,5}
    ){1,6}
    | [|\u2013\u2014-]\s+  # What is left after a key in square brackets.""",
    re.VERBOSE,
)
_REVERT = re.compile(r"""(?i:revert(?:s|ed|ing)?|roll ?back of)\b(?![-_:(])""")


class SplitSubject(NamedTuple):
    kind: Kind | None
    """The kind that the author declared."""
    scopes: tuple[str, ...]
    """The scopes and the tags."""
    rest: str


def split_prefix(subject: str) -> SplitSubject:
    """Takes the prefixes off a subject: `[a, b] fix(c): Stop` gives `(FIX, ("a", "b", "c"), "Stop")`.

    A revert keeps its verb.
    """
    rest = subject.strip()
    declared: Kind | None = None
    hinted: Kind | None = None  # It comes from an emoji or a tag, and counts only if nothing else declares a kind.
    scopes: list[str] = []
    for _ in range(_MOST_PREFIXES):
        if declared is None or declared in _PLACES:
            rest = _without_tickets(rest)
        match = _PREFIX.match(rest)
        if not match or match.end() == len(rest):
            break
        after = rest[match.end() :]
        if match["emoji"]:
            if hinted is None:
                hinted = _GITMOJI.get(match["emoji"])
            rest = after
            continue

        names = _names(match["tags"] or match["words"] or match["capitals"])
        if len(names) == 1 and names[0].lower() in _VERBS and not match["scopes"]:
            rest = f"{names[0]} {after}"
            break
        kinds = [kind_named(name) for name in names]
        kind = _kind_among(kinds)
        is_set_off = match[0][-1].isspace() or match[0][-1] == "："
        if match["words"] and not kind and (declared or not is_set_off):
            break  # Prose, such as `fix: KeyError: 'x'` or `host:port is ignored`.
        if match["tags"]:
            hinted = _firmer(hinted, kind)
        else:
            declared = _firmer(declared, kind)
        for name, its_kind in zip(names, kinds, strict=True):
            # A tag such as `[ci]` stays a scope, since a type after it may still declare the kind.
            if its_kind is None or (match["tags"] and its_kind in _PLACES):
                scopes.append(name)
        scopes += _names(match["scopes"] or "")
        rest = after
    if not declared and _REVERT.match(rest):
        declared = Kind.REVERT
    return SplitSubject(declared or hinted, tuple(scopes), rest)


def _without_tickets(text: str) -> str:
    """Takes off leading tickets if a kind follows. Otherwise what looks like one may be a word, such as UTF-8."""
    tickets = _TICKETS.match(text)
    if tickets and _declares(text[tickets.end() :]):
        return text[tickets.end() :]
    return text


def _kind_among(kinds: list[Kind | None]) -> Kind | None:
    """Returns the first kind in one prefix. Beside a name that is no kind, one that can be a place is that place."""
    for kind in kinds:
        if kind and (kind not in _PLACES or all(kinds)):
            return kind
    return None


def _declares(text: str) -> bool:
    """Says whether the text begins by declaring a kind, perhaps after some tags."""
    at = 0
    while match := _PREFIX.match(text, at):
        names = _names(match["tags"] or match["words"] or match["capitals"] or "")
        if match["emoji"] in _GITMOJI or any(map(kind_named, names)):
            return True
        at = match.end()
    return text.startswith('Revert "')


def kind_named(name: str) -> Kind | None:
    """Returns the kind that a word such as "feat", "Bug fix" or "修复" names."""
    key = name.lower().replace(" ", "").replace("-", "")
    return KIND_NAMES.get(key) or DECLARED_NAMES.get(key) or DECLARED_NAMES.get(name.lower().partition(" de ")[0])


def _firmer(earlier: Kind | None, later: Kind | None) -> Kind | None:
    """Returns the earlier of two kinds, unless it can be a place and the later cannot, as in `docs: fix:`."""
    if earlier is None:
        return later
    if earlier in _PLACES and later is not None and later not in _PLACES:
        return later
    return earlier


def _names(listed: str) -> list[str]:
    return [part.strip() for part in listed.split(",") if part.strip()]
