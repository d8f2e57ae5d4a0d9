"""What is hidden is neither shown, nor found, nor confirmed."""

import json

from tests.support.histories import CARMEN
from tests.support.slack_checks import text_of
from tests.support.slack_office import LAST_MONTH


def commit(office, *subjects, by=CARMEN):
    office.history.commit_all([(subject, None, by, LAST_MONTH, None, None) for subject in subjects])
    office.bylines.sync()


def everything(office):
    shown = [text_of(office.dm(office.emil, text)) for text in ("digest", "who is carmen", "history of carmen")]
    return "\n".join([*shown, json.dumps(office.bylines.rows())])


def test_an_opt_out_covers_the_login_and_the_slack_handle(office):
    greta = office.slack.add_user("Greta Holm", "greta@fictional-works.com", handle="gh.tern")
    commit(office, "feat: add tides", by="Greta Holm <greta@fictional-works.com>")
    commit(office, "fix: mend tides", by="Greta Holm <77+seabird@users.noreply.github.com>")
    commit(office, "feat: add tabs, thanks @seabird", "feat: add panes for @gh.tern")
    office.dm(greta, "opt out")
    shown = everything(office)
    assert "thanks someone" in shown and "seabird" not in shown and "gh.tern" not in shown


def test_a_hidden_name_finds_no_commit_and_makes_no_theme(office):
    commit(office, *(f"feat: {what} from Boris Okonkwo" for what in ("tabs", "panes", "menus", "icons")))
    office.dm(office.boris, "opt out")
    for question in ("who knows about {}", "what did carmen do on {}", "commits about {}"):
        hidden, unknown = (text_of(office.dm(office.emil, question.format(name))) for name in ("okonkwo", "zabrowski"))
        assert hidden.replace("okonkwo", "zabrowski") == unknown
    assert "Someone" not in everything(office)


def test_a_former_name_gives_way_to_the_new_one_in_subjects(office):
    commit(office, "feat: add tabs as Ada Lindgren suggested")
    office.rename(office.ada, "Noor Halvorsen")
    shown = everything(office)
    assert "as Noor Halvorsen suggested" in shown and "Lindgren" not in shown


def test_call_me_takes_no_hidden_or_former_name_and_its_refusal_tells_nothing(office):
    office.add_vault(office.ada)
    office.dm(office.boris, "opt out")
    office.rename(office.carmen, "Noor Halvorsen")
    office.rename(office.carmen, "Carmen Vega")
    office.bylines.call("people", "hide", "nightowl")
    taken = ("Boris Okonkwo", "Okonkwo, Boris", "Carmen Villalobos", "Noor Halvorsen", "nightowl", "owl77")
    refusals = {text_of(office.rename(office.emil, name)) for name in (*taken, "Ada Lindgren", "Dana Whitlock")}
    assert len(refusals) == 1 and "somebody else’s" in refusals.pop()
    assert text_of(office.rename(office.emil, "Quentin Marsh")).startswith("I’ll call you Quentin Marsh")


def test_a_name_and_address_from_a_restricted_repository_stay_with_its_channel(office):
    office.add_vault(office.ada)
    vault = office.bylines.history("vault")
    vault.commit("feat: split keys", {"keys.py": "a = 1\n"}, by="Olga Winter <owl77@elsewhere.example.org>")
    vault.commit("feat: hide keys", {"hide.py": "b = 1\n"}, by="Carmen Villalobos <cv@secret-client.com>")
    office.bylines.sync()

    assert "Olga Winter" in text_of(office.dm(office.ada, "who contributes to app"))
    outside = "\n".join(text_of(office.dm(office.emil, text)) for text in ("who contributes to app", "repo app"))
    assert "nightowl" in outside and "Olga" not in outside
    for text in ("who is olga winter", "who is cv@secret-client.com"):
        assert "don’t know that person" in text_of(office.dm(office.emil, text))
    assert "secret-client" not in json.dumps(office.bylines.report("who is carmen", channels=()))


def test_an_opt_out_covers_a_reversed_name_and_a_login_without_its_at(office):
    commit(office, "feat: add tides", by="Zoë Brandvold <77+zbrandy@users.noreply.github.com>")
    commit(office, "fix: mend tides", by="Zoë Brandvold <78+heron@users.noreply.github.com>")
    commit(office, "feat: thank Brandvold, Zoë", "feat: merge zbrandy/tabs", "feat: use github.com/heron/tool")
    for login in ("77+zbrandy", "78+heron"):
        office.bylines.call("people", "hide", f"{login}@users.noreply.github.com")
    assert not [word for word in ("Brandvold", "zbrandy", "heron") if word in everything(office)]
    assert "somebody else" in text_of(office.rename(office.ada, "Okonkwo, Boris"))


def test_a_restricted_repository_is_not_opened_by_a_second_name(office):
    channel = office.add_vault(office.ada)
    office.bylines.add(office.bylines.folder / "vault.git", "acme/copy")
    assert [repo.channel for repo in office.bylines.repos()] == [None, channel, channel]


def test_an_opt_out_covers_other_ways_to_write_the_name_or_the_login(office):
    commit(office, "feat: add tides", by="René Dubois <77+seabird@users.noreply.github.com>")
    written = (
        "_René Dubois_",
        "René_Dubois_notes",
        "René\u2011Dubois",
        "Rene\u0301 Dubois",
        "seabird as a contributor",
    )
    commit(office, *(f"docs: add {each}" for each in written), "Merge pull request #12 from seabird/tides")
    office.bylines.call("people", "hide", "René Dubois")
    shown = everything(office)
    assert "from someone/tides" in shown and "Dubois" not in shown and "seabird" not in shown


def test_an_opt_out_covers_a_double_name_without_its_hyphen(office):
    commit(office, "feat: add tides", by="Zoë Hargreaves-Pike <zhp@fictional-works.com>")
    commit(office, "feat: add Zoë Hargreaves Pike's parser")
    office.bylines.call("people", "hide", "zhp@fictional-works.com")
    assert "Hargreaves" not in everything(office)


def test_an_opt_out_covers_the_name_in_slack_unless_it_is_a_colleagues(office):
    nora = office.slack.add_user("Nora Pellerin", "owl77@elsewhere.example.org", handle="np")
    copycat = office.slack.add_user("Ada Lindgren", "mv@fictional-works.com", handle="mv")
    commit(office, "feat: add tabs with Nora Pellerin and Ada Lindgren")
    for member in (nora, copycat):
        office.dm(member, "opt out")
    assert "with someone and Ada Lindgren" in everything(office) and "Pellerin" not in everything(office)
    office.confirmed(nora, "opt in")
    assert "Pellerin" in everything(office)


def test_a_command_that_mentions_a_hidden_person_reads_as_for_somebody_without_commits(office):
    office.add_vault(office.boris)
    quentin = office.slack.add_user("Quentin Marsh", "quentin@fictional-works.com")
    office.dm(office.ada, "opt out")
    for text in ("subscribe for <@{}>", "subscribe except <@{}>", "merge <@{}> and boris"):
        people = (office.ada, quentin, office.emil)
        assert len({text_of(office.dm(office.dana, text.format(one))).replace(one, "") for one in people}) == 1
    assert "no commits by you" in text_of(office.dm(office.ada, "subscribe for me"))
