import pytest

from tests.support.slack_checks import text_of
from tests.support.slack_office import LAST_MONTH, is_profile, labels, said

EMIL = "Emil Sandoval <emil@fictional-works.com>"


def test_somebody_who_opted_out_is_named_on_no_surface_until_they_opt_in(office):
    slack, emil = office.slack, office.emil
    old = office.command(emil, "who is ada")
    assert "opted out" in text_of(office.dm(office.ada, "opt out"))

    questions = (f"who is <@{office.ada}>", "who is ada lindgren", "repo app", "digest", "who knows about taxes")
    shown = [answer for text in (*questions, "who does carmen work with") for answer in office.everywhere(emil, text)]
    shown += [office.press(emil, old | {}, label) for label in ("Skills", "Markdown", "Share")]
    shown.append(office.press(emil, office.home(emil), "Look up a teammate", selected_user=office.ada))
    shown.append(office.press(emil, office.command(emil, "repo app"), "Share"))
    assert "Ada" not in said(shown) and "Lindgren" not in said(shown)
    assert "6 commits" in text_of(slack.messages(office.team)[0])
    assert text_of(office.command(emil, f"who is <@{office.dana}>")) == text_of(shown[0])
    assert "You opted out" in text_of(office.command(office.ada, "me"))

    office.confirmed(office.ada, "opt in", office.team)
    assert text_of(office.command(emil, "who is ada")).startswith("Ada Lindgren")


def test_opting_out_holds_for_commits_that_come_later(office):
    office.dm(office.emil, "opt out")
    office.history.commit("feat: add a roadmap", by=EMIL, on=LAST_MONTH)
    office.bylines.sync()

    assert "Emil" not in said(office.everywhere(office.ada, "repo app"))
    office.confirmed(office.emil, "opt in")
    assert is_profile(text_of(office.dm(office.emil, "me")), "Emil Sandoval", 1)


def test_a_slack_name_that_copies_a_colleagues_gives_no_say_over_them(office):
    copycat = office.slack.add_user("Ada Lindgren", "mv@fictional-works.com")
    office.rename(copycat, "Mallory")
    office.dm(copycat, "opt out")
    assert is_profile(text_of(office.dm(office.ada, "me")), "Ada Lindgren", 3)


def test_a_new_name_replaces_the_old_but_cannot_be_somebody_elses(office):
    for taken in ("Boris Okonkwo", "boris  okonkwo", "Bоris Ókonkwo"):
        assert "somebody else" in text_of(office.rename(office.ada, taken))
    assert "1 to 80" in text_of(office.dm(office.ada, "call me " + "A" * 81))
    assert "plain words" in text_of(office.dm(office.ada, f"call me <@{office.boris}>"))
    office.rename(office.ada, "Noor Halvorsen")

    answer = text_of(office.dm(office.emil, f"who is <@{office.ada}>"))
    assert is_profile(answer, "Noor Halvorsen", 3) and "Lindgren" not in answer


def test_without_an_address_nothing_is_decided(office):
    nobody = office.slack.add_user("No Address")
    for text in ("opt out", "claim ada@fictional-works.com"):
        assert "no e-mail address" in text_of(office.dm(nobody, text))
    assert "no e-mail address" in text_of(office.rename(nobody, "Noor"))


def test_home_shows_the_own_profile_in_text_bars_and_leads_to_teammates_and_back(office):
    home = office.home(office.ada)
    assert is_profile(text_of(home), "Ada Lindgren", 3) and "█" in text_of(home)
    assert "Left to set up" not in text_of(home) and "Share" not in labels(home)

    boris = office.press(office.ada, home, "Look up a teammate", selected_user=office.boris)
    history = office.press(office.ada, boris, "Work history")
    assert "rate limiter" in text_of(history)
    assert "**Boris Okonkwo**" in text_of(office.press(office.ada, history, "Markdown"))
    assert text_of(office.press(office.ada, history, "Back to my page")) == text_of(home)


def test_settings_on_home_do_what_the_commands_do(office):
    slack, ada = office.slack, office.ada
    modal = office.press(ada, office.home(ada), "Change my name")
    refused = office.one(slack.submission(ada, modal, {"typed": "Boris Okonkwo"}))
    assert "somebody else" in text_of(refused) and is_profile(text_of(refused), "Ada Lindgren")
    home = office.one(slack.submission(ada, modal, {"typed": "Noor Halvorsen"}))
    assert is_profile(text_of(home), "Noor Halvorsen", 3)

    hidden = office.press(ada, home, "Opt out")
    assert "Commits: 3\n" not in text_of(hidden) and "Noor" not in text_of(office.dm(office.emil, "repo app"))
    assert "3 commits" in text_of(office.press(ada, hidden, "Opt back in"))

    slack.fail("views.open", "expired_trigger_id")
    assert "Press the button again" in text_of(office.press(ada, home, "Claim an address"))


def test_home_tells_an_admin_what_is_left_to_set_up(office):
    assert "/bylines subscribe" in text_of(office.home(office.dana))
    office.command(office.dana, "subscribe")
    assert "Left to set up" not in text_of(office.home(office.dana))

    office.all(office.slack.click(office.dana, office.command(office.dana, "remove app"), "Remove"))
    office.slack.scopes.remove("groups:history")
    steps = text_of(office.start().home(office.dana))
    assert "Add a repository" in steps and "groups:history" in steps


def test_a_home_tab_that_cannot_be_published_becomes_a_direct_message(office):
    office.slack.fail("views.publish", "not_enabled", times=2)
    assert [office.home(office.ada)] == office.slack.messages(office.ada)


def test_a_new_name_cannot_take_over_a_colleagues_address_or_handle(office):
    assert "plain words" in text_of(office.rename(office.ada, "boris@fictional-works.com"))
    assert "somebody else" in text_of(office.rename(office.ada, "owl77"))

    office.bylines.call("people", "rename", "Ada Lindgren", "boris@fictional-works.com")
    assert is_profile(text_of(office.dm(office.emil, "who is boris@fictional-works.com")), "Boris Okonkwo")
    office.bylines.call("people", "hide", "boris@fictional-works.com")
    assert "Boris Okonkwo" not in {row["person"] for row in office.bylines.rows()}


def test_the_name_in_git_can_always_be_taken_back(office):
    office.rename(office.ada, "Mara")
    office.bylines.call("people", "rename", "Boris Okonkwo", "Ada Lindgren")
    assert text_of(office.rename(office.ada, "Ada Lindgren")).startswith("I’ll call you")


def test_somebody_whom_the_operator_hid_is_not_told_to_opt_in(office):
    office.bylines.call("people", "hide", "Carmen Villalobos")
    for shown in (office.dm(office.carmen, "me"), office.home(office.carmen)):
        assert "whoever runs Bylines here hid you" in text_of(shown) and "Opt back in" not in labels(shown)


def test_home_says_that_an_opt_out_covers_nothing_and_offers_the_likely_commits(office):
    member = office.slack.add_user("Noor Halvorsen", "nh@fictional-works.com")
    office.history.commit("feat: add tides", by="Noor Halvorsen <noor@home.example.org>", on=LAST_MONTH)
    office.bylines.sync()
    for shown in (office.dm(member, "opt out"), home := office.home(member)):
        assert "covers no commits yet" in text_of(shown) and "in no answer" not in text_of(shown)
        assert "Noor Halvorsen: 1 commit under noor@home.example.org" in text_of(shown)

    office.all(office.slack.click(member, home, "Claim noor@home.example.org"))
    assert "Your claim is with the admins" in text_of(office.home(member))
    office.all(office.slack.click(office.dana, office.slack.messages(office.dana)[0], "Approve"))
    home = text_of(office.home(member))
    assert "names you for your 1 commit under noor@home.example.org" in home and "still named" not in home
    assert "Noor" not in text_of(office.dm(office.emil, "who contributed to app"))


def test_an_opt_out_points_to_a_suggested_second_address_but_to_no_colleague_or_restricted_one(office):
    office.slack.add_user("Ada Lindgrem", "al2@fictional-works.com")
    for author in ("alindgren <dev9@home.example.org>", "Ada Lindgrem <al2@fictional-works.com>"):
        office.history.commit("feat: add tides", by=author, on=LAST_MONTH)
    office.add_vault(office.boris)
    office.vault.commit("feat: seal more", by="adalindgren <q1@secret-client.com>", on=LAST_MONTH)
    office.bylines.sync()
    office.start().dispatchers[0].bot.members.refresh()
    office.dm(office.ada, "opt out")

    home = office.home(office.ada)
    assert "commits under ada@fictional-works.com" in text_of(home) and "secret-client" not in text_of(home)
    assert [label for label in labels(home) if "@" in label] == ["Claim dev9@home.example.org"]


@pytest.mark.parametrize(
    "text", ["remove my name", "remove me from the digest", "take me out of the digests", "please don't mention me"]
)
def test_a_wish_to_be_left_out_is_no_follow_up_and_leads_to_opting_out(office, text):
    office.dm(office.ada, "digest")
    asked = office.dm(office.ada, text)
    assert "nothing has changed" in text_of(asked)
    office.press(office.ada, asked, "Opt out")
    assert "Ada" not in text_of(office.dm(office.emil, "who contributed to app"))
