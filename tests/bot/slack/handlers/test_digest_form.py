from datetime import time

from profiles.digests.schedule import Schedule
from storage.digests.subscriptions import list_subscriptions
from tests.support.slack_checks import text_of
from tests.support.slack_office import confirmations, labels

STATE_KEYS = {
    "initial_value": "value",
    "initial_option": "selected_option",
    "initial_options": "selected_options",
    "initial_time": "selected_time",
    "initial_conversation": "selected_conversation",
}


def filled(form):
    """The state of each input that has a value, as Slack would send it."""
    elements = (block["element"] for block in form["blocks"] if block["type"] == "input")
    return {
        element["action_id"]: {STATE_KEYS[key]: element[key]}
        for element in elements
        for key in STATE_KEYS.keys() & element.keys()
    }


def save(office, user, form, **typed):
    return office.all(office.slack.submission(user, form, filled(form) | typed))[-1]


def stored(office):
    with office.bylines.installation.db.read() as session:
        return {each.channel: each for each in list_subscriptions(session)}


def in_channel(channel):
    return {"selected_conversation": channel}


def test_a_wish_opens_the_form_filled_in_and_saving_it_subscribes(office):
    emil = office.emil
    office.command(emil, "team add storage Ada Lindgren")
    wish = "send me an update on @storage every Friday at 4pm"
    form, *offers = office.everywhere(emil, wish)
    assert form["type"] == "modal" and [labels(offer) for offer in offers] == [["Open the form"]] * 2
    assert filled(office.press(emil, offers[0], "Open the form")) == filled(form)
    assert filled(form).keys() == {"who", "day", "time"} and not stored(office)
    assert "the storage team in all repositories, weekly on Friday at 16:00" in text_of(form)

    assert "Subscribed. You get a digest of the storage team" in text_of(save(office, emil, form))
    assert stored(office)[office.slack.dm_channel(emil)].schedule == Schedule(weekday=4, at=time(16))
    home = office.home(emil)
    assert filled(office.press(emil, home, "Change the digest")) == filled(form)


def test_a_change_keeps_the_rest_and_waits_for_its_confirmation(office):
    ada = office.ada
    office.command(ada, "subscribe app for Ada and Boris, fixes, at 14:00 Europe/Berlin except Carmen")
    before = stored(office)[office.team]
    status = office.command(ada, "status")
    assert "Ada Lindgren and Boris Okonkwo in acme/app (fixes only), leaving out Carmen" in text_of(status)
    assert "stop the cache" in text_of(office.press(ada, status, "Change the digest")).lower()

    asked = save(office, ada, office.command(ada, "move the digest to Friday"))
    assert "Change the digest in #team" in text_of(asked) and stored(office)[office.team] == before
    office.confirm(ada, asked)
    after = stored(office)[office.team]
    assert (after.scope, after.schedule) == (before.scope, Schedule(4, at=time(14), zone="Europe/Berlin"))

    assert filled(office.command(ada, "remove Boris from the digest"))["who"] == {"value": "Ada Lindgren"}
    added = filled(office.command(ada, "add Carmen to the digest"))
    assert added["who"]["value"].count(",") == 2 and "without" not in added


def test_what_can_never_match_is_refused_and_can_be_corrected(office):
    ada = office.ada
    form = office.command(ada, "post a weekly update on @nobody here")
    assert "This can’t be saved. People and teams: I know no person or team called “@nobody”" in text_of(form)
    for field, typed, cause in (
        ("folders", "nowhere", "No repository has “nowhere”"),
        ("repos", "acme/apq", "Did you mean acme/app"),
        ("topic", "quantum", "No commit mentions"),
        ("without", "app", "no repository"),
        ("zone", "EST", "America/New_York"),
        ("day", "weekly 9", "out of date"),
    ):
        refusal = save(office, ada, form, who="", **{field: typed})
        assert cause in text_of(refusal) and not stored(office), field
    again = office.press(ada, save(office, ada, form, who="Boris, Zed"), "Correct it")
    assert filled(again)["who"] == {"value": "Boris, Zed"}
    assert "Subscribed" in text_of(save(office, ada, again, who="Boris"))
    assert filled(office.command(ada, "subscribe me to whatever Ada ships"))["who"] == {"value": "Ada Lindgren"}


def test_the_preview_follows_the_fields(office):
    form = office.command(office.ada, "set up a digest")
    assert "dark mode" in text_of(form).lower()
    press = office.slack.click(office.ada, form, "Update preview")
    press["view"] = office.slack.submission(office.ada, form, filled(form) | {"topic": "cache"})["view"]
    assert office.all(press) == [] and not stored(office)
    assert "stop the cache" in text_of(form).lower() and "dark mode" not in text_of(form).lower()
    assert form["private_metadata"] == office.team


def test_every_rule_is_checked_again_on_submission(office):
    slack, ada, dana = office.slack, office.ada, office.dana
    security, guest = office.add_vault(ada), slack.add_user("Gil Visitor", guest=True)
    office.command(ada, "subscribe vault", security)
    before = stored(office)
    form = office.command(office.emil, "set up a digest")
    assert "don’t answer guests" in text_of(save(office, guest, form))
    for channel in (security, slack.dm_channel(ada)):
        forged = form | {"private_metadata": channel}
        assert "must both be in" in text_of(save(office, office.emil, forged, channel=in_channel(channel)))
    assert "vault" not in text_of(save(office, office.emil, form, repos="acme/vaul"))
    assert "restricted to another channel" in text_of(save(office, ada, form, repos="vault"))
    assert "ledger" not in text_of(office.command(ada, "set up a digest"))
    assert "ledger" in text_of(office.command(ada, "change the digest", security))

    slack.channels[office.team].members.add(guest)
    assert "an admin has to" in text_of(save(office, ada, form))
    asked = save(office, dana, form)
    assert "Careful" in text_of(asked) and confirmations(asked) and stored(office) == before
    office.confirm(dana, asked)
    assert stored(office)[office.team].may_have_guests


def test_somebody_who_opted_out_is_not_named_and_not_lost(office):
    office.command(office.emil, "subscribe for Ada and Boris")
    before = stored(office)[office.team].scope
    office.dm(office.boris, "opt out")
    form = office.command(office.emil, "change the digest to weekly")
    asked = save(office, office.emil, form)
    shown = [form, asked, office.command(office.emil, "status")]
    assert "Boris" not in str(shown) and "Ada Lindgren and 1 other person" in text_of(asked)
    office.confirm(office.emil, asked)
    assert stored(office)[office.team].scope == before


def test_removing_a_team_says_which_digests_name_it(office):
    office.command(office.emil, "team add storage Ada Lindgren")
    office.command(office.emil, "subscribe storage")
    office.dm(office.emil, "subscribe except storage")
    asked = text_of(office.command(office.emil, "team remove storage"))
    assert "The digest in #team covers only this team" in asked and "direct message no longer leaves out" in asked


def test_in_a_terminal_a_wish_gets_a_command_that_does_it(office):
    office.command(office.emil, "team add storage Ada Lindgren")
    lead = office.bylines.ask("send me an update on @storage in app every Friday at 4pm, without Boris").reply.lead
    [command] = [span.text for span in lead if span.code]
    done = text_of(office.command(office.emil, command.removeprefix("/bylines ")))
    assert "the storage team in acme/app, leaving out Boris Okonkwo, weekly on Friday at 16:00" in done
