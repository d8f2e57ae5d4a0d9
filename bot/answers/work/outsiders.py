"""The words of a thank-you that is only for people outside the organisation."""

import re

from bot.answers.common.wording import first_of
from bot.tools.work.thanks import OUTSIDE, Organisation
from profiles.prose import Prose, joined, listed, prose

_OUTSIDERS = re.compile(
    r"\b(?:outside(?:rs?)?|external(?:s|ly)?|community|third[ -]party|volunteers?|non[ -]?(?:employees?|staff|members?)"
    r"|not (?:employees|staff)|(?:do not|don.t) work (?:here|for us))\b"
)
_EVERYBODY = re.compile(
    r"\b(?:internal|inside|staff|employees|team) (?:and|or) (?:the )?(?:external|outside|community)"
    r"|\b(?:external|outside|community) (?:and|or) (?:the )?(?:internal|inside|staff|employees|team)"
    r"|\bincluding (?:the |our )?(?:external|outside|community)"
    r"|\bcommunity (?:call|channel|newsletter|meeting|forum|blog|post|update)\b"
)
_NAMES = 12


def outsiders_wanted(words: str) -> str:
    """Returns the question's argument, which says whether only people outside the organisation are thanked."""
    return OUTSIDE if _OUTSIDERS.search(_EVERYBODY.sub("", words)) else ""


def about_organisation(organisation: Organisation, *, whole: bool) -> Prose:
    """Says who was taken for the organisation, and why, so that the asker can check it."""
    domains = listed(organisation.domains, "or")
    groups = (
        (prose("anybody who has used an address at ", domains), organisation.by_address),
        (prose("members of this Slack workspace"), organisation.in_workspace),
        (prose("the main authors"), organisation.main_authors),
    )
    reasons = [prose(why, " (", first_of(names, None if whole else _NAMES), ")") for why, names in groups if names]
    if reasons:
        text = prose("Left out as the organisation: ", joined(reasons, "; "), ".")
    elif organisation.domains:
        text = prose("I took ", domains, " for the organisation, and none of these people has used an address there.")
    else:
        text = prose("I left nobody out.")
    if not organisation.domains:
        text = prose(text, " No e-mail domain stands out as the organisation’s.")
    return prose(text, " Staff who use only a private address may still be thanked, so check the names.")
