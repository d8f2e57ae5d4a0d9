import json
import subprocess
import sys

from tests.support.histories import ADA
from tests.support.pages import Page
from tests.support.slack_checks import check_blocks
from tests.support.teams import ADA_EMAIL, shop


def test_chat_follows_up_and_prints_a_line_of_json_for_each_answer(bylines):
    shop(bylines)
    questions = "profile me last month\n\nand in March?\nwhat about Boris?\n"
    options = ("--as", ADA_EMAIL.upper(), "--today", "2026-05-02", "--format", "json")
    first, second, third = bylines.run_json("chat", *options, input=questions)
    assert first.keys() >= {"intent", "people", "repos", "topic", "period", "text", "report", "ignored"}
    assert (first["intent"], first["people"], first["report"]["commits"]) == ("profile", ["Ada Lindgren"], 1)
    assert (second["period"], second["report"]["commits"]) == ({"start": "2026-03-01", "end": "2026-03-31"}, 2)
    assert (third["people"], third["report"]["commits"]) == (["Boris Okonkwo"], 0)


def test_an_overlong_line_does_not_end_a_chat(bylines):
    refusal, answer = bylines.run_json("chat", "--format", "json", input="x" * 5000 + "\nhelp\n")
    assert (refusal["intent"], "too long" in refusal["text"], answer["intent"]) == ("none", True, "help")


def test_ask_prints_text_and_blocks(bylines):
    shop(bylines)
    assert bylines.run("ask", "repo", "shop").stdout.startswith("acme/shop has 8 commits")
    [blocks] = map(json.loads, bylines.call("ask", "who is Ada", "--format", "blocks").splitlines())
    check_blocks(blocks)


def test_the_terminal_says_when_there_is_another_page(bylines):
    history = bylines.history()
    history.commit_all([(f"Add module {n}", None, ADA, f"2026-0{n}-05", None, None) for n in range(1, 7)])
    bylines.add(history)
    first, second = bylines.run("chat", input="history Ada\nmore\n").stdout.split("All time")[:2]
    assert ("There is more" in first, "There is more" in second, "January 2026" in second) == (True, False, True)


def test_a_wrong_call_exits_2_and_a_bad_setting_exits_1_with_one_line(bylines):
    assert "--today" in bylines.run("ask", "help", "--today", "soon", status=2).stderr
    done = bylines.run("ask", "help", status=1, env={"BYLINES_TIMEZONE": "Mars/Olympus"})
    assert done.stderr == "BYLINES_TIMEZONE is not valid: it must be a time zone such as Europe/Berlin or UTC.\n"


def test_the_demo_shows_three_answers_and_never_touches_the_configured_database(bylines, tmp_path):
    env = {"BYLINES_DATABASE_URL": f"sqlite:///{tmp_path}/real.db", "BYLINES_HOME": str(tmp_path / "real")}
    answers = bylines.run_json("demo", "--format", "json", env=env)
    assert [answer["intent"] for answer in answers] == ["profile", "reason", "digest"]
    profile, reason, digest = answers
    assert profile["report"]["commits"] > 5 and digest["report"]["commits"] > 5
    assert "January bills were three times those of July" in reason["text"]
    assert list(tmp_path.glob("real*")) == []


def test_the_command_starts_without_its_heavy_libraries():
    script = "import sys, bot.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"sqlalchemy", "pydantic", "slack_sdk"}.isdisjoint(loaded)


def test_a_question_on_sqlite_loads_nothing_for_migrations_postgresql_or_the_network(bylines):
    bylines.configure(BYLINES_DATABASE_URL="")
    bylines.add(bylines.history())
    lines = bylines.run("ask", "help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.splitlines()
    loaded = {line.split()[-1] for line in lines}
    assert "sqlalchemy" in loaded
    assert {"alembic", "sqlalchemy.dialects.postgresql", "psycopg", "httpx", "slack_sdk"}.isdisjoint(loaded)


def test_the_html_page_has_every_section_and_keeps_hostile_names_and_subjects_as_text(bylines):
    name, subject = (
        "Zoë\" onload='alert(1)' &lt;b&gt Marsh",
        "</title><script>alert(1)</script><img src=//evil.example>",
    )
    history = bylines.history()
    history.commit(
        f"feat: {subject}", {"<svg onload=x>/a.py": "import pytest\n"}, by=f"{name} <zoe@fictional-works.com>"
    )
    history.commit("fix: the door", {"<svg onload=x>/a.py": "import os\n"}, on="2026-03-11")
    bylines.add(history)
    options = ("--as", "zoe@fictional-works.com", "--format", "html")

    page = Page(bylines.run("ask", "me", *options, env={"PYTHONIOENCODING": "ascii"}).stdout)
    assert page.texts("h1") == [bylines.row(f"feat: {subject}")["person"]] and "onload=" in page.texts("h1")[0]
    assert "<script>alert(1)</script>" in page.texts("main")[0] and "<svg onload=x>/a.py" in page.texts("code")
    assert set(page.texts("h2")) >= {"Activity", "Work history", "Skills", "Repositories", "Network"}
    assert page.days == ["10 Mar 2026: 1 commit"]
    assert "acme/app" in Page(bylines.call("ask", "repo app", *options)).texts("main")[0]
