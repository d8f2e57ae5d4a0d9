from storage.teams.teams import list_teams
from tests.support.slack_checks import text_of
from tests.support.slack_office import labels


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


def test_restricting_is_done_at_once_but_whatever_widens_access_asks_first(office):
    dana, secret = office.dana, office.slack.add_channel("secret", [office.dana], private=True)

    def channel():
        return office.bylines.repos()[0].channel

    assert "members of #secret" in text_of(office.command(dana, f"restrict app to the <#{secret}|secret> channel"))
    move, lift, regret = (office.command(dana, text) for text in ("restrict app", "unrestrict app", "unrestrict app"))
    assert "Only an admin" in text_of(office.press(office.ada, move, "Move it"))
    assert "Nothing has changed" in text_of(office.press(dana, regret, "Cancel")) and channel() == secret

    assert labels(office.press(dana, move, "Move it")) == [] and channel() == office.team
    assert "has changed since" in text_of(office.press(dana, lift, "Open it")) and channel() == office.team
    office.press(dana, office.command(dana, "unrestrict app"), "Open it")
    assert channel() is None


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
    assert text_of(office.dm(office.ada, "me")).startswith("Maybe made")


def test_a_command_that_was_completed_is_not_run_again_by_the_next_name(office):
    office.dm(office.dana, "merge Ada Lindgren and Zed Unknown")
    assert labels(office.dm(office.dana, "nightowl")) == ["Merge Ada Lindgren and nightowl"]
    assert "are one person now" in text_of(office.dm(office.dana, "yes"))
    assert text_of(office.dm(office.dana, "Boris Okonkwo")).startswith("Boris Okonkwo made")

    office.bylines.add(office.history, "third/app")
    office.press(office.dana, office.command(office.dana, "restrict app"), "acme/app")
    office.command(office.dana, "third/app")
    assert [repo.name for repo in office.bylines.repos() if repo.channel] == ["acme/app"]


def test_only_an_exact_name_completes_a_merge(office):
    for guess in ("acme/app", "Boris Okonkow"):
        assert "Did you mean" in text_of(office.dm(office.dana, "merge Ada Lindgren and Boris Okonko"))
        office.dm(office.dana, guess)
        assert "no merge to undo" in text_of(office.dm(office.dana, "merges")), guess


def test_a_look_up_after_a_merge_that_failed_merges_nobody(office):
    for look_up in (f"<@{office.boris}>", "carmen"):
        office.command(office.dana, "merge ada and zed")
        asked = office.command(office.dana, look_up)
        assert "no merge to undo" in text_of(office.dm(office.dana, "merges"))
    assert "one person now" in text_of(office.press(office.dana, asked, "Merge Ada Lindgren and Carmen Villalobos"))


def test_a_refused_command_logs_no_error(office, caplog):
    assert "Only an admin" in text_of(office.command(office.ada, "merge ada and boris"))
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
