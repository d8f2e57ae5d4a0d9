"""What Slack would refuse in a payload, and what in it would notify someone. Shares nothing with the renderers."""

import html
import json
import re

import slackblocks as kit
from slackblocks.errors import InvalidUsageError

_KINDS = {
    "actions": kit.ActionsBlock,
    "context": kit.ContextBlock,
    "data_visualization": kit.DataVisualizationBlock,
    "divider": kit.DividerBlock,
    "header": kit.HeaderBlock,
    "input": kit.InputBlock,
    "rich_text": kit.RichTextBlock,
    "section": kit.SectionBlock,
    "button": kit.Button,
    "checkboxes": kit.CheckboxGroup,
    "conversations_select": kit.ConversationSelectMenu,
    "email_text_input": kit.EmailInput,
    "multi_static_select": kit.StaticMultiSelectMenu,
    "overflow": kit.OverflowMenu,
    "plain_text_input": kit.PlainTextInput,
    "radio_buttons": kit.RadioButtonGroup,
    "static_select": kit.StaticSelectMenu,
    "multi_users_select": kit.UserMultiSelectMenu,
    "timepicker": kit.TimePicker,
    "users_select": kit.UserSelectMenu,
    "rich_text_list": kit.RichTextList,
    "rich_text_preformatted": kit.RichTextCodeBlock,
    "rich_text_quote": kit.RichTextQuote,
    "rich_text_section": kit.RichTextSection,
    "text": kit.RichText,
    "link": kit.RichTextLink,
    "emoji": kit.RichTextEmoji,
    "user": kit.RichTextUser,
    "channel": kit.RichTextChannel,
    "plain_text": kit.PlainText,
    "mrkdwn": kit.Markdown,
    "area": kit.AreaChart,
    "bar": kit.BarChart,
    "line": kit.LineChart,
    "pie": kit.PieChart,
    "home": kit.HomeTabView,
    "modal": kit.ModalView,
}
# Objects with no "type" are known by the key that holds them.
_UNTYPED = {
    "axis_config": kit.AxisConfig,
    "confirm": kit.ConfirmationDialogue,
    "data": kit.DataPoint,
    "filter": kit.ConversationFilter,
    "initial_option": kit.Option,
    "initial_options": kit.Option,
    "option_groups": kit.OptionGroup,
    "options": kit.Option,
    "segments": kit.ChartSegment,
    "series": kit.DataSeries,
}
_PLAIN_ONLY = {
    "button": ["text"],
    "header": ["text"],
    "input": ["label", "hint"],
    "modal": ["title", "submit", "close"],
}
_MENTION = re.compile(r"<[@!#]")
_BARE_MENTION = re.compile(r"(?<!\w)@\w|(?<![\w&])#[a-z]")
_BARE_LINK = re.compile(r"://|\bwww\.\w|<[^\s<>]", re.IGNORECASE)


class Refused(AssertionError):
    """Slack would answer with the error `code`."""

    def __init__(self, code, detail=""):
        super().__init__(f"{code}: {detail}")
        self.code, self.detail = code, detail


def require(condition, code, detail=""):
    if not condition:
        raise Refused(code, detail)


def nodes(payload):
    """Every object in a payload, outermost first."""
    if isinstance(payload, dict):
        yield payload
        payload = list(payload.values())
    if isinstance(payload, list | tuple):
        for child in payload:
            yield from nodes(child)


def check_blocks(blocks, view=False):
    """Raise `Refused` unless Slack would take these blocks in a message, or in a view."""
    require(isinstance(blocks, list) and all(isinstance(block, dict) for block in blocks), "invalid_blocks_format")
    require(len(blocks) <= (100 if view else 50), "invalid_blocks", f"{len(blocks)} blocks")
    size = len(json.dumps(blocks))
    require(size <= (250_000 if view else 10_000), "view_too_large" if view else "msg_blocks_too_long", f"{size} long")
    charts = sum(block.get("type") == "data_visualization" for block in blocks)
    require(charts <= (0 if view else 2), "invalid_blocks", f"{charts} charts")
    for key in ("block_id", "action_id"):
        ids = [node[key] for node in nodes(blocks) if key in node]
        require(len(ids) == len(set(ids)), "invalid_blocks", f"a repeated {key}")
    require(all(isinstance(block, kit.Block) for block in _checked(blocks)), "invalid_blocks", "not a block")


def check_view(view):
    require(isinstance(view, dict) and view.get("type") in ("home", "modal"), "invalid_arguments", "not a view")
    check_blocks(view.get("blocks"), view=True)
    _checked(view)


def _checked(payload):
    try:
        json.dumps(payload, ensure_ascii=False).encode()
        return _built(payload)
    except (InvalidUsageError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise Refused("invalid_blocks", f"{type(error).__name__}: {error}") from error


def _built(node, key=None):
    """The slackblocks object for some JSON. An unknown key fails as an unexpected argument."""
    if isinstance(node, list | tuple):
        return [_built(child, key) for child in node]
    if not isinstance(node, dict):
        return node
    _check_node(node)
    fields = dict(node)
    kind = _KINDS[fields.pop("type")] if "type" in node else _UNTYPED[key]
    styles = fields.pop("style") if isinstance(node.get("style"), dict) else {}
    return kind(**{name: _built(value, name) for name, value in fields.items()}, **styles)


def _check_node(node):
    """The rules that slackblocks mends silently or does not know."""
    kind = node.get("type")
    for key in (*_PLAIN_ONLY.get(kind, ()), "placeholder"):
        require(key not in node or node[key]["type"] == "plain_text", "invalid_blocks", f"{key} must be plain_text")
    if kind == "section":
        texts = [*node.get("fields", ()), *([node["text"]] if "text" in node else ())]
        require(all(text["type"] in ("plain_text", "mrkdwn") for text in texts), "invalid_blocks", "not a text object")
    for key in ("text", "value", "elements", "fields", "options"):
        require(node.get(key) not in ("", []), "invalid_blocks", f"empty {key} in {kind}")
    require(None not in node.values(), "invalid_blocks", f"a null in {kind}")
    values = [option["value"] for option in node.get("options", ())]
    require(len(values) == len(set(values)), "invalid_blocks", "a repeated option value")
    require(node.get("initial_option") in (None, *node.get("options", ())), "invalid_blocks", "unknown initial_option")


def assert_no_mention(payload):
    """Nothing in these blocks, message or view notifies anyone, and no top-level `text` holds a link."""
    if isinstance(payload, str):
        payload = {"text": payload}
    if isinstance(payload, dict) and isinstance(text := payload.get("text"), str):
        for pattern in (_MENTION, _BARE_MENTION, _BARE_LINK):
            assert not pattern.search(text), f"Slack would link or notify in {text!r}"
    for node in nodes(payload):
        assert node.get("type") not in ("user", "usergroup", "broadcast", "channel"), f"a mention: {node}"
        if node.get("type") == "mrkdwn":
            assert not _MENTION.search(node["text"]), f"a mention: {node}"
            assert node.get("verbatim") is True or not _BARE_MENTION.search(node["text"]), f"a bare mention: {node}"


def text_of(message):
    """What a reader sees in a message, a view or a list of blocks: a line for each paragraph, item or control."""
    if isinstance(message, dict):
        if not message.get("blocks"):
            return html.unescape(message.get("text", "")).replace("\u2060", "")
        message = message["blocks"]
    return "\n".join(line for node in nodes(message) for line in _lines(node))


def _lines(node):
    match node.get("type"):
        case "rich_text_section" | "rich_text_preformatted" | "rich_text_quote":
            yield "".join(part.get("text") or part.get("url") or part.get("user_id", "") for part in node["elements"])
        case "plain_text":
            yield node["text"]
        case "mrkdwn":
            yield html.unescape(re.sub(r"<[^|<>]*\|([^<>]*)>|[*`]", r"\1", node["text"]))
        case "data_visualization":
            yield node["title"]
        case None if "label" in node and "value" in node:
            yield f"{node['label']} {node['value']}"
        case None if "data" in node:
            yield node["name"]
