"""The keys of a tracker's tickets, such as SHOP-12, and the names that only look like them."""

import re
from collections.abc import Iterable

from profiles.text import word_set

MOST_TICKETS = 20

_STANDARDS = word_set("""
    UTF UCS ASCII LATIN KOI8 ISO IEC IEEE ANSI ECMA RFC PEP BCP JSR JEP BIP EIP ERC FIPS NIST PKCS
    SHA SHA1 SHA2 SHA3 AES RSA ECDSA HMAC CRC BLAKE CHACHA PBKDF SECP KEM CVE CWE GHSA RUSTSEC PYSEC USN RHSA OSV ZDI
    HTTP HTTPS TLS IPV SOCKS OAUTH USB PCIE DDR RAID SATA GPL LGPL AGPL MPL EPL BSD APACHE
    GPT BERT GLM LLAMA QWEN RESNET YOLO VGG GEMMA CUDA RTX GTX X86 AVX RHEL CENTOS UBUNTU GCC CLANG MSVC
    GMT UTC COVID GH PR MR ISSUE ISSUES PART STEP PHASE LEVEL TIER ROUND
""")
"""These are no projects. Encodings, standards, ciphers, advisories, licences and models have numbers too."""
_KNOWN_NAMES = word_set("""
    MD-4 MD-5 ED-25519 ED-448 BASE-32 BASE-36 BASE-58 BASE-64 BASE-85 CP-437 CP-850 CP-932 CP-1250 CP-1251 CP-1252
    WINDOWS-1250 WINDOWS-1251 WINDOWS-1252 WIN-32 WIN-64 ARM-32 ARM-64 AMD-64 IA-32 IA-64 INT-4 INT-8 INT-16 INT-32
    INT-64 FP-4 FP-8 FP-16 FP-32 FP-64 BF-16 RS-232 RS-485 ES-2015 ES-256 HS-256 RS-256 DNS-01 ALPN-01 TOP-1 TOP-5
    TOP-10 SOC-2 MIT-0 SHAKE-128 SHAKE-256 RIPEMD-160 POLY-1305
""")
"""These are no keys. They are listed with their numbers, because a team may well call its project INT or CP."""
_BRANCH_WORDS = word_set("""
    FIX FIXES FIXED FIXING BUG BUGS BUGFIX HOTFIX FEAT FEATURE PATCH RELEASE VERSION REVERT BACKPORT BP PICK CHERRY TEST
    TESTS DOC DOCS TASK TICKET STORY BRANCH DEV WIP TMP TRY TAKE UPDATE UPGRADE BUMP CHORE REFACTOR CLEANUP SPRINT WEEK
    DAY PULL MERGE MASTER MAIN STABLE NEW ADD GSOC ISS RC BETA ALPHA
""")
_PROJECT = r"[A-Za-z][A-Za-z0-9]{1,9}+"
# A number that goes on, as in `GLM-4.5` or `RUSTSEC-2024-0001`, is a version or a date.
_NUMBER = r"(?:[1-9][0-9]{0,6}+)(?![A-Za-z0-9]|\.\d|-\d{1,9}+(?![A-Za-z]))"
_KEY = re.compile(rf"(?<![A-Za-z0-9])(?:[A-Z][A-Z0-9]{{1,9}}+-{_NUMBER}|AB#[0-9]{{1,9}})")
# Trackers offer a branch's name in lower case, as in `ann/shop-12-refunds`. But `click-8` is more likely a version.
_KEY_OPENING_BRANCH = re.compile(
    rf"(?:^|/|\b(?:feat|feature|bugfix|hotfix)[-_])({_PROJECT}-{_NUMBER})(?:(?<=\d\d)|(?=[-_/]))"
)
# In lower case, a key is one only where a subject has its scope or its tag: `fix(shop-12):`, `[shop-12]`, `shop-12:`.
_KEY_AS_SCOPE = re.compile(rf"(?:\w{{0,20}}\(|\[)?({_PROJECT}-{_NUMBER})[\]):]")
_TRAILER = re.compile(
    r"\n[ \t*-]{0,8}+(?:(?:refs?|references?|issues?|tickets?|jira|linear|story|task|bug|closes?|closed|fix(?:e[sd])?"
    r"|resolve[sd]?|implements|addresses|relate[sd]|part[ -]of)(?:[ -](?:id|key|to|issue|ticket|link|url)){0,2}\b"
    r"|see(?: also)?:|(?=\[?(?-i:[A-Z][A-Z0-9]{1,9})-\d+\]?(?:\n|\Z|[,:]| #))|(?=https://\S{1,200}/(?:browse|issue)/))"
    r"([^\n]{1,300})",
    re.IGNORECASE,
)
_WORK_ITEMS = re.compile(r"\nRelated work items: ([#0-9, ]+)")
_TOOLS_BRANCH = re.compile(r"(?:^|[/:])(?:dependabot|renovate|snyk|greenkeeper|mergify|gh-readonly-queue)\b")
_TYPED = re.compile(
    rf"(?:the )?(?:(?:jira|ticket|issue|story|task|bug) ){{0,2}}({_PROJECT}-\d{{1,7}}|AB#\d{{1,9}})"
    r"(?: ticket| issue| story)?",
    re.IGNORECASE | re.ASCII,
)
_DATE = re.compile(r"(?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC|Q[1-4]|H[12]|FY)-20[0-3]\d")
_HAS_KEY = re.compile(r"[-#]\d")


def tickets_in(title: str, body: str, branch: str) -> tuple[str, ...]:
    """Returns the keys in a title, in the trailers of its body and in its branch's name, in upper case.

    A key in the body's prose is left out, because it is as often another change's.
    """
    keys: list[str] = []
    if _HAS_KEY.search(title):
        keys += _upper_case_keys(title)
        if scope := _KEY_AS_SCOPE.match(title):
            keys += _any_case_keys([scope[1]])
    if _HAS_KEY.search(body):
        for trailer in _TRAILER.findall(f"\n{body}"):
            keys += _upper_case_keys(trailer)
        for items in _WORK_ITEMS.findall(f"\n{body}"):
            keys += [f"AB#{number}" for number in re.findall(r"\d{1,9}", items)]
    if _HAS_KEY.search(branch) and not _TOOLS_BRANCH.search(branch):
        keys += _upper_case_keys(branch)
        keys += _any_case_keys(_KEY_OPENING_BRANCH.findall(branch))
    return tuple(dict.fromkeys(keys))[:MOST_TICKETS]


def typed_key(topic: str) -> str | None:
    """Returns the key, as it was typed, if the topic is no more than "SHOP-12" or "ticket shop-12"."""
    match = _TYPED.fullmatch(topic.strip(" \"'`[]()?."))
    if match is None or _only_looks_like_a_key(match[1]):
        return None
    return match[1]


def keys_written_in(text: str) -> list[re.Match[str]]:
    """Returns each place where the text has a key in upper case."""
    return [found for found in _KEY.finditer(text) if not _only_looks_like_a_key(found[0])]


def project_of(key: str) -> str:
    """Returns SHOP for SHOP-12."""
    return key.upper().replace("#", "-").partition("-")[0]


def _upper_case_keys(text: str) -> list[str]:
    return [key for key in _KEY.findall(text) if not _only_looks_like_a_key(key)]


def _any_case_keys(candidates: Iterable[str]) -> list[str]:
    """Returns those of the candidates that are keys, in upper case. A word such as `fix-12` is none."""
    keys = [key.upper() for key in candidates if not _only_looks_like_a_key(key)]
    return [key for key in keys if project_of(key) not in _BRANCH_WORDS]


def _only_looks_like_a_key(key: str) -> bool:
    return project_of(key) in _STANDARDS or key.upper() in _KNOWN_NAMES or _DATE.fullmatch(key.upper()) is not None
