from storage.digests.subscriptions import list_subscriptions
from storage.people.decisions import read_decisions
from storage.teams.teams import list_teams
from tests.support.slack_checks import text_of
from tests.support.slack_office import confirmations, is_profile, labels


def test_a_command_that_is_not_understood_shows_its_form_and_changes_nothing(office):
    office.command(office.dana, "team add billing Ada Lindgren")
    before = office.bylines.repos()
    for shown in office.everywhere(office.dana, "restrict app to the security people"):
        assert "nothing has changed. Say restrict REPO #channel" in text_of(shown)
    assert "call me NAME" in text_of(office.dm(office.ada, "call me back later"))
    assert "unsubscribe" in text_of(office.dm(office.ada, "opt out of the digest"))
    for words in ("add Ada Lindgren", "add Ada, Boris", "add to Ada", "remove billing,", "remove billing: ,", "add"):
        assert "team add NAME" in text_of(office.dm(office.dana, f"team {words}")), words

    assert office.bylines.repos() == before and text_of(office.dm(office.ada, "me")).startswith("Ada Lindgren")
    with office.bylines.installation.db.read() as session:
        assert [team.name for team in list_teams(session)] == ["billing"]


def test_a_name_typed_after_an_unfinished_restrict_asks_first(office):
    office.command(office.dana, "restrict")
    asked = office.command(office.dana, "app")
    assert office.bylines.repos()[0].channel is None
    office.press(office.dana, asked, "Restrict it")
    assert office.bylines.repos()[0].channel == office.team


def test_renaming_asks_first(office):
    *_, asked = office.everywhere(office.ada, "call me Maybe")
    assert text_of(office.dm(office.ada, "me")).startswith("Ada Lindgren")
    assert office.press(office.ada, asked, "Change my name") is asked and labels(asked) == []
    assert is_profile(text_of(office.dm(office.ada, "me")), "Maybe")


def test_only_an_exact_name_completes_a_merge(office):
    for guess in ("acme/app", "Boris Okonkow"):
        assert "Did you mean" in text_of(office.dm(office.dana, "merge Ada Lindgren and Boris Okonko"))
        office.dm(office.dana, guess)
        assert "no merge to undo" in text_of(office.dm(office.dana, "merges")), guess


def test_a_refused_command_logs_no_error(office, caplog):
    assert "Only an admin" in text_of(office.command(office.ada, "merge ada and boris"))
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def stored(office):
    """Everything that a command can change."""
    with office.bylines.installation.db.read() as session:
        rows = (*office.bylines.repos(), *list_teams(session), *list_subscriptions(session))
        return [row.values() for row in rows], read_decisions(session)


def test_every_change_waits_for_its_own_button_and_no_word_confirms_it(office):
    dana, security = office.dana, office.add_vault(office.dana)
    for text in ("team add billing Ada Lindgren, Boris Okonkwo", "subscribe", "opt out"):
        office.command(dana, text)
    commands = {
        "merge ada and nightowl": "Make Ada Lindgren and nightowl one person?",
        "unrestrict vault": "Open acme/vault to the whole workspace?",
        f"restrict vault <#{security}|security>": "Restrict acme/vault to the members of #security?",
        "restrict vault": "Move it to this channel",
        "remove vault": "Remove acme/vault?",
        "subscribe app weekly": "Change the digest here to cover acme/app, weekly",
        "unsubscribe": "Stop the digest for everybody here?",
        "team remove billing Boris Okonkwo": "Take Boris Okonkwo out of the billing team?",
        "team remove billing": "Remove the billing team?",
        "opt in": "name you again",
        "call me Dee": "Change your name to Dee",
    }
    for text, effect in commands.items():
        before, asked = stored(office), office.command(dana, text)
        assert effect in text_of(asked), text
        office.command(dana, "yes")
        assert "Nothing has changed" in text_of(office.press(dana, office.command(dana, text), "Cancel"))
        assert stored(office) == before, text
        office.confirm(dana, asked)
        assert stored(office) != before and not confirmations(asked), text


def test_choosing_a_name_or_saying_yes_only_leads_to_the_question(office):
    dana, before = office.dana, stored(office)
    doubt = office.dm(dana, "merge Ada Lindgren and Boris Okonko")
    assert "one person?" in text_of(office.press(dana, doubt, labels(doubt)[0]))
    for answer in ("yes", "1", "Carmen Villalobos", f"<@{office.boris}>"):
        office.dm(dana, "merge Ada Lindgren and Boris Okonko")
        assert confirmations(office.dm(dana, answer)) == ["Merge them"], answer
    assert is_profile(text_of(office.dm(dana, "Boris Okonkwo")), "Boris Okonkwo")

    asked = office.dm(dana, "merge commits by Ada and Boris")
    assert not confirmations(asked) and not confirmations(office.dm(dana, "yes"))
    assert stored(office) == before


def test_a_button_whose_effect_has_changed_asks_again(office):
    dana, security = office.dana, office.add_vault(office.dana)
    lift, move = office.command(dana, "unrestrict vault"), office.command(dana, "restrict vault")
    assert "Only an admin" in text_of(office.press(office.ada, move, "Move it"))
    office.confirm(dana, move)

    again = office.confirm(dana, lift)
    assert "done nothing yet" in text_of(again) and office.bylines.repos()[1].channel == office.team != security
    office.confirm(dana, again)
    assert office.bylines.repos()[1].channel is None


def test_restricting_to_a_channel_with_outsiders_says_so(office):
    partners = office.slack.add_channel("partners", [office.dana], shared=True)
    asked = office.command(office.dana, "restrict app", partners)
    assert "Careful: People from another organisation read that channel" in text_of(asked)
    assert office.bylines.repos()[0].channel is None
