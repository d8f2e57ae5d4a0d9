import math

import pytest

from bot.slack.members import Members
from profiles.errors import BylinesError
from storage.db.markers import DIRECTORY, read_marker
from storage.reports.members import members_of
from tests.support.slack_checks import text_of
from tests.support.slack_office import labels, said


def on_every_surface(office, user):
    """Including the controls of messages and views that were made for somebody else."""
    slack = office.slack
    slack.channels[office.team].members.add(user)
    answer, home = office.command(office.ada, "me"), office.home(office.ada)
    modal = office.press(office.ada, home, "Change my name")
    return lambda: [
        *office.everywhere(user, "who is ada"),
        *(office.press(user, answer, label) for label in ("Skills", "Markdown", "Share")),
        office.home(user),
        office.press(user, home, "Look up a teammate", selected_user=office.ada),
        office.press(user, home, "Change my name"),
        office.one(slack.submission(user, modal, {"typed": "Mallory"})),
    ]


@pytest.mark.parametrize(
    ("kind", "refusal"), [("guest", "guests"), ("external", "organisation"), ("deleted", "active account")]
)
def test_guests_outsiders_and_leavers_are_refused_on_every_surface(office, kind, refusal):
    user = office.slack.add_user("Mallory Vance", "boris@fictional-works.com", admin=True, **{kind: True})
    for shown in on_every_surface(office, user)():
        assert refusal in text_of(shown) and "Ada" not in text_of(shown) and not labels(shown)
    assert office.slack.messages(office.team) == []
    assert not office.dispatchers[0].bot.members.is_admin(user)


def test_nobody_is_let_in_whom_slack_does_not_vouch_for(office):
    attempts = on_every_surface(office, office.emil)
    office.slack.fail("users.info", "internal_error", times=math.inf)
    assert {text_of(shown) for shown in attempts()} == {
        "Slack didn’t tell me who you are (internal_error). Try again in a minute."
    }


def test_a_setting_admits_guests_but_no_outsider(office):
    guest, outsider = office.slack.add_user("Gus", guest=True), office.slack.add_user("Otto", guest=True, external=True)
    office.start(BYLINES_ALLOW_GUESTS="true")
    assert text_of(office.dm(guest, "who is ada")).startswith("Ada Lindgren")
    assert "organisation" in text_of(office.dm(outsider, "who is ada"))


def test_another_workspace_of_the_enterprise_is_let_in_but_its_admins_are_none_here(office):
    members = office.start().dispatchers[0].bot.members
    members.workspace.data["enterprise_id"] = "E0ACME"
    sibling, stranger = (office.slack.add_user(name, admin=True, external=True) for name in ("Sib", "Stranger"))
    office.slack.users[sibling]["enterprise_user"] = {"enterprise_id": "E0ACME"}
    office.slack.users[stranger]["enterprise_user"] = {"enterprise_id": "E0OTHER"}

    assert text_of(office.dm(sibling, "who is ada")).startswith("Ada Lindgren")
    assert not members.is_admin(sibling)
    assert "organisation" in text_of(office.dm(stranger, "who is ada"))


def test_a_restricted_repository_is_in_nothing_that_others_see(office):
    office.add_vault(office.boris)
    inside = office.command(office.boris, "who is ada")
    assert "Commits: 4\n" in text_of(inside)

    for user, ask in ((office.emil, office.everywhere), (office.dana, lambda *asked: [office.dm(*asked)])):
        questions = ("who is ada", "repos", "status", "digest", "who is quentn marsh", "who knows about signing keys")
        shown = [answer for text in questions for answer in ask(user, text)]
        shown.append(office.press(user, office.home(user), "Look up a teammate", selected_user=office.ada))
        shown += [office.press(user, inside | {}, label) for label in ("Work history", "Markdown")]
        assert "Commits: 3\n" in text_of(shown[0])
        assert [word for word in ("vault", "Quentin", "otate", "ledger") if word in said(shown)] == []
    assert "vault" not in text_of(office.home(office.ada))


def test_access_ends_with_membership_and_when_slack_cannot_say(office):
    slack, security = office.slack, office.add_vault(office.boris, office.carmen)
    slack.page_size = 2
    answer = office.command(office.boris, "who is quentin marsh")
    assert text_of(office.command(office.carmen, "who is quentin marsh")).startswith("Quentin Marsh")

    slack.channels[security].members.remove(office.boris)
    assert "don’t know that person" in text_of(office.press(office.boris, answer, "Work history"))
    slack.channels[security].members.remove(slack.bot_user_id)
    assert "don’t know that person" in text_of(office.command(office.carmen, "who is quentin marsh"))
    assert "Invite me to each channel" in text_of(office.home(office.dana))


def test_the_member_list_is_paged_through_rate_limits_and_never_stored_in_part(office):
    slack, bot = office.slack, office.start(BYLINES_ADMINS=office.emil).dispatchers[0].bot
    slack.page_size = 3

    def stored():
        with bot.installation.db.read() as session:
            return {member.id: member.gone for member in members_of(session).values()}, read_marker(session, DIRECTORY)

    slack.rate_limit("users.list", nth=2)
    assert bot.members.admins() == [office.emil, office.dana]
    first = stored()
    assert first[0] == {office.ada: False, office.boris: False, office.carmen: False}
    bot.members.refresh()
    assert stored() == first

    slack.users[office.ada] |= {"deleted": True, "profile": {}}
    slack.fail("users.list", "fatal_error", nth=2)
    with pytest.raises(BylinesError, match="fatal_error"):
        bot.members.refresh()
    assert stored() == first
    bot.members.refresh()
    assert stored()[0][office.ada] is True and stored()[1] != first[1]


def test_slack_is_asked_once_about_a_user_in_a_short_while(office, monkeypatch):
    bot = office.start().dispatchers[0].bot
    monkeypatch.setattr("bot.slack.members.TRUSTED_SECONDS", 600)
    members = Members(bot.installation, bot.client)
    assert [members.is_admin(user) for user in (office.dana, office.ada) * 3] == [True, False] * 3
    assert len(office.slack.calls_to("users.info")) == 2


def test_on_enterprise_grid_the_list_of_workspaces_says_who_belongs_here(office):
    slack = office.slack
    slack.move_to_grid(office.dana, team_id="T0OTHER", teams=("T0OTHER", slack.team_id))
    slack.move_to_grid(office.emil, org_admin=True)
    slack.move_to_grid(office.ada)
    members = office.start().dispatchers[0].bot.members
    assert [members.is_admin(user) for user in (office.dana, office.emil, office.ada)] == [True, True, False]
    assert set(members.admins()) == {office.dana, office.emil}
    assert text_of(office.dm(office.ada, "me")).startswith("Ada Lindgren")
