from pathlib import Path

import pytest

from bot.doctor.checkup import check_up
from bot.doctor.finding import Verdict
from jobs.settings import load_settings, unknown_settings
from jobs.startup import open_installation
from profiles.errors import BylinesError


@pytest.mark.parametrize("name", ["a?b", "a%20b", "a b#c", "café"])
def test_the_database_is_in_the_home_whatever_it_is_called(tmp_path, monkeypatch, name):
    monkeypatch.setenv("BYLINES_HOME", str(tmp_path / name))
    open_installation(load_settings()).db.close()
    assert [file.parent.name for file in tmp_path.rglob("bylines.db")] == [name]


def test_lists_are_split_at_commas_and_the_environment_beats_the_file(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("\ufeffBYLINES_ADMINS=U1, U2,\r\nBYLINES_TIMEZONE=Asia/Tokyo\r\n", encoding="utf-8")
    monkeypatch.setenv("BYLINES_TIMEZONE", "Europe/Oslo")
    settings = load_settings()
    assert (settings.admins, settings.timezone) == (("U1", "U2"), "Europe/Oslo")


@pytest.mark.parametrize(
    ("name", "value"),
    [("PORT", "web"), ("BYLINES_QUALITY", "public"), ("SLACK_BOT_TOKEN", "xoxb secret"), ("SLACK_API_URL", "secret")],
)
def test_a_bad_value_is_refused_by_name_and_is_not_repeated(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(BylinesError, match=f"^{name} is not valid: [^\n]+$") as refusal:
        load_settings()
    assert "secret" not in str(refusal.value)


def test_an_unknown_setting_fails_the_doctor_and_is_named_by_other_commands(bylines, tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("BYLINES_QUALTY=off\n")
    monkeypatch.setenv("BYLINES_XYZZY", "secret")
    typo, stranger = (finding.text for finding in check_up(load_settings()) if finding.verdict is Verdict.FAIL)
    assert "BYLINES_QUALTY" in typo and "Did you mean BYLINES_QUALITY?" in typo
    assert "BYLINES_XYZZY" in stranger and "secret" not in stranger
    assert typo in bylines.run("repo", "list").stderr


@pytest.mark.parametrize(
    "line", ["BYLINES_QUALITY secret", 'GITHUB_TOKEN="secret', "BYLINES_QUALITY:secret", "BYLINES-QUALITY=secret"]
)
def test_a_line_that_cannot_be_read_stops_the_start_and_is_not_repeated(tmp_path, line):
    (tmp_path / ".env").write_text(f"# A comment\nPORT=1\n\n{line}\nBYLINES_TIMEZONE=UTC\n")
    with pytest.raises(BylinesError, match=r"^Line 4 of \.env") as refusal:
        load_settings()
    assert "secret" not in str(refusal.value)


def test_the_example_and_the_usual_forms_of_a_line_pass(tmp_path):
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    (tmp_path / ".env").write_text(
        f"{example}\nexport BYLINES_QUALITY = 'off' # Why\nHTTPS_PROXY\nother.tool=1\nLINES_MAX=9\n"
    )
    assert (load_settings().quality, unknown_settings()) == ("off", [])


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("BYLINE_QUALITY=off", "Did you mean BYLINES_QUALITY?"),
        ("BYLINES_HOLD_PRIVATE", "has no value"),
        ("BYLINES_EXCLUDE=vendor/ BYLINES_QUALITY=off", "a line of its own"),
        ("BYLINES_SKILLS_FILE=$HOME/skills.toml", "Write ${HOME}"),
        ("BYLINES_DATABASE_URL=sqlite:///~/bylines.db", "Write ${HOME}"),
    ],
)
def test_a_line_that_can_be_read_but_misses_its_aim_is_named(tmp_path, line, problem):
    (tmp_path / ".env").write_text(f"{line}\n")
    [named] = unknown_settings()
    assert problem in named


def test_an_allowed_host_may_be_given_as_its_url(monkeypatch):
    monkeypatch.setenv("BYLINES_ALLOWED_HOSTS", "https://git.corp.example/, gitlab.com")
    assert load_settings().allowed_hosts == ("git.corp.example", "gitlab.com")
