import pytest
from typer.testing import CliRunner

from bot.cli import people as people_module
from jobs.sync import history as reading
from jobs.sync.tracking import remove_repo
from profiles.errors import BylinesError
from tests.support.histories import ADA, BORIS, CARMEN, DEPENDABOT

AUTHORS = {"ada": ADA, "home": "Ada Lindgren <ada.lindgren@gmail.com>", "boris": BORIS, "carmen": CARMEN}


@pytest.fixture
def history(bylines):
    history = bylines.history()
    history.commit_all(
        [(key, None, by, "2026-03-10", None, None) for key, by in (AUTHORS | {"bot": DEPENDABOT}).items()]
    )
    bylines.add(history)
    return history


@pytest.fixture
def people(bylines, history, monkeypatch):
    monkeypatch.setattr(people_module, "load_installation", lambda: bylines.installation)
    return lambda *args: CliRunner().invoke(people_module.people_commands, args, catch_exceptions=False).output


def who(bylines):
    """Each person's name and marks, with the subjects of their commits."""
    groups = {}
    for row in bylines.rows():
        groups.setdefault((row["person_id"], row["person"], row["bot"]), []).append(row["subject"])
    return {" ".join(subjects): (name, bot) for (_, name, bot), subjects in groups.items()}


@pytest.mark.parametrize(
    ("command", "subjects", "result"),
    [
        (("merge", "Boris Okonkwo", "carmen@fictional-works.com"), "boris carmen", None),
        (("split", "ada lindgren", "ada.lindgren@gmail.com"), "home", ("Ada Lindgren", False)),
        (("rename", "Boris Okonkwo", "بوریس\u200cخان"), "boris", ("بوریس\u200cخان", False)),
        (("bot", "Boris Okonkwo"), "boris", ("Boris Okonkwo", True)),
        (("human", "dependabot[bot]"), "bot", ("dependabot[bot]", False)),
        (("hide", "Boris Okonkwo"), "boris", ("(opted out)", False)),
    ],
)
def test_a_decision_survives_rebuilds_and_can_be_undone(
    bylines, history, people, monkeypatch, command, subjects, result
):
    before = who(bylines)
    number = people(*command).split()[-1]
    decided = who(bylines)
    assert subjects in decided and decided != before
    assert result in (None, decided[subjects])
    assert command[0] in people("decisions")
    monkeypatch.setattr(reading, "RULES_VERSION", reading.RULES_VERSION + 1)
    bylines.sync()
    assert who(bylines) == decided
    remove_repo(bylines.installation, bylines.repos()[0])
    bylines.add(history)
    assert who(bylines) == decided
    people("undo", number)
    assert who(bylines) == before
    assert bylines.report("profile Ada Lindgren")["commits"] == 2
    with pytest.raises(BylinesError, match="No decision"):
        people("undo", number)


def test_who_is_split_off_leaves_the_given_name_behind(bylines, people):
    people("merge", "Boris Okonkwo", "Carmen Villalobos")
    people("rename", "boris@fictional-works.com", "Bo Okonkwo")
    assert bylines.report("profile Bo Okonkwo")["commits"] == 2
    people("split", "Bo Okonkwo", "Carmen Villalobos")
    assert [who(bylines)[key][0] for key in ("boris", "carmen")] == ["Bo Okonkwo", "Carmen Villalobos"]
    assert bylines.report("profile Bo Okonkwo")["commits"] == 1


def test_the_latest_decision_wins_even_through_a_third_person(bylines, people):
    ada, boris, carmen = (f"{name}@fictional-works.com" for name in ("ada", "boris", "carmen"))
    splits = []
    for one, other in ((ada, boris), (ada, carmen), (boris, carmen)):
        people("merge", one, other)
        splits.append(people("split", one, other).split()[-1])
    people("undo", splits[0])
    people("undo", splits[1])
    assert set(who(bylines)) == {"ada home carmen", "boris", "bot"}


def test_an_opt_out_covers_a_new_address_until_it_is_lifted(bylines, history, people):
    people("hide", "Boris Okonkwo")
    history.commit("moved", by="Boris Okonkwo <boris.okonkwo@next-works.com>")
    bylines.sync()
    assert who(bylines)["boris moved"][0] == "(opted out)"
    assert "Boris" not in people("list") + str(bylines.report("repo acme/app"))
    people("show", "boris.okonkwo@next-works.com")
    assert who(bylines)["boris moved"][0] == "Boris Okonkwo"


def test_a_doubtful_pair_is_suggested_and_not_merged_and_a_split_pair_is_neither(bylines, history, people):
    history.commit("typo", by="Carmin Villalobos <cv@elsewhere-works.com>")
    bylines.sync()
    people("split", "Ada Lindgren", "ada.lindgren@gmail.com")
    assert "typo" in who(bylines)
    assert "Carmin" in people("suggestions") and "Ada" not in people("suggestions")
    with pytest.raises(BylinesError, match="several people"):
        people("hide", "Ada Lindgren")


def test_a_decision_that_makes_no_sense_is_refused_and_not_recorded(people):
    for *command, reason in (
        ("hide", "Nobody Here", "Nobody has"),
        ("merge", "Ada Lindgren", "ada.lindgren@gmail.com", "one person already"),
        ("split", "Ada Lindgren", "Ada Lindgren", "picks all"),
        ("split", "Ada Lindgren", "Boris Okonkwo", "picks none"),
        ("rename", "Ada Lindgren", " ", "A name needs"),
        ("rename", "Ada Lindgren", "x" * 81, "A name needs"),
    ):
        with pytest.raises(BylinesError, match=reason):
            people(*command)
    assert len(people("decisions").splitlines()) == 1
