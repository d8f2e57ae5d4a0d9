"""What authors put before a subject: a declared kind, scopes and tags."""

import re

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


def split_prefix(subject: str) -> tuple[Kind | None, tuple[str, ...], str]:
    """The kind that the author declared, the scopes and tags, and the rest of the subject.

    `[a, b] fix(c): Stop` gives `(FIX, ("a", "b", "c"), "Stop")`. A revert keeps its verb.
    """
    rest = subject.strip()
    declared: Kind | None = None
    hinted: Kind | None = None
    scopes: list[str] = []
    for _ in range(_MOST_PREFIXES):
        if (
            (not declared or declared in _PLACES)
            and (tickets := _TICKETS.match(rest))
            and _declares(rest[tickets.end() :])
        ):
            rest = rest[tickets.end() :]
        match = _PREFIX.match(rest)
        if not match or match.end() == len(rest):
            break
        if match["emoji"]:
            hinted = hinted or _GITMOJI.get(match["emoji"])
        else:
            names = _names(match["tags"] or match["words"] or match["capitals"])
            if len(names) == 1 and names[0].lower() in _VERBS and not match["scopes"]:
                rest = f"{names[0]} {rest[match.end() :]}"
                break
            kinds = [kind_named(name) for name in names]
            kind = next((kind for kind in kinds if kind and (kind not in _PLACES or all(kinds))), None)
            is_set_off = rest[match.end() - 1].isspace() or rest[match.end() - 1] == "："
            if match["words"] and not kind and (declared or not is_set_off):
                break  # Prose, such as `fix: KeyError: 'x'` or `host:port is ignored`.
            if match["tags"]:
                hinted = _firmer(hinted, kind)
            else:
                declared = _firmer(declared, kind)
            # A tag such as `[ci]` stays a scope, since a type after it may still declare the kind.
            scopes += [n for n, k in zip(names, kinds, strict=True) if not k or (match["tags"] and k in _PLACES)]
            scopes += _names(match["scopes"] or "")
        rest = rest[match.end() :]
    if not declared and _REVERT.match(rest):
        declared = Kind.REVERT
    return declared or hinted, tuple(scopes), rest


def _declares(text: str) -> bool:
    """Whether a kind follows, perhaps after tags. Otherwise what looks like a ticket may be a word, such as UTF-8."""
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
    return later if earlier is None or (earlier in _PLACES and later and later not in _PLACES) else earlier


def _names(listed: str) -> list[str]:
    return [name for part in listed.split(",") if (name := part.strip())]
