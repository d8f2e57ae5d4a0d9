"""The Home tab. It is drawn afresh for every opening and every press, so it keeps no state."""

from slack_sdk import WebClient

from bot.answers.help.guidance import hidden_by_others
from bot.questions.question import Intent, Question
from bot.render.blockkit import plain_text
from bot.render.blocks import to_blocks
from bot.render.reply import Bullets, Button, Controls, Note, Paragraph, Part, Reply, Section
from bot.slack.client import patiently
from bot.slack.context import Manner, Outcome, RequestContext, notice
from bot.slack.digests.form_view import OPEN_FORM
from bot.slack.digests.status import described
from bot.slack.handlers import claims, holding, merges, own_data, tokens
from bot.slack.handlers.asking import answer_question
from bot.slack.handlers.confirming import confirm_button
from bot.slack.handlers.forms import CLAIM, RENAME
from bot.slack.manifest import OPTIONAL_SCOPES, missing_scopes
from bot.slack.origin import Payload
from profiles.prose import Prose, bold, code, counted, listed, prose
from profiles.scope import Scope
from storage.digests.subscriptions import list_subscriptions, private_subscription
from storage.history.repos import list_repos
from storage.history.restrictions import restricting_channels
from storage.people.claims import open_claims
from storage.people.decisions import read_hidings
from storage.people.people import identities_of, read_people
from storage.people.tables import Claim

PICK = "pick"
FRONT = "front"
_CLAIMS_SHOWN = 5
_PATIENCE = 10


def front_page(_ctx: RequestContext, _value: str = "") -> Outcome:
    """Returns an empty notice. `show` puts a notice above the front page, so this shows that page alone."""
    return notice()


def look_up(ctx: RequestContext, user_id: str) -> Outcome:
    """Shows the profile of the user who was picked."""
    person = ctx.bot.slack_person(user_id)
    # No person has the id 0, so somebody with no commits reads the same as somebody who opted out.
    return answer_question(ctx, Question(Intent.PROFILE, Scope((person or 0,))))


def show(ctx: RequestContext, outcome: Outcome) -> None:
    """Publishes the Home tab. An answer or a document fills it, and any other reply stands above the front page."""
    navigation: list[Payload] = [
        {"type": "users_select", "action_id": PICK, "placeholder": plain_text("Look up a teammate")}
    ]
    reply = outcome.reply
    if outcome.manner in (Manner.SCREEN, Manner.DOCUMENT):
        navigation.append({"type": "button", "action_id": FRONT, "text": plain_text("Back to my page")})
    else:
        reply = Reply(reply.lead, (*reply.parts, *_front_page(ctx)))
    blocks: list[Payload] = [
        {"type": "actions", "elements": navigation},
        {"type": "divider"},
        *to_blocks(reply, view=True),
    ]
    _publish(ctx.bot.client, ctx.member.id, blocks)


def show_only(client: WebClient, user: str, reply: Reply) -> None:
    """Publishes a Home tab with nothing but the reply, for somebody who is refused or whose page cannot be drawn."""
    _publish(client, user, to_blocks(reply, view=True))


def _publish(client: WebClient, user: str, blocks: list[Payload]) -> None:
    patiently(lambda: client.views_publish(user_id=user, view={"type": "home", "blocks": blocks}), _PATIENCE)


def _front_page(ctx: RequestContext) -> list[Part]:
    """Returns the sections of the member's own page."""
    person_id = ctx.viewer.person or 0
    with ctx.installation.db.read() as session:
        waiting = open_claims(session)
        person = read_people(session, [person_id]).get(person_id)
        hidings = []
        if person and person.hidden:
            hidings = read_hidings(session, identities_of(session, person.id))
    own = ctx.question_context().directory.people.get(person.id) if person else None
    why_hidden = hidden_by_others(hidings, ctx.member.id)
    opted_out = bool(hidings) and not why_hidden

    if own:
        reply = answer_question(ctx, Question(Intent.PROFILE, Scope((own.id,)))).reply
        profile: list[Part] = [Paragraph(reply.lead), *reply.parts, Note(reply.footer)]
    elif why_hidden:
        profile = [Paragraph(prose(f"You are hidden, because {why_hidden}")), *own_data.opt_out_reach(ctx)]
    elif opted_out:
        profile = [Paragraph(prose("You opted out.")), *own_data.opt_out_reach(ctx)]
    else:
        text = "I found no commits under your Slack address. If you use another one in git, claim it below."
        profile = [Paragraph(prose(text))]

    name = None
    if own:
        name = own.name
    elif person and person.renamed:
        name = person.name
    own_claims = [claim for claim in waiting if claim.user_id == ctx.member.id]
    admin_sections = _admin_sections(ctx, waiting) if ctx.member.admin else []
    return [
        *admin_sections,
        Section("Your profile", tuple(profile)),
        Section("Your settings", tuple(_settings(ctx, name, opted_out, own_claims))),
        Section("Your digest", tuple(_digest(ctx))),
        *tokens.home_parts(ctx),
    ]


def _digest(ctx: RequestContext) -> list[Part]:
    """Returns what the member's private digest covers, and the button to its form."""
    known = ctx.question_context().directory
    with ctx.installation.db.read() as session:
        own = private_subscription(session, ctx.member.id)
        if own is None:
            label = "Set up a digest"
            text = "Get a weekly or monthly digest, privately or in a channel."
        else:
            label = "Change the digest"
            text = f"You get a digest of {described(session, ctx.installation, own, known)}."
            if own.paused:
                text += " It is paused."
    return [Paragraph(prose(text)), Controls((Button(label, "", OPEN_FORM),))]


def _settings(ctx: RequestContext, name: str | None, opted_out: bool, waiting: list[Claim]) -> list[Part]:
    """Returns the member's name, address and waiting claims, and the buttons that change them."""
    lines = []
    if name:
        lines.append(prose("Your name in answers: ", bold(name)))
    if ctx.member.email:
        lines.append(prose("I look for your commits under ", code(ctx.member.email)))
    lines += [prose("Waiting for an admin: your claim to ", code(claim.wanted)) for claim in waiting]
    choice = Button("Opt out", "", own_data.OPT_OUT)
    if opted_out:
        effect = own_data.OptIn().describe(ctx)
        lines.append(effect.question)
        choice = confirm_button(ctx, own_data.OptIn(), effect)
    buttons = Controls((Button("Change my name", "", RENAME), Button("Claim an address", "", CLAIM), choice))
    ask = prose("Ask me anything in the Messages tab, or anywhere with ", code(ctx.installation.settings.command), ".")
    return [Bullets(tuple(lines)), buttons, Note(ask)]


def _admin_sections(ctx: RequestContext, waiting: list[Claim]) -> list[Part]:
    """Returns the sections that only an admin has: the set-up, claims, merges and held repositories."""
    parts: list[Part] = []
    if steps := _steps_left(ctx):
        parts.append(Section("Left to set up", (Bullets(tuple(steps)),)))
    if waiting:
        parts.append(Section("Claims to decide", tuple(claims.waiting_parts(ctx, waiting[:_CLAIMS_SHOWN]))))
    later = len(waiting) - _CLAIMS_SHOWN
    if later > 0:
        parts.append(Note(prose(f"{counted(later, 'more claim')} will follow these.")))
    if made := merges.merges_in_force(ctx):
        review = Button(f"Review {counted(len(made), 'merge')}", "", merges.LIST)
        parts.append(Section("Merged people", (Controls((review,)),)))
    return [*parts, *holding.home_parts(ctx)]


def _steps_left(ctx: RequestContext) -> list[Prose]:
    """Returns a sentence for each thing that an admin still has to set up."""
    with ctx.installation.db.read() as session:
        repos = list_repos(session)
        subscribed = bool(list_subscriptions(session))
    members = ctx.bot.members
    command = ctx.installation.settings.command
    visible = [repo for repo in repos if ctx.viewer.may_see(repo)]
    steps = []
    if missing := missing_scopes(members.workspace.headers):
        steps.append(prose("Reinstall the app from its manifest. It lacks ", listed([*map(code, missing)]), "."))
    if wanted := missing_scopes(members.workspace.headers, OPTIONAL_SCOPES):
        gains = listed([OPTIONAL_SCOPES[scope] for scope in wanted])
        steps.append(prose("Optional: reinstall the app from its manifest, to get ", gains, "."))
    if not repos:
        steps.append(prose("Add a repository: ", code(f"{command} add owner/repo"), ", or ", code("add ORG/*")))
    if failing := sum(1 for repo in visible if repo.error):
        which = counted(failing, "repository", "repositories")
        steps.append(prose(f"The last sync of {which} failed. To see why: ", code(f"{command} status")))
    if unread := sum(1 for repo in visible if not (repo.synced_at or repo.error)):
        steps.append(prose(f"Wait for the first sync of {counted(unread, 'repository', 'repositories')}."))
    if any(members.channel_members(channel) is None for channel in restricting_channels(repos)):
        steps.append(prose("Invite me to each channel that a repository is restricted to, or nobody can see it."))
    if ctx.installation.settings.llm_url and not ctx.installation.settings.llm_answers:
        offer = "Optional: let your language model answer open questions and write documents, with "
        steps.append(prose(offer, code("BYLINES_LLM_ANSWERS=true"), ". It is then sent questions and people’s names."))
    if not subscribed:
        steps.append(
            prose("Get the monthly digest: invite me to a channel, and there say ", code(f"{command} subscribe"))
        )
    return steps
