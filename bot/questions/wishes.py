"""Tells a wish for a regular digest, or to change or stop one, from a question that wants one answer now."""

import re

START_DIGEST, STOP_DIGEST = "start_digest", "stop_digest"

WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_DIGEST = r"(?:digests?|subscription)"
_REPORT = rf"(?:{_DIGEST}|updates?|summar(?:y|ies)|recaps?|round-?ups?|reports?|rundowns?|overviews?|newsletter|posts?)"
_OFTEN = r"(?:(?:bi-?)?(?:weekly|monthly)|daily|nightly|fortnightly|quarterly)"
_FEW_WORDS = r"(?:\S{1,40} ){0,3}"

_ASKS = re.compile(
    r"^(?:who|whose|what|when|which|why|where|did|does|is|are|was|were|has|show|list|compare|how)\b"
    r"(?! (?:(?:do|can) (?:i|we) (?:get|have|set|make|change|move|start|subscribe|stop|turn)|to|about|it possible"
    r"|there a way)\b)|[,.] (?:who|when|which|why|does|did)\b"
)
_WRITES = re.compile(r"\b(?:write|writing|draft|prepare|paste|rewrite)\b")
_PERIOD = re.compile(
    r"\b(?:(?:last|this|past|previous) (?:\S{1,6} )?(?:week|month|quarter|year|sprint|day)s?|yesterday|today|since|"
    r"(?:jan|febr)uary|march|april|(?:in|for|of) may|june|july|august|(?:septem|octo|novem|decem)ber|"
    rf"(?:in|for|of) (?:jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)|last {WEEKDAY}|ago|20\d\d|q[1-4]|h[12]|"
    r"(?<!from )now)\b"
)
_REPEATS = re.compile(
    # "For each month" asks for a table, and not for a rhythm.
    r"\b(?:(?<!for )(?<!of )(?<!in )(?:every|each) (?:\S{1,6} )?"
    rf"(?:{WEEKDAY}|mon|tue|wed|thu|fri|(?:week)?days?|weeks?|months?|morning|evening|fortnight|quarter|sprint)"
    rf"|(?<!ed on )(?<!made on )(?<!commits on ){WEEKDAY}s"
    r"|(?:once|twice) (?:a|per) (?:day|week|month)|(?:\d\d?(?:st|nd|rd|th)|first|start|end|day) of "
    rf"(?:each|every) month|regularly|automatically|(?:regular|recurring|automatic|standing|scheduled) {_FEW_WORDS}"
    rf"{_REPORT})\b"
)
_IS_OFTEN = re.compile(rf"\b{_OFTEN}\b")
_THE_LATEST = re.compile(rf"\b(?:send|post|give|get) (?:me |us )?the {_OFTEN} {_REPORT}\b")
"""With "the", it asks for the latest one, unless a time follows or it is meant to last."""
_LASTING = re.compile(r"\b(?:from now on|going forward|here|this channel)\b")
_OCCASION = re.compile(rf"\b(?:for|at|in|before) (?:the|our|my|a) {_OFTEN} (?!{_FEW_WORDS}{_REPORT})")
"""In "for the weekly meeting", it is the meeting that is weekly."""
_NAMES_A_REPORT = re.compile(rf"\b{_REPORT}\b")
_SENDS = re.compile(
    r"\b(?:send|sent|post|posted|deliver|(?:dm|message|e-?mail|ping|notify|update|tell|brief) (?:me|us|this channel)"
    r"|(?:be|get|stay) (?:notified|updated|informed|told)|drop an?"
    r"|let (?:me|us) know|set (?:me |us )?up|schedule an?|sign (?:me |us )?up|going forward|from now on)\b"
)
_WANTS = re.compile(
    r"(?:^|\b(?:want|like|love|need|get|have|receive|(?:give|get) (?:me|us)|start|create|make (?:it|this|that)) )"
    rf"(?:(?<=\S )(?:an? )?|an? ){_OFTEN} {_FEW_WORDS}(?:{_REPORT}|thing)\b"
    rf"|\b(?:want|like|love|get|have|receive|(?:give|get) (?:me|us)|make) {_FEW_WORDS}(?:{_REPORT}|it|this|that) "
    rf"{_FEW_WORDS}{_OFTEN}\b"
)
_STARTS = re.compile(
    rf"\b(?:set up|setup|start|schedule|enable|turn on|resume|unpause|restart|subscribe|up for) {_FEW_WORDS}{_DIGEST}\b"
    r"|\bkeep (?:me|us|this channel) (?:posted|updated|informed|up to date|in the loop)\b"
    r"|\b(?:(?:send|sending|dm) (?:me|us)|up for) (?:updates|digests)\b|\b(?:to|i|we) subscribe\b"
    r"|\b(?:notify|ping|alert) (?:me|us) (?:when|whenever|about|of)\b"
    rf"|\b(?:want|like|get|have) an? digest {_FEW_WORDS}(?:here|this channel)\b"
)
_THE_DIGEST = re.compile(
    rf"\b(?:the|my|our|this) (?:(?:\S{{1,40}} )?{_DIGEST}|(?:{_OFTEN}|{WEEKDAY}) {_REPORT})\b"
    rf"|^(?:\S{{1,12}} )?{_DIGEST} (?:to|at)\b"
)
_CHANGES = re.compile(
    r"(?:(?:can|could|how do|how can) (?:i|we) |let'?s |(?:i|we) (?:want|need) to |how to )?"
    r"(?:change|move|switch|reschedule|shift|edit|adjust|modify|update|configure|set|make|limit|narrow|restrict|widen"
    r"|add|include|remove|drop|take|exclude|leave)\b"
)
_NEW_TIME = re.compile(rf"\b(?:(?:to|on) (?:{WEEKDAY}|the \d\d?[a-z]{{2}})|to {_OFTEN}|\d\d? ?[ap]m|at \d\d?:\d\d)\b")
_PREFERS = re.compile(r"\b(?:should|instead|rather|come|arrive|go out|want|like|have|send|post)\b")
_NEW_COVERAGE = re.compile(
    r"\b(?:(?:only|just|also|not|don't|stop|should|to) (?:includ|cover|mention)(?:e|ing)?|should (?:only|be)|"
    r"only (?:show|have|put))\b"
)
_STOPS = re.compile(
    r"\b(?:stop|cancel|kill|quit|pause|disable|(?:turn|switch) off|no more|no need for|enough with|do without|"
    rf"(?:don'?t|do not|no longer) (?:send|post|want|need))(?! asking| having| including| covering| mentioning) "
    rf"(?:\S{{1,40}} ){{0,4}}{_REPORT}\b"
    r"|\b(?:make it stop|(?:knock|switch|turn) it off)\b"
    rf"|^(?:remove|delete|drop|end) (?:the|my|our|this) (?:{_OFTEN} )?{_DIGEST}\b"
)


def wishes_for_digest(text: str) -> bool:
    """Says whether the text asks for a regular update, or for a change to one."""
    text = _OCCASION.sub("", text.lower())
    if _ASKS.search(text) or _STOPS.search(text):
        return False
    sends = _SENDS.search(text)
    # "Send me last week's work every Monday" names a period, and is regular all the same.
    if _REPEATS.search(text) and sends:
        return True
    if _PERIOD.search(text) or _WRITES.search(text):
        return False
    if _REPEATS.search(text) and _NAMES_A_REPORT.search(text):
        return True
    if _THE_LATEST.search(text) and not (_NEW_TIME.search(text) or _LASTING.search(text)):
        return False
    if _IS_OFTEN.search(text) and (sends or _WANTS.search(text)):
        return True
    return bool(_STARTS.search(text)) or wishes_for_change(text)


def wishes_for_change(text: str) -> bool:
    """Says whether the text speaks of a digest that there is already, and wants it to be different."""
    text = text.lower()
    if _THE_DIGEST.search(text):
        wants_new_time = _NEW_TIME.search(text) and _PREFERS.search(text)
        return bool(_CHANGES.match(text) or wants_new_time or _NEW_COVERAGE.search(text))
    return bool(_CHANGES.match(text) and _NAMES_A_REPORT.search(text) and _NEW_TIME.search(text))


def may_edit_a_text(text: str) -> bool:
    """Says whether the change may be meant for a text that was just written, as in "add links to the weekly update"."""
    text = text.lower()
    return wishes_for_change(text) and not (re.search(_DIGEST, text) or _NEW_TIME.search(text) or _REPEATS.search(text))


def wishes_to_stop(text: str) -> bool:
    """Says whether the text asks for an end to a regular update."""
    text = text.lower()
    is_regular = _THE_DIGEST.search(text) or _IS_OFTEN.search(text) or _REPEATS.search(text)
    return bool(is_regular and _STOPS.search(text) and not _ASKS.search(text))
