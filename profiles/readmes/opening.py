"""The first real paragraph of a README, as plain text. It takes linear time, whatever the file holds."""

import html
import re

from profiles.readmes.paragraphs import LINK_END, LINK_START, paragraphs_of
from profiles.readmes.places import Markup
from profiles.text import one_line

LONGEST_OPENING = 2_000
"""Far more is kept than is shown, so that no name that could be shown is cut in two before it is redacted."""

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")
_TARGET = r"(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])"
_IMAGE = re.compile(rf"!\[[^\[\]]*\]{_TARGET}?")
_MARKDOWN_LINK = re.compile(rf"`[^`]*`|\[([^\[\]]*)\]{_TARGET}|(?<![\w\]])\[([^\[\]]*)\]")
_RESTRUCTURED_LINK = re.compile(r"``[^`]*``|(?::[a-z:]{1,30}:)?`([^`<>]*)(?:<[^`<>]*>)?`(_{0,2})")
_SUBSTITUTION = re.compile(r"\|([^|\s][^|]*)\|_{0,2}")
_IMAGE_DEFINITION = re.compile(r"\.\. \|([^|\n]+)\| +image::")
_ASCIIDOC_LINK = re.compile(r"\b(image:|link:|xref:|mailto:|https?://|footnote:)[^\s\[]*(?:\[([^\[\]]*)\])?")
_CROSS_REFERENCE = re.compile(r"<<(?:[^<>,]*,)?([^<>,]*)>>")
_BARE_LINK = re.compile(r"<(https?://[^\s<>]*)>|(https?://[^\s<>\x02\x03]*)")
_CODE_OR_EMPHASIS = re.compile(
    r"`{1,2}([^`]*)`{1,2}|\\([^\w\s])|\*{1,3}(?=\S)|(?<=\S)\*{1,3}|(?<!\w)_{1,2}(?=\w)|(?<=[^\s_])_{1,2}(?!\w)"
)
_EMOJI_CODE = re.compile(r"(?<!\S):[a-z0-9_+-]{2,30}:(?!\S)")
_LINK = re.compile(f"{LINK_START}[^{LINK_START}{LINK_END}]*{LINK_END}")
_WORD = re.compile(r"[\u3040-\u9fff]{1,3}|[^\W\d_]+")
"""Chinese and Japanese have no spaces, so there a few characters count as a word."""
_ASIDE = re.compile(
    r"(?:note|tip|important|warning|caution)(?:[:!]| (?-i:[A-Z]))|copyright\b|spdx-|table of contents", re.IGNORECASE
)
_ADDRESS = re.compile(r"\w@[\w-]+\.[^\W\d]")
_SENTENCE_ENDS = (".", "!", "?", "。")
_LEAST_BEFORE_A_COLON = 6


def opening_of(text: str, markup: Markup) -> str:
    """Returns the first paragraph that says something, without markup or e-mail addresses. It is empty if none does."""
    text = _CONTROLS.sub("", text)
    images = set(_IMAGE_DEFINITION.findall(text))
    for paragraph in paragraphs_of(text, markup):
        marked = _without_emphasis(_with_links_marked(paragraph, markup, images))
        if _says_something(marked):
            return _as_plain_text(marked)
    return ""


def shortened(opening: str, most: int) -> str:
    """Cuts it to that many characters: after a sentence if that keeps half of them, and otherwise after a word."""
    if len(opening) <= most:
        return opening
    sentences = opening[: opening.rfind(". ", 0, most) + 1]
    if len(sentences) > most // 2:
        return sentences
    words = opening[:most].rpartition(" ")[0] or opening[: most - 1]
    return f"{words}…"


def _with_links_marked(paragraph: str, markup: Markup, images: set[str]) -> str:
    """Drops images and the targets of links, and marks the text of each link."""

    def substitution(found: re.Match[str]) -> str:
        return "" if found[1] in images else _marked(found[1])

    if markup is Markup.ASCIIDOC:
        paragraph = _ASCIIDOC_LINK.sub(_asciidoc_link, paragraph)
        paragraph = _CROSS_REFERENCE.sub(lambda found: _marked(found[1]), paragraph)
    elif markup is Markup.RESTRUCTURED:
        paragraph = _SUBSTITUTION.sub(substitution, _RESTRUCTURED_LINK.sub(_restructured_link, paragraph))
    else:  # A file with no ending is often Markdown all the same.
        paragraph = _MARKDOWN_LINK.sub(_markdown_link, _IMAGE.sub("", paragraph))
    return _BARE_LINK.sub(lambda found: _marked(found[1] or found[2]), paragraph)


def _marked(text: str) -> str:
    """Returns the text of a link between the marks that show where the link was."""
    return f"{LINK_START}{text.strip()}{LINK_END}"


def _markdown_link(found: re.Match[str]) -> str:
    if found[0].startswith("`"):
        return found[0]
    text = found[1] or found[2] or ""
    if text.startswith("^"):  # A footnote.
        return ""
    if text.startswith("!"):  # As in "[!NOTE]".
        return f"{text[1:]}:"
    return _marked(text)


def _restructured_link(found: re.Match[str]) -> str:
    if found[0].startswith("``"):
        return found[0]
    return _marked(found[1]) if found[2] else found[1].strip()


def _asciidoc_link(found: re.Match[str]) -> str:
    if found[2] is None:
        return found[0]
    return "" if found[1] in ("image:", "footnote:") else _marked(found[2].rstrip("^"))


def _without_emphasis(paragraph: str) -> str:
    """Drops the marks of emphasis and code, and turns entities such as `&amp;` into their characters."""
    plain = _CODE_OR_EMPHASIS.sub(lambda found: found[1] or found[2] or "", paragraph)
    return html.unescape(_EMOJI_CODE.sub("", plain))


def _says_something(marked: str) -> bool:
    """Tells a sentence or a tagline from a title, a row of links, a warning, or the words that lead to a list."""
    text = " ".join(_without_marks(marked).split())
    if _ASIDE.match(text.lstrip("⚠️❗ℹ🚧 ")):
        return False
    unlinked = _without_marks(_LINK.sub(" ", marked)).rstrip(" |·•,/-\xa0")
    words = _WORD.findall(unlinked)
    if unlinked.endswith(":"):
        return len(words) >= _LEAST_BEFORE_A_COLON
    if unlinked.endswith(_SENTENCE_ENDS):
        return len(words) >= 2
    is_title = all(word[0].isupper() for word in words)
    return len(words) >= 3 and not is_title


def _without_marks(marked: str) -> str:
    return marked.replace(LINK_START, "").replace(LINK_END, "")


def _as_plain_text(marked: str) -> str:
    words = ["[address]" if _ADDRESS.search(word) else word for word in _without_marks(marked).split()]
    text = " ".join(words)
    # As in "A runtime for Rust. It is:", whose list is not kept.
    if text.endswith(":") and ". " in text:
        text = text.rpartition(". ")[0] + "."
    return one_line(text, LONGEST_OPENING)
