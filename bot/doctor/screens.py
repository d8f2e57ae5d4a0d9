"""Sending every kind of screen, drawn from the installation's own data, to Slack's `blocks.validate`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.web import SlackResponse

from bot.answers.kind import AnswerKind
from bot.answers.kinds import KINDS
from bot.assistant import Assistant
from bot.doctor.finding import Finding, Verdict
from bot.questions.question import Intent, Problem, Question
from bot.render.blocks import to_blocks
from bot.render.reply import Reply
from bot.slack.client import SLACK_FAULTS, error_code, patiently
from bot.slack.context import Bot, RequestContext
from bot.slack.handlers import digest_form, forms, home, teams
from bot.slack.handlers.asking import answer_question
from bot.slack.members import Member, Members
from bot.slack.origin import Origin, Payload
from bot.slack.runtime.conversations import Conversations
from bot.tools.viewer import Viewer
from jobs.installation import Installation
from profiles.errors import BylinesError
from profiles.periods import Period, month_period
from profiles.scope import Scope
from storage.reports.totals import by_month, by_person, by_repo
from storage.reports.view import open_view

_PATIENCE = 70
_COMMON_TOPIC = "testing"
_ADMIN = Member("U0DOCTOR", "Doctor", "doctor", "", admin=True, guest=False, gone=False, bot=False, external=False)


class _ValidatingClient(WebClient):
    """Has Slack check a view, where the real client would show it."""

    def views_publish(self, *, view: Any, **_: Any) -> SlackResponse:
        return patiently(partial(self.blocks_validate, view=view), _PATIENCE)

    views_open = views_publish


def check_screens(installation: Installation, client: WebClient) -> Iterator[Finding]:
    """Yields a finding for each screen. It stops at the first one that Slack cannot check at all."""
    validating = _ValidatingClient(client.token, client.base_url, client.timeout, retry_handlers=[])
    for name, check in _screens(installation, validating):
        subject = f"screen {name}"
        try:
            remark = check()
        except (BylinesError, *SLACK_FAULTS) as error:
            # `open_modal` wraps Slack's refusal in an error for the member, so look at what caused that.
            fault = error.__context__ if isinstance(error, BylinesError) else error
            if not isinstance(fault, SLACK_FAULTS):
                yield Finding(Verdict.FAIL, subject, str(error))
            elif _is_about_blocks(fault):
                yield Finding(Verdict.FAIL, subject, f"Slack refused it ({_reason(fault)}). Upgrade, or report it.")
            else:
                yield _unchecked(error_code(fault))
                return
        else:
            if remark:
                yield Finding(Verdict.NOTE, subject, remark)
            else:
                yield Finding(Verdict.OK, subject, "Slack accepts it")


def _unchecked(code: str) -> Finding:
    if code == "unknown_method":
        return Finding(Verdict.SKIP, "screens", "This Slack has no blocks.validate method.")
    return Finding(Verdict.FAIL, "screens", f"blocks.validate failed ({code}). Check Slack's status, and try again.")


def _screens(installation: Installation, client: WebClient) -> Iterator[tuple[str, Callable[[], str | None]]]:
    """Yields each screen's name and its check. A check raises if Slack refuses the screen, and may return a remark."""
    assistant = Assistant(installation)
    today = datetime.now(installation.settings.zone).date()
    bot = Bot(
        installation,
        client,
        assistant,
        Members(installation, client),
        Conversations(installation.db),
        lambda repo_id: None,
    )
    ctx = RequestContext(bot, Origin(_ADMIN.id), _ADMIN, Viewer(admin=True), today)
    people, repos, month = _busiest(ctx)
    ctx = replace(ctx, viewer=Viewer(person=people[0] if people else None, admin=True))
    questions = [
        *(_sample_question(kind, _sample_scope(kind, people, repos, month)) for kind in KINDS.values()),
        Question(Intent.CLARIFY, problem=Problem.MISSING_PERSON),
    ]

    def answer(question: Question) -> str | None:
        return _validate(client, answer_question(ctx, question).reply)

    def posted_digest() -> str | None:
        digest = assistant.digest(Scope(period=month), Viewer(private=False), today)
        remarks = [_validate(client, reply) for reply in (digest.message, *digest.thread)]
        return next(filter(None, remarks), None)

    def open_modal(view: Payload) -> None:
        forms.open_modal(client, ctx.origin, view)

    yield from ((question.intent, partial(answer, question)) for question in questions)
    if repos:
        yield "posted digest", posted_digest
    yield "digest form", lambda: open_modal(digest_form.sample_form(ctx))
    yield "team form", partial(open_modal, teams.form())
    yield "Home", lambda: home.show(ctx, home.front_page(ctx))
    yield from ((f"{form} form", partial(open_modal, forms.one_field_modal(form))) for form in forms.FORMS)


def _sample_question(kind: AnswerKind, scope: Scope) -> Question:
    return Question(kind.name, scope, argument="#1" if kind.name == Intent.CHANGE else "")


def _sample_scope(kind: AnswerKind, people: tuple[int, ...], repos: tuple[int, ...], month: Period | None) -> Scope:
    """Returns a scope for which that kind of question has something to show."""
    if kind.needs_person:
        return Scope(people or None)
    if kind.searches:
        return Scope(topic=_COMMON_TOPIC)
    if kind.name in (Intent.DIGEST, Intent.NEWCOMERS):
        return Scope(repos=repos or None, period=month)
    return Scope(repos=repos or None)


def _busiest(ctx: RequestContext) -> tuple[tuple[int, ...], tuple[int, ...], Period | None]:
    """Returns the person, the repository and the month with the most commits. Each tuple has one id, or none."""
    known = ctx.question_context().directory.people
    with ctx.installation.db.read() as session:
        view = open_view(session, ctx.viewer.repos(session), ctx.installation.settings.zone, ctx.today)
        people = by_person(view)
        repos = by_repo(view)
        months = by_month(view)
    person = max(known.keys() & people.keys(), key=lambda each: people[each].commits, default=None)
    repo = max(repos, key=lambda each: repos[each].commits, default=None)
    month = max(months, key=lambda each: months[each].commits, default=None)
    person_ids = (person,) if person else ()
    repo_ids = (repo,) if repo else ()
    period = month_period(month) if month else None
    return person_ids, repo_ids, period


def _validate(client: WebClient, reply: Reply) -> str | None:
    """Has Slack check the reply, and returns a remark if it accepts the text bars but not the charts.

    The text bars are always checked, since any workspace may need them.
    """
    native = to_blocks(reply)
    bars = to_blocks(reply, charts=False)
    patiently(partial(client.blocks_validate, blocks=bars), _PATIENCE)
    try:
        if native != bars:
            patiently(partial(client.blocks_validate, blocks=native), _PATIENCE)
    except SlackApiError as fault:
        if not _is_about_blocks(fault):
            raise
        return f"Slack refused its chart ({_reason(fault)}), so text bars are shown instead."
    return None


def _is_about_blocks(fault: BaseException) -> bool:
    """Says whether Slack found fault with the blocks, rather than failing to check them."""
    code = error_code(fault)
    return code.startswith(("invalid_", "msg_")) and code != "invalid_auth"


def _reason(fault: BaseException) -> str:
    """Returns Slack's error code, with the first of its details if it gave any."""
    response = fault.response if isinstance(fault, SlackApiError) else {}
    details = response.get("errors") or (response.get("response_metadata") or {}).get("messages") or ()
    return ": ".join([error_code(fault), *(str(detail)[:300] for detail in details[:1])])
