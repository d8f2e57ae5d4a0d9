"""A search of the code finds whole names and words, confirms no part of a key, and says when it fell short."""

import json

import pytest

from bot.doctor.finding import Verdict
from bot.render.markdown import to_markdown
from jobs.authorship.job import update_authorship
from tests.support.damage import doctor_says, failing_git, lost
from tests.support.histories import BORIS

SETTLE = 'def settle_batches(day):\n    raise RuntimeError(f"Die Überweisung ist fehlgeschlagen: {day}")\n'
KEYS = """API_KEY = 'sk_live_51Habc'
SLACK = connect("as the bot xoxb-1234-5678")
BLOB = "signed by us dGhp+cyBp/cw=="
HEADER = "sent with it eyJhbGci.eyJzdWIi.c2lnbg"
run("log in with hunter2!x today")
PASSWORD = "correct horse under the battery staple"
URL = "connect over to postgres://app:tiger-lily@db/app"
SECRET_WORDS = "my first class maple syrup"
PEM = '''
MIIBOgIBAAJBAKj34GkxFhD9
dGhlRW5kT2Z0aGVLZXk=
'''
"""
GUESSES = [
    ("API_KEY = 'sk_live_{}", "51H", "77X"),
    ("as the bot xoxb-{}", "1234", "9876"),
    ("signed by us {}", "dGhp+cy", "dGhp+zz"),
    ("sent with it {}", "eyJhbGci", "eyJzzzzz"),
    ("log in with {}", "hunter2", "hunter7"),
    ("log in with {}", "hunt", "hurt"),
    ("correct horse {} the", "under", "above"),
    ("the battery {}", "staple", "stable"),
    ("connect over to postgres://app:{}", "tiger", "zebra"),
    ("{}", "maple", "table"),
    ("dGhlRW5kT2Z0aGVL{}", "ZXk", "ZZz"),
]


@pytest.fixture
def history(bylines):
    history = bylines.history()
    history.commit("Close the day", {"src/settle.py": SETTLE, "src/other.py": "x = 1\n"}, by=BORIS)
    return history


def places(bylines, sought):
    return [each["path"] for each in bylines.report(f'who wrote "{sought}"').get("places", [])]


def test_bundles_and_vendored_copies_do_not_crowd_out_the_definition(bylines, history):
    copies = {f"a/vendor/copy{n}.py": SETTLE for n in range(60)}
    history.commit("Vendor", copies | {"a/made.py": f"# @generated\n{SETTLE}"})
    history.commit("Build", {"a/app.js": "settle_batches();" * 300_000})
    bylines.add(history)
    assert places(bylines, "settle_batches") == ["src/settle.py"]
    update_authorship(bylines.installation)
    assert places(bylines, "settle_batches") == ["src/settle.py"]
    assert bylines.report("who wrote settle_batches")["counts_complete"]


def test_letter_case_is_ignored_in_any_alphabet(bylines, history):
    bylines.add(history)
    assert places(bylines, "die überweisung ist fehlgeschlagen") == ["src/settle.py"]


def test_only_whole_names_and_words_match(bylines, history):
    history.commit("Add more", {"src/more.js": "function settle$all() {}\n"})
    bylines.add(history)
    for part in ("settle_batch", "settle", "Überweisung ist fehl", "weisung ist fehlgeschlagen"):
        assert places(bylines, part) == [], part


def test_a_clones_own_settings_hide_nothing(bylines, history):
    history.git("config", "grep.threads", "-1")
    (history.path / "info").mkdir(exist_ok=True)
    (history.path / "info" / "attributes").write_text("*.py binary\n")
    bylines.add(history)
    assert places(bylines, "settle_batches") == ["src/settle.py"]


def test_a_right_and_a_wrong_guess_at_part_of_a_key_get_the_same_answer(bylines, history):
    history.commit("Configure", {"src/settings.py": KEYS})
    bylines.add(history)

    def said(template, guess):
        answer = bylines.ask(f'who wrote "{template.format(guess)}"')
        return (to_markdown(answer.reply) + json.dumps(answer.report)).replace(guess, "GUESS")

    assert [form for form, right, wrong in GUESSES if said(form, right) != said(form, wrong)] == []
    assert places(bylines, "API_KEY") == ["src/settings.py"]


def test_a_file_that_cannot_be_read_is_not_taken_for_no_match(bylines, history):
    bylines.add(history)
    with lost(history, "main:src/settle.py"):
        text = bylines.text("who wrote settle_batches")
        assert "I couldn’t search 1 file of acme/app" in text and "obody" not in text
        assert not bylines.report("who wrote settle_batches")["counts_complete"]
        assert "search" in doctor_says()
    with lost(history, "main:src/other.py"):
        report = bylines.report("who wrote settle_batches")
        assert (report["people"][0]["name"], report["counts_complete"]) == ("Boris Okonkwo", False)


@pytest.mark.parametrize("shell", ["kill -9 $$", "exec sleep 9"])
def test_a_search_that_is_cut_short_is_said_and_recorded_until_one_succeeds(bylines, history, monkeypatch, shell):
    bylines.add(history)
    with monkeypatch.context() as patch, failing_git(bylines, '*" grep "*|*" --batch "*', shell):
        patch.setattr("jobs.authorship.search.SECONDS", 1)
        assert "I couldn’t search the code of acme/app" in bylines.text("who wrote settle_batches")
    assert "The last search" in doctor_says(Verdict.NOTE)
    assert places(bylines, "settle_batches") == ["src/settle.py"]
    assert "search" not in doctor_says(Verdict.NOTE) + doctor_says()


def test_a_definition_whose_authors_cannot_be_told_is_still_located(bylines, history):
    history.commit("Grow", {"src/settle.py": f"{SETTLE}y = 2\n"})
    history.commit("Add a table", {"src/table.py": f"x = '{'y' * 90}'\n" * 12_000 + "def look_up_rate(x):\n    pass\n"})
    bylines.add(history)
    with lost(history, "main~2:src/settle.py"):
        text, report = bylines.text("who wrote settle_batches"), bylines.report("who wrote settle_batches")
    assert "src/settle.py:1" in text and "I couldn’t read 1 file" in text
    assert not report["counts_complete"]
    text = bylines.text("who wrote look_up_rate")
    assert "src/table.py:12001" in text and "over 1 MB" in text


def test_a_file_that_takes_too_long_to_parse_is_said_and_costs_no_other_its_turn(bylines, history, monkeypatch):
    history.commit("Grow", {"src/a.py": "def settle_batches(): pass\n" * 35_000})
    bylines.add(history)
    monkeypatch.setattr("jobs.authorship.search_parser.SECONDS_FOR_A_FILE", 0.2)
    report = bylines.report("who wrote settle_batches")
    assert [each["path"] for each in report["places"]] == ["src/settle.py"]
    assert "it took too long" in report["caveats"][0] and not report["counts_complete"]


def test_a_file_that_crashes_the_parser_costs_no_answer(bylines, history):
    nested = "".join(f"{' ' * depth}if x:\n" for depth in range(900))
    history.commit("Nest", {"src/a.py": f"def settle_batches(): pass\n{nested}{' ' * 900}'a'\n"})
    bylines.add(history)
    report = bylines.report("who wrote settle_batches")
    paths = [each["path"] for each in report["places"]]
    assert "src/settle.py" in paths
    assert "src/a.py" in paths or "I couldn’t search 1 file" in report["caveats"][0]
