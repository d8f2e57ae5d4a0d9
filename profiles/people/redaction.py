"""Keeping those who opted out from being named in other people's words."""

import re
from collections.abc import Callable, Iterable

_INSTEAD = "someone"


def redactor(names: Iterable[str]) -> Callable[[str], str]:
    """Replaces full names and addresses. One word could be any word, so it is replaced only after an @."""
    forms = {name if re.search(r"\S[ @]\S", name) else f"@{name}" for name in names}
    if not forms:
        return str
    either = "|".join(map(re.escape, sorted(forms, key=lambda form: (-len(form), form))))
    pattern = re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)
    return lambda text: pattern.sub(_INSTEAD, text)
