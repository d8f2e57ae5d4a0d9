"""The Web API methods of the fake Slack. Each takes the workspace and the call's arguments, or raises `Refused`."""

import json
import re
from decimal import Decimal

from tests.support.slack_checks import Refused, check_blocks, check_view, require
from tests.support.slack_workspace import APP, BOT, BOT_USER, TEAM

CONTENT = {"text", "blocks", "metadata", "mrkdwn", "parse", "link_names", "unfurl_links", "unfurl_media", "thread_ts"}
_PAGING = {"cursor", "limit"}
_WINDOW = _PAGING | {"channel", "oldest", "latest", "inclusive", "include_all_metadata"}
_TRIGGER_SECONDS = 3
_METHODS = {}


def _method(name, scope=None, arguments=()):
    def register(function):
        _METHODS[name] = function, scope, {*arguments, "token", "team_id"}
        return function

    return register


def call(slack, name, args):
    require(name in _METHODS, "unknown_method", name)
    function, scope, arguments = _METHODS[name]
    require(args.keys() <= arguments, "invalid_arguments", f"unknown: {sorted(args.keys() - arguments)}")
    if scope:
        _need(slack, scope)
    return function(slack, args)


def _need(slack, scope):
    require(scope in slack.scopes, "missing_scope", scope)


def _flag(args, name):
    return args.get(name) in (True, "1", "true")


def _json(args, name):
    """Form posts carry structures as JSON text."""
    value = args.get(name)
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError as error:
        raise Refused("invalid_arguments", f"{name} is not JSON") from error


def content(slack, args):
    """The checked text, blocks and metadata of a message."""
    message = {"text": args.get("text") or ""}
    if blocks := _json(args, "blocks"):
        check_blocks(blocks)
        charted = any(block["type"] == "data_visualization" for block in blocks)
        require(not (charted and slack.refuse_charts), "invalid_blocks", "unsupported type: data_visualization")
        message["blocks"] = blocks
    require(blocks or message["text"], "no_text")
    require(len(message["text"]) <= 4000, "msg_too_long")
    if metadata := _json(args, "metadata"):
        require(metadata.keys() == {"event_type", "event_payload"}, "invalid_metadata_format")
        require(isinstance(metadata["event_payload"], dict), "invalid_metadata_schema")
        message["metadata"] = metadata
    return message | {key: args[key] for key in ("thread_ts", "unfurl_links", "unfurl_media") if key in args}


def post(slack, channel, message):
    slack.shown.append(stored := slack.store(channel, {"user": BOT_USER, "bot_id": BOT, "app_id": APP, **message}))
    return stored


def whisper(slack, channel, user, message):
    stored = {"channel": channel, "ts": slack.new_ts(), "ephemeral_to": user, **message}
    slack.ephemerals.append(stored)
    slack.shown.append(stored)
    return stored


def _channel(slack, args, access=None):
    channel = slack.channels.get(args.get("channel"))
    require(channel and (BOT_USER in channel.members or not channel.private), "channel_not_found")
    if access:
        _need(slack, f"{channel.kind}:{access}")
    return channel


def _destination(slack, args):
    if args.get("channel") in slack.users:
        return slack.channels[slack.dm_channel(args["channel"])]
    channel = _channel(slack, args)
    require(not channel.archived, "is_archived")
    require(BOT_USER in channel.members or "chat:write.public" in slack.scopes, "not_in_channel")
    return channel


def _page(slack, args, key, items, short=False):
    cursor = args.get("cursor") or "at0"
    require(cursor.startswith("at") and cursor[2:].isdigit(), "invalid_cursor")
    size = min(int(args.get("limit") or 100), slack.page_size)
    start = int(cursor[2:])
    stop = start + (max(size * 3 // 4, 1) if short else size)
    more = stop < len(items)
    return {key: items[start:stop], "has_more": more, "response_metadata": {"next_cursor": f"at{stop}" * more}}


@_method("auth.test")
def _auth_test(slack, args):
    names = {"url": "https://acme.slack.example/", "team": "Acme", "user": "bylines"}
    names |= {"enterprise_id": slack.enterprise} if slack.enterprise else {}
    return names | {"team_id": TEAM, "user_id": BOT_USER, "bot_id": BOT, "is_enterprise_install": False}


@_method("apps.connections.open")
def _connections_open(slack, args):
    return {"url": slack.socket.url()}


@_method("chat.postMessage", "chat:write", CONTENT | {"channel", "reply_broadcast"})
def _post_message(slack, args):
    channel, message = _destination(slack, args), content(slack, args)
    require(message.get("thread_ts") in (None, *(one["ts"] for one in channel.messages)), "thread_not_found")
    stored = post(slack, channel.id, message)
    return {"channel": channel.id, "ts": stored["ts"], "message": stored}


@_method("chat.update", "chat:write", {"channel", "ts", "text", "blocks"})
def _update(slack, args):
    channel = _channel(slack, args)
    stored = next((one for one in channel.messages if one["ts"] == args.get("ts")), None)
    require(stored, "message_not_found")
    changed = stored | content(slack, args)
    channel.messages[channel.messages.index(stored)] = changed
    slack.shown.append(changed)
    return {"channel": channel.id, "ts": changed["ts"]}


@_method("chat.postEphemeral", "chat:write", CONTENT - {"metadata"} | {"channel", "user"})
def _post_ephemeral(slack, args):
    channel = _destination(slack, args)
    require(args.get("user") in channel.members, "user_not_in_channel")
    return {"message_ts": whisper(slack, channel.id, args["user"], content(slack, args))["ts"]}


@_method("files.getUploadURLExternal", "files:write", {"filename", "length", "alt_txt", "snippet_type"})
def _get_upload_url(slack, args):
    require(args.get("filename") and int(args.get("length") or 0) > 0, "invalid_arguments", "filename and length")
    id = slack.new_id("F")
    slack.files[id] = {"id": id, "name": args["filename"], "size": int(args["length"])}
    return {"file_id": id, "upload_url": f"{slack.base_url}/upload/{id}"}


def upload(slack, id, content):
    require(id in slack.files and "content" not in slack.files[id], "file_not_found")
    require(len(content) == slack.files[id]["size"], "invalid_arguments", "not the length that was announced")
    slack.files[id]["content"] = content
    return {}


@_method("files.completeUploadExternal", "files:write", {"files", "channel_id", "thread_ts", "initial_comment"})
def _complete_upload(slack, args):
    listed = _json(args, "files")
    files = [slack.files.get(each["id"], {}) for each in listed]
    require(all("content" in file and "title" not in file for file in files), "file_not_found")
    if "channel_id" in args:
        require(re.fullmatch("[CGDZ][A-Z0-9]{8,}", args["channel_id"]), "invalid_arguments", "channel_id")
        channel = _destination(slack, {"channel": args["channel_id"]})
        shared = {"text": args.get("initial_comment", ""), "files": [{"id": f["id"], "name": f["name"]} for f in files]}
        post(slack, channel.id, shared | {key: args[key] for key in args.keys() & {"thread_ts"}})
    for file, each in zip(files, listed, strict=True):
        file["title"] = each.get("title", file["name"])
    return {"files": [{"id": file["id"], "title": file["title"]} for file in files]}


def _history(slack, args):
    channel = _channel(slack, args, "history")
    require(BOT_USER in channel.members, "not_in_channel")
    return channel.messages


def _window(slack, args, messages):
    oldest, latest = Decimal(str(args.get("oldest") or 0)), Decimal(str(args.get("latest") or "Infinity"))
    edges = (oldest, latest) if _flag(args, "inclusive") else ()
    listed = []
    for message in messages:
        if oldest < Decimal(message["ts"]) < latest or Decimal(message["ts"]) in edges:
            listed.append({key: value for key, value in message.items() if key != "channel"})
            if "metadata" in message and not _flag(args, "include_all_metadata"):
                listed[-1]["metadata"] = {"event_type": message["metadata"]["event_type"]}
    return _page(slack, args, "messages", listed)


def _with_thread(message, messages):
    replies = sum(one.get("thread_ts") == message["ts"] for one in messages)
    return message | {"thread_ts": message["ts"], "reply_count": replies} if replies else message


@_method("conversations.history", None, _WINDOW)
def _conversations_history(slack, args):
    messages = _history(slack, args)
    return _window(slack, args, [_with_thread(one, messages) for one in reversed(messages) if "thread_ts" not in one])


@_method("conversations.replies", None, _WINDOW | {"ts"})
def _conversations_replies(slack, args):
    messages = _history(slack, args)
    thread = [one for one in messages if args.get("ts", "") in (one["ts"], one.get("thread_ts"))]
    require(thread, "thread_not_found")
    return _window(slack, args, [_with_thread(thread[0], messages), *thread[1:]])


@_method("conversations.info", None, {"channel", "include_num_members"})
def _conversations_info(slack, args):
    return {"channel": _channel(slack, args, "read").info()}


@_method("conversations.members", None, _PAGING | {"channel"})
def _conversations_members(slack, args):
    return _page(slack, args, "members", sorted(_channel(slack, args, "read").members), short=True)


def _belongs(user):
    return TEAM in (user["team_id"], *user.get("enterprise_user", {}).get("teams", ()))


def _user(slack, id):
    require(id in slack.users, "user_not_found")
    user = {key: value for key, value in slack.users[id].items() if value is not None}
    if "users:read.email" in slack.scopes and _belongs(slack.users[id]):
        return user
    return user | {"profile": {key: value for key, value in user["profile"].items() if key != "email"}}


@_method("users.info", "users:read", {"user", "include_locale"})
def _users_info(slack, args):
    return {"user": _user(slack, args.get("user"))}


@_method("users.list", "users:read", _PAGING | {"include_locale"})
def _users_list(slack, args):
    members = [_user(slack, id) for id, user in list(slack.users.items()) if _belongs(user)]
    return _page(slack, args, "members", members, short=True)


@_method("usergroups.list", "usergroups:read", {"include_users"})
def _usergroups_list(slack, args):
    hidden = () if _flag(args, "include_users") else ("users",)
    return {"usergroups": [{key: group[key] for key in group if key not in hidden} for group in slack.groups.values()]}


def _view(slack, args, kind):
    view = _json(args, "view")
    check_view(view)
    require(view["type"] == kind, "invalid_arguments", f"not a {kind} view")
    slack.shown.append(stored := {"id": slack.new_id("V"), "team_id": TEAM, "private_metadata": "", **view})
    return stored


@_method("views.publish", None, {"user_id", "view", "hash"})
def _views_publish(slack, args):
    user = _user(slack, args.get("user_id"))["id"]
    slack.homes[user] = _view(slack, args, "home")
    return {"view": slack.homes[user]}


@_method("views.open", None, {"trigger_id", "view"})
def _views_open(slack, args):
    require(args.get("trigger_id") in slack.triggers, "invalid_trigger_id")
    require(slack.clock() - slack.triggers[args["trigger_id"]] <= _TRIGGER_SECONDS, "expired_trigger_id")
    slack.modals.append(view := _view(slack, args, "modal"))
    del slack.triggers[args["trigger_id"]]
    return {"view": view}


@_method("views.update", None, {"view_id", "view", "hash"})
def _views_update(slack, args):
    view = _json(args, "view")
    check_view(view)
    stored = next((modal for modal in slack.modals if modal["id"] == args.get("view_id")), None)
    require(stored, "not_found")
    stored.update({"private_metadata": "", **view})
    return {"view": stored}


@_method("blocks.validate", None, {"blocks", "message", "view"})
def _blocks_validate(slack, args):
    require(len(args.keys() & {"blocks", "message", "view"}) == 1, "invalid_arguments")
    if "view" in args:
        check_view(_json(args, "view"))
    else:
        content(slack, _json(args, "message") or args)
    return {}
