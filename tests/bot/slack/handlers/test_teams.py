from bot.slack.groups import refresh_groups
from bot.slack.manifest import OPTIONAL_SCOPES
from tests.support.slack_fake import text_of
from tests.support.slack_office import labels, said


def test_any_member_makes_a_team_and_only_they_or_an_admin_change_it(office):
    assert "Made" in text_of(office.command(office.emil, f"team add billing <@{office.ada}> Boris Okonkwo"))
    assert "The billing team made 4 commits" in text_of(office.dm(office.emil, "what did my team ship"))
    assert "The billing team" in text_of(office.dm(office.ada, "what did my team ship"))
    assert "Only whoever made" in text_of(office.command(office.carmen, "team remove billing"))
    office.confirmed(office.dana, f"team remove billing <@{office.ada}>")
    assert "The billing team made 1 commit" in text_of(office.dm(office.emil, "what did my team ship"))


def test_without_a_team_it_offers_a_form_and_with_several_it_asks(office):
    asked = office.dm(office.emil, "what did my team ship")
    form = office.press(office.emil, asked, "Make a team")
    values = {"name": "Design", "members": {"selected_users": [office.carmen, office.dana]}}
    assert "Made the Design team" in said(office.all(office.slack.submission(office.emil, form, values)))
    office.command(office.emil, "team add billing Ada Lindgren")
    asked = office.dm(office.emil, "what did my team ship")
    assert {"billing", "Design"} <= set(labels(asked))
    assert "dark mode" in text_of(office.press(office.emil, asked, "Design"))


def test_a_user_group_is_a_team_that_follows_slack(office):
    group = office.slack.add_group("Payments", [office.ada])
    office.start()
    bot = office.dispatchers[0].bot
    bot.members.refresh()
    refresh_groups(bot.installation, bot.client)
    question = f"what did <!subteam^{group}|@payments> ship"
    assert "The Payments team made 3 commits" in text_of(office.dm(office.emil, question))
    office.slack.groups[group]["users"].append(office.boris)
    refresh_groups(bot.installation, bot.client)
    assert "The Payments team made 4 commits" in text_of(office.dm(office.emil, question))
    assert "Change it in Slack" in text_of(office.command(office.dana, "team remove payments"))


def test_without_the_scope_lists_still_work_and_it_says_what_reinstalling_adds(office):
    office.slack.scopes -= set(OPTIONAL_SCOPES)
    office.start()
    bot = office.dispatchers[0].bot
    refresh_groups(bot.installation, bot.client)
    office.command(office.emil, "team add billing Ada Lindgren")
    text = text_of(office.dm(office.emil, "teams"))
    assert "billing: Ada Lindgren" in text
    assert "usergroups:read" in text


def test_a_team_can_be_subscribed_to_in_a_direct_message(office):
    office.command(office.emil, "team add billing Ada Lindgren")
    text = text_of(office.dm(office.emil, "subscribe my team weekly"))
    assert "You get a digest of the billing team" in text
    assert "Monday" in text
