"""CODEOWNERS on GitLab, which has sections, default owners and exclusions."""

import re
from collections import defaultdict

from profiles.authorship.codeowners.rules import Owners, TooManyRulesError, rule_lines, split_rule
from profiles.history.globs import PathRules

MAX_SECTIONS = 500
_HEADING = re.compile(r"\^?\[(?P<name>[^]]++)\](?:\[\d*+\])?(?P<owners>\s.*)?")
_OWNER = re.compile(r"(?<![^\s,])[\w.+-]*+@@?[\w./-]++")


class Sections:
    """Each section names the owners of its last rule that fits, unless any of its exclusions fits too."""

    def __init__(self, text: str) -> None:
        rules: dict[str, list[tuple[str, Owners]]] = defaultdict(list)
        exclusions: dict[str, list[tuple[str, bool]]] = defaultdict(list)
        section = ""
        defaults: Owners = ()
        for line in rule_lines(text):
            if heading := _HEADING.fullmatch(line):
                section = heading["name"].strip().casefold()
                defaults = tuple(_OWNER.findall(heading["owners"] or ""))
                continue
            pattern, rest = split_rule(line)
            if pattern.startswith("!"):
                exclusions[section].append((_glob(pattern[1:]), True))
            else:
                # GitLab has no comments at the end of a line, so whoever is named in one is an owner.
                rules[section].append((_glob(pattern), tuple(_OWNER.findall(rest)) or defaults))
        if len(rules) > MAX_SECTIONS:
            raise TooManyRulesError(f"more than {MAX_SECTIONS} sections")
        self._sections = [(PathRules(own), PathRules(exclusions[name])) for name, own in rules.items()]

    def owners_of(self, path: str) -> Owners:
        owners: list[str] = []
        for rules, exclusions in self._sections:
            if not exclusions.value_for(path):
                owners += rules.value_for(path) or ()
        return tuple(dict.fromkeys(owners))


def is_gitlabs(line: str) -> bool:
    """Says whether a line is a section's heading or an exclusion."""
    return _HEADING.fullmatch(line) is not None or (line.startswith("!") and "@" not in line)


def _glob(pattern: str) -> str:
    """Turns a pattern into a glob. It fits at any depth unless it starts with a slash, and a folder ends in one."""
    glob = pattern[1:] if pattern.startswith("/") else f"**/{pattern}"
    if pattern.endswith("/"):
        return f"{glob}**"
    # Two stars go through folders only where a slash follows them.
    return glob.removesuffix("*") if glob.endswith("**") else glob
