from storage.people.decisions import read_decisions
from tests.support.slack_checks import text_of
from tests.support.slack_office import LAST_MONTH, is_profile, labels, said

OWL = "owl77@elsewhere.example.org"


def claim(office, user, wanted):
    """The messages to admins, and the claimant's reply."""
    shown = office.all(office.slack.command(user, f"claim {wanted}", office.team))
    [reply] = [message for message in shown if message.get("ephemeral_to") == user]
    return [message for message in shown if message is not reply], reply


def test_a_claim_counts_only_once_one_admin_has_approved_it(office):
    slack = office.slack
    owner = slack.add_user("Olu Brandt", "olu@fictional-works.com", owner=True)
    (to_dana, to_owner), _ = claim(office, office.ada, f"<mailto:{OWL}|{OWL}>")
    assert slack.messages(office.dana) == [to_dana] and "belong to nightowl" in text_of(to_dana)
    assert claim(office, office.ada, OWL.upper())[0] == []
    assert "Waiting for an admin" in text_of(office.home(office.ada))
    assert OWL not in text_of(office.home(office.boris))

    assert "Only an admin" in text_of(office.press(office.ada, office.home(office.dana), "Approve"))
    assert "Commits: 3\n" in text_of(office.command(office.ada, "me"))
    office.all(slack.click(office.dana, to_dana, "Approve"), slack.click(owner, to_owner, "Approve"))

    assert sorted(text_of(message)[:8] for message in (to_dana, to_owner)) == ["Approved", "That cla"]
    assert said(slack.messages(office.ada)).count("approved your claim") == 1
    assert "Commits: 4\n" in text_of(office.command(office.ada, "me"))
    with office.bylines.installation.db.read() as session:
        assert len(read_decisions(session)) == 1
    office.undo(office.dana, to_dana if "Undo" in text_of(to_dana) else to_owner)
    assert "Commits: 3\n" in text_of(office.command(office.ada, "me"))


def test_the_reply_does_not_tell_whether_an_address_is_known(office):
    addresses = (OWL, "boris@fictional-works.com", "nobody@fictional-works.com")
    assert len({text_of(claim(office, office.ada, each)[1]).replace(each, "") for each in addresses}) == 1
    warned = ["Careful" in text_of(message) for message in office.slack.messages(office.dana)]
    assert warned == [False, True, False]


def test_a_declined_claim_changes_nothing_and_the_claimant_is_told(office):
    claim(office, office.ada, "boris@fictional-works.com")
    office.all(office.slack.click(office.dana, office.home(office.dana), "Decline"))

    assert "Claims to decide" not in text_of(office.slack.homes[office.dana])
    assert "declined your claim" in said(office.slack.messages(office.ada))
    assert "decided already" in text_of(office.press(office.dana, office.slack.messages(office.dana)[0], "Approve"))
    assert "Commits: 3\n" in text_of(office.command(office.ada, "me"))


def test_somebody_with_no_commits_under_their_slack_address_can_claim_a_name_from_home(office):
    slack = office.slack
    modal = office.press(office.emil, office.home(office.emil), "Claim an address")
    office.all(slack.submission(office.emil, modal, {"typed": "NightOwl"}))
    office.all(slack.click(office.dana, slack.messages(office.dana)[0], "Approve"))

    assert "Commits: 1\n" in text_of(office.home(office.emil))
    assert "Commits: 1\n" in text_of(office.dm(office.ada, f"who is <@{office.emil}>"))


def test_an_address_can_be_claimed_before_its_first_commit_but_an_unknown_name_cannot(office):
    [address], _ = claim(office, office.ada, "zx9@home.example.org")
    [name], _ = claim(office, office.ada, "Nobody Known")
    office.all(office.slack.click(office.dana, address, "Approve"))
    assert "No commit carries that name" in text_of(name) and labels(name) == ["Decline"]

    office.history.commit("fix: mend the importer", by="zed <zx9@home.example.org>", on=LAST_MONTH)
    office.bylines.sync()
    assert is_profile(text_of(office.command(office.ada, "me")), "Ada Lindgren", 4)


def test_an_admin_is_not_told_the_name_of_somebody_who_opted_out_or_is_restricted(office):
    office.add_vault(office.boris)
    office.dm(office.carmen, "opt out")
    for address in ("carmen@fictional-works.com", "quentin@fictional-works.com"):
        [message], _ = claim(office, office.ada, address)
        assert "somebody I can’t name" in text_of(message)


def test_claims_are_few_and_well_formed(office):
    for wanted in ("", "x" * 300, f"<@{office.boris}>"):
        assert "Give the address" in text_of(claim(office, office.ada, wanted)[1])
    for talk in ("my commits", "nightowl for Boris"):
        assert "nothing has changed" in text_of(claim(office, office.ada, talk)[1])
    replies = [text_of(claim(office, office.ada, f"a{number}@home.example.org")[1]) for number in range(6)]
    assert "5 claims waiting" in replies[-1] and len(office.slack.messages(office.dana)) == 5


def test_an_admin_who_was_told_of_no_commit_is_asked_again_once_there_is_one(office):
    [asked], _ = claim(office, office.carmen, "zx9@home.example.org")
    office.history.commit("feat: add tides", by="Zoe Xander <zx9@home.example.org>", on=LAST_MONTH)
    office.bylines.sync()
    again = text_of(office.press(office.dana, asked, "Approve"))
    assert again.startswith("This has changed since I asked") and "belong to Zoe Xander" in again
    assert is_profile(text_of(office.dm(office.carmen, "me")), "Carmen Villalobos", 1)


def test_a_claim_to_a_colleagues_slack_address_warns_the_admin_and_tells_the_colleague(office):
    office.start().dispatchers[0].bot.members.refresh()
    newcomer = office.slack.add_user("Noor Halvorsen", "noor@fictional-works.com")
    [asked], _ = claim(office, office.ada, "noor@fictional-works.com")
    assert "Careful: that is the Slack address of another member" in text_of(asked)

    office.all(office.slack.click(office.dana, asked, "Approve"))
    assert office.announced() == office.slack.messages(newcomer)
    [told] = office.slack.messages(newcomer)
    assert "ada@fictional-works.com and noor@fictional-works.com now count as one" in text_of(told)


def test_a_claimant_with_no_commits_of_their_own_is_told_when_the_claim_is_undone(office):
    [asked], _ = claim(office, office.emil, OWL)
    office.all(office.slack.click(office.dana, asked, "Approve"))
    office.undo(office.dana, asked)
    [told] = office.announced()
    assert told is office.slack.messages(office.emil)[-1]
    assert "undone" in text_of(told) and OWL in text_of(told)


def test_an_opt_out_that_was_withdrawn_does_not_come_back_with_a_claim(office):
    def approved():
        [asked], _ = claim(office, office.ada, OWL)
        office.all(office.slack.click(office.dana, asked, "Approve"))
        return asked

    first = approved()
    office.dm(office.ada, "opt out")
    office.undo(office.dana, first)
    office.confirmed(office.ada, "opt in")
    approved()
    assert is_profile(text_of(office.dm(office.emil, "who is ada")), "Ada Lindgren", 4)


def test_an_ambiguous_claim_lets_the_admin_choose_and_then_asks(office):
    for address in ("sam@one.example.org", "sam@two.example.org"):
        office.history.commit(f"feat: add a page for {address}", by=f"Sam <{address}>", on=LAST_MONTH)
    office.bylines.sync()
    [asked], _ = claim(office, office.emil, "Sam")
    assert labels(asked) == ["1. Sam", "2. Sam", "Decline"] and "sam@two.example.org" in text_of(asked)

    chosen = office.press(office.dana, asked, "2. Sam")
    assert "no commits" in text_of(office.dm(office.emil, "me"))
    office.all(office.slack.click(office.dana, chosen, "Approve"))
    assert "Commits: 1\n" in text_of(office.dm(office.emil, "me"))
