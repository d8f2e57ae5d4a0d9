"""What a newcomer does first: add the clone that they are in, chat, and connect an assistant."""

import json
import os
import pty
import subprocess
from pathlib import Path

import pytest

from jobs.settings import load_settings, why_env_file_is_ignored
from storage.authorship.files import waiting_counts
from tests.support.histories import ADA, BORIS, numbered, run_git
from tests.support.installations import COMMAND
from tests.support.processes import until


@pytest.fixture
def clone(bylines, monkeypatch, tmp_path):
    history = bylines.history("origin")
    titles = ("Generate invoices", "Retry failed payments", "Round tax half up", "Send reminders", "Refund deposits")
    for month, title in enumerate(titles, 1):
        history.commit(title, {f"shop/billing/step{month}.py": numbered(40, f"step{month}")}, on=f"2026-0{month}-10")
    history.commit("Add a search page", {"shop/search/page.py": numbered(30)}, by=BORIS, on="2026-06-10")
    run_git("clone", "--quiet", history.path, tmp_path / "shop")
    monkeypatch.chdir(tmp_path / "shop")
    return tmp_path / "shop"


def configure_git(name, email):
    run_git("config", "user.name", name)
    run_git("config", "user.email", email)


def test_chat_in_a_clone_knows_me_and_answers_its_three_suggestions(bylines, clone):
    configure_git("A. L.", "ADA@fictional-works.com")
    assert "bylines repo add ." in bylines.run("chat").stderr
    bylines.call("repo", "add", ".")
    done = bylines.run("chat", input="1\n2\n3\n")
    assert done.stderr.splitlines()[0].startswith("You are Ada Lindgren.")
    assert done.stderr.splitlines()[2:5] == [
        "1. show my profile in shop",
        "2. who knows about shop/billing/",
        "3. what changed in shop since April 2026",
    ]
    assert done.stdout.startswith("Ada Lindgren started shop")
    assert "Ask Ada Lindgren about shop/billing" in done.stdout
    assert "Add a search page" in done.stdout


def test_a_stranger_is_told_how_to_be_somebody_and_a_hidden_person_is_not_suggested(bylines, clone):
    bylines.call("repo", "add", ".")
    assert "1. who is Boris Okonkwo" in bylines.run("chat").stderr
    bylines.call("people", "hide", "Boris Okonkwo")
    opening = bylines.run("chat").stderr
    assert "--as EMAIL" in opening and "1. who is Ada Lindgren" in opening and "Boris" not in opening


def test_me_is_the_given_address_then_gits_address_then_gits_full_name(bylines, clone):
    bylines.call("repo", "add", ".")

    def me(*options):
        return json.loads(bylines.call("ask", "me", "--format", "json", *options))["people"]

    configure_git("Ada Lindgren", "boris@fictional-works.com")
    assert me() == ["Boris Okonkwo"]
    assert me("--as", "ada@fictional-works.com") == ["Ada Lindgren"]
    assert me("--as", "nobody@fictional-works.com") == []
    configure_git("Ada Lindgren", "ada@home.example")
    assert me() == ["Ada Lindgren"]
    assert json.loads(bylines.call("tool", "count_changes", '{"people": "me"}'))["total"] == 5
    configure_git("Ada", "ada@home.example")
    assert me() == []


def test_a_name_that_two_people_have_is_nobody(bylines, clone):
    history = bylines.history()
    history.commit("Add a page", by=ADA)
    history.commit("Add a list", by="Ada Lindgren <other@elsewhere.example>")
    bylines.add(history)
    bylines.call("people", "split", "ada@fictional-works.com", "other@elsewhere.example")
    configure_git("Ada Lindgren", "ada@home.example")
    assert json.loads(bylines.call("ask", "me", "--format", "json"))["intent"] == "clarify"


def test_chat_on_a_terminal_blames_the_files_while_it_waits(bylines, clone):
    def waiting():
        with bylines.installation.db.read() as session:
            return waiting_counts(session)

    bylines.call("repo", "add", ".")
    assert waiting()
    keyboard, terminal = pty.openpty()
    with subprocess.Popen([COMMAND, "chat", "--format", "json"], stdin=terminal, stdout=subprocess.PIPE) as chat:
        try:
            until(lambda: not waiting())
        finally:
            os.write(keyboard, b"who wrote shop/search/page.py\nexit\n")
        printed = chat.stdout.read().decode()
    os.close(keyboard)
    os.close(terminal)
    [author] = json.JSONDecoder().raw_decode(printed, printed.index("{"))[0]["report"]["people"]
    assert (chat.returncode, author["name"], author["lines"]) == (0, "Boris Okonkwo", 30)


def test_the_printed_mcp_entry_reaches_the_same_data_from_elsewhere_and_holds_no_secret(bylines, clone, tmp_path):
    configure_git("Ada Lindgren", "ada@fictional-works.com")
    bylines.call("repo", "add", ".")
    database = os.environ["BYLINES_DATABASE_URL"]
    Path(".env").write_text(f"BYLINES_DATABASE_URL={database}\n")
    settings = {"BYLINES_LLM_KEY": "sk-fictional", "BYLINES_TIMEZONE": "Asia/Tokyo"}
    done = bylines.run("mcp", "--config", env=settings)
    assert "sk-fictional" not in done.stdout and database not in done.stdout + done.stderr
    entry = json.loads(done.stdout)["mcpServers"]["bylines"]
    assert entry["env"]["BYLINES_TIMEZONE"] == "Asia/Tokyo"

    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "count_changes", "arguments": {"people": ["me"]}}},
    ]
    command, env = [entry["command"], *entry["args"]], entry["env"] | {"PATH": os.environ["PATH"]}
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        for message in messages:
            server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        server.stdin.flush()
        replies = [json.loads(server.stdout.readline()) for _ in range(2)]
    assert replies[1]["result"]["structuredContent"]["total"] == 5


@pytest.mark.parametrize(
    ("text", "is_committed", "is_read"),
    [
        ("DATABASE_URL=sqlite:///theirs.db\nPORT=80\n", False, False),
        ("DATABASE_URL=sqlite:///theirs.db\nSLACK_BOT_TOKEN=xoxb-1\nPORT=80\n", False, False),
        ("no setting at all\nPORT=80\n", False, False),
        ("BYLINES_LLM_URL=http://127.0.0.1:9\nBYLINES_LLM_MODEL=theirs\nPORT=80\n", True, False),
        ("SLACK_BOT_TOKEN=xoxb-1\nPORT=80\n", False, True),
        ("BYLINES_TIMEZONE=UTC\nDATABASE_URL=sqlite:///ours.db\nPORT=80\n", False, True),
    ],
)
def test_an_env_file_in_a_clone_is_read_only_if_it_is_ours(bylines, clone, text, is_committed, is_read):
    Path(".env").write_text(text)
    if is_committed:
        run_git("add", ".env")
    assert load_settings().port == (80 if is_read else 3000)
    assert (why_env_file_is_ignored() == "") == is_read


def test_the_database_of_the_clones_own_application_is_not_touched(bylines, clone):
    Path(".env").write_text("DATABASE_URL=sqlite:///theirs.db\n")
    done = bylines.run("repo", "add", ".", env={"BYLINES_DATABASE_URL": ""})
    assert "another program’s" in done.stderr and "shop: read 6 commits." in done.stderr
    assert not Path("theirs.db").exists()


def test_adding_a_folder_inside_a_clone_names_its_top(bylines):
    inside = Path("clone/src/cart")
    inside.mkdir(parents=True)
    run_git("init", "--quiet", "clone")
    done = bylines.run("repo", "add", str(inside), status=1)
    assert f"It is inside the clone {Path('clone').resolve()}, so add that." in done.stderr


def test_my_profile_is_suggested_only_for_a_repository_that_i_worked_in(bylines, clone, monkeypatch, tmp_path):
    bylines.call("repo", "add", ".")
    other = bylines.history("other")
    other.commit("Add a sitemap", {"site/map.py": numbered(30, "page")}, by=BORIS, on="2026-02-10")
    bylines.add(other, "acme/site")
    monkeypatch.chdir(tmp_path)
    opening = bylines.run("chat", "--as", "ada@fictional-works.com").stderr
    assert "1. who is Boris Okonkwo" in opening and "since December 2025" in opening


def test_an_answer_that_waits_for_blame_says_how_to_finish_it(bylines, clone):
    bylines.call("repo", "add", ".")
    assert "run: bylines sync" in bylines.call("ask", "who owns shop/billing/step1.py")
    bylines.call("sync")
    assert "run: bylines sync" not in bylines.call("ask", "who owns shop/billing/step1.py")


def test_the_doctor_notes_an_env_file_that_a_commit_could_take_along(bylines, clone):
    Path(".env").write_text("BYLINES_TIMEZONE=UTC\n")
    assert "could be committed" in bylines.run("doctor").stdout
    Path(".gitignore").write_text(".env\n")
    report = bylines.run("doctor").stdout
    assert "could be committed" not in report and str(clone.resolve() / ".env") in report
