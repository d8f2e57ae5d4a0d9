"""The subscription's form as Block Kit, and the values that Slack sends back from it."""

from collections.abc import Mapping, Sequence
from datetime import tzinfo

from bot.answers.common.scope_words import kinds_words
from bot.render.blockkit import plain_text
from bot.render.blocks import to_blocks
from bot.render.reply import Reply
from bot.slack.digests.draft import LONGEST_FIELD, Draft, Field, day_value, split_entries
from bot.slack.origin import Payload
from bot.subscription_words import day_words
from profiles.digests.schedule import WEEKDAYS, Schedule
from profiles.prose import bold, prose
from profiles.work.units import Kind

OPEN_FORM = "digest_form"
PREVIEW = "digest_preview"
CHANNEL = "channel"
LABELS = {
    Field.WHO: "People and teams",
    Field.REPOS: "Repositories",
    Field.FOLDERS: "Folders",
    Field.TOPIC: "Topics",
    Field.KINDS: "Kinds of work",
    Field.WITHOUT: "Leave out",
    Field.DAY: "Day",
    Field.TIME: "Time",
    Field.ZONE: "Time zone",
}
DAYS = {
    **{day_value(Schedule(weekday=number)): f"Every {name}" for number, name in enumerate(WEEKDAYS)},
    **{day_value(Schedule(day=day)): f"Monthly on {day_words(day)}" for day in range(1, 32)},
}
_KINDS = {kind.value: kinds_words([kind]) for kind in Kind}
_MOST_PREVIEW_BLOCKS = 60


def form_blocks(
    channel: str, draft: Draft, default_zone: tzinfo, remarks: Sequence[str], preview: Reply | None
) -> list[Payload]:
    """Returns the fields, with the remarks above them and the preview below. No channel means a private digest."""
    # The preview is out of sight when the form opens, so its first sentence is also at the top.
    blocks: list[Payload] = []
    if remarks:
        blocks += to_blocks(Reply(prose(bold(" ".join(remarks)))), view=True)
    elif preview and preview.lead:
        blocks += to_blocks(Reply(preview.lead), view=True)
    blocks += [
        _channel_input(channel),
        _text_input(draft, Field.WHO, "Everybody", "Names or teams, with commas between them."),
        _text_input(draft, Field.REPOS, "All repositories", "Names, or a pattern such as acme/*."),
        _text_input(draft, Field.FOLDERS, "All folders"),
        _text_input(draft, Field.TOPIC, "Any topic"),
        _kinds_input(draft),
        _text_input(
            draft, Field.WITHOUT, "Nothing", "People, teams, repositories, folder/, fixes, or “about” a topic."
        ),
        _day_input(draft),
        _input(Field.TIME, LABELS[Field.TIME], {"type": "timepicker", "initial_time": draft[Field.TIME]}),
        _text_input(draft, Field.ZONE, str(default_zone)),
        {"type": "divider"},
        {
            "type": "actions",
            "elements": [{"type": "button", "action_id": PREVIEW, "text": plain_text("Update preview")}],
        },
    ]
    if preview:
        blocks += to_blocks(preview.without_controls(), charts=False, view=True)[:_MOST_PREVIEW_BLOCKS]
    return blocks


def read_values(view: Payload) -> tuple[str, Draft]:
    """Returns the chosen channel, which is empty for a private digest, and the text of each field."""
    values = view["state"]["values"]
    texts = {name: _text_of(values.get(name, {}).get(name, {})) for name in (CHANNEL, *Field)}
    return texts[CHANNEL], {field: texts[field] for field in Field}


def _text_of(state: Payload) -> str:
    """Returns the state of any type of input as text."""
    if chosen := state.get("selected_options"):
        return ", ".join(option["value"] for option in chosen)
    option = state.get("selected_option") or state
    return str(option.get("value") or state.get("selected_time") or state.get("selected_conversation") or "")


def _input(name: str, label: str, element: Payload, *, optional: bool = False, hint: str = "") -> Payload:
    block = {"type": "input", "block_id": str(name), "label": plain_text(label), "optional": optional}
    if hint:
        block["hint"] = plain_text(hint)
    return block | {"element": element | {"action_id": str(name)}}


def _channel_input(channel: str) -> Payload:
    element: Payload = {
        "type": "conversations_select",
        "placeholder": plain_text("A direct message to me"),
        "filter": {"include": ["public", "private"]},
    }
    if channel:
        element["initial_conversation"] = channel
    return _input(CHANNEL, "Post it in", element, optional=True, hint="With no channel, only you get it.")


def _text_input(draft: Draft, field: Field, when_empty: str, hint: str = "") -> Payload:
    element: Payload = {"type": "plain_text_input", "placeholder": plain_text(when_empty), "multiline": False}
    element["max_length"] = LONGEST_FIELD
    if draft[field]:
        element["initial_value"] = draft[field][:LONGEST_FIELD]
    return _input(field, LABELS[field], element, optional=True, hint=hint)


def _kinds_input(draft: Draft) -> Payload:
    element: Payload = {"type": "multi_static_select", "placeholder": plain_text("All kinds")}
    element["options"] = _options(_KINDS, list(_KINDS))
    if chosen := _options(_KINDS, split_entries(draft[Field.KINDS])):
        element["initial_options"] = chosen
    return _input(Field.KINDS, LABELS[Field.KINDS], element, optional=True)


def _day_input(draft: Draft) -> Payload:
    element: Payload = {"type": "static_select", "placeholder": plain_text("Choose a day")}
    element["options"] = _options(DAYS, list(DAYS))
    if chosen := _options(DAYS, [draft[Field.DAY]]):
        element["initial_option"] = chosen[0]
    return _input(Field.DAY, LABELS[Field.DAY], element, hint="It covers the seven days, or the month, before.")


def _options(labels: Mapping[str, str], values: Sequence[str]) -> list[Payload]:
    """Returns a menu's options for those of the values that have a label."""
    return [{"text": plain_text(labels[value]), "value": value} for value in values if value in labels]
