import pytest

from jobs.settings import load_settings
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
