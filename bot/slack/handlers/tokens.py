"""Making and revoking one's own token for the tools, on the Home tab."""

import time
from datetime import datetime

from bot.render.reply import Button, Controls, Note, Paragraph, Part, Section, Verbatim
from bot.slack.context import Outcome, RequestContext, notice
from bot.slack.manifest import MCP_PATH
from profiles.errors import OUT_OF_DATE, BylinesError
from profiles.prose import Prose, bold, code, prose
from storage.slack.tokens import make_token, revoke_tokens, token_made_at

MAKE = "make_token"
REVOKE = "revoke_token"


def home_parts(ctx: RequestContext) -> list[Part]:
    """Returns the section about the token. There is none where a token could not be used."""
    settings = ctx.installation.settings
    if ctx.member.guest or not settings.listens:
        return []
    with ctx.installation.db.read() as session:
        made_at = token_made_at(session, ctx.member.id)
    if made_at is None:
        text = "With a token, an assistant such as Claude or Cursor can look things up here for you, over MCP."
        button = Button("Make a token", "", MAKE)
    else:
        day = datetime.fromtimestamp(made_at, settings.zone)
        text = f"You made a token on {day.day} {day:%B %Y}. If you have lost it, revoke it and make another."
        button = Button("Revoke my token", "", REVOKE)
    return [Section("Your own assistant", (Paragraph(prose(text)), Controls((button,))))]


def make(ctx: RequestContext, _value: str) -> Outcome:
    """Shows a new token above the Home tab. Slack keeps messages, so a token is never sent in one."""
    if ctx.origin.channel:
        raise BylinesError(OUT_OF_DATE)
    if ctx.member.guest:
        raise BylinesError("Only full members of the workspace can have a token.")
    with ctx.installation.db.write() as session:
        token = make_token(session, ctx.member.id, int(time.time()))
    limits = "It sees no restricted repository and no quality signal, and ends when you leave the workspace."
    parts = (Verbatim(token), Paragraph(_how_to_connect(ctx)), Note(prose(limits)))
    return notice(bold("Copy your token now."), " I can’t show it again.", parts=parts)


def revoke(ctx: RequestContext, _value: str) -> Outcome:
    with ctx.installation.db.write() as session:
        revoke_tokens(session, [ctx.member.id])
    return notice("Your token is revoked, and no longer works.")


def _how_to_connect(ctx: RequestContext) -> Prose:
    """Says how to give the token to an assistant, with the server's address if that is known."""
    header = code("Authorization: Bearer YOUR_TOKEN")
    if url := ctx.installation.settings.public_url:
        address = code(url.rstrip("/") + MCP_PATH)
        return prose("Add an MCP server to your assistant, with the address ", address, " and the header ", header, ".")
    return prose(
        "Add an MCP server to your assistant, with the header ",
        header,
        ". Its address ends in ",
        code(MCP_PATH),
        ", and an admin can tell you the rest.",
    )
