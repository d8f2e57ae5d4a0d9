"""The files that people run and configure Bylines with agree with the code."""

import json
import os
import re
import shutil
import sys
import tomllib
from pathlib import Path
from urllib.request import urlopen

import typer
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from pydantic import AliasChoices

from bot.cli.main import app
from jobs.settings import Settings, load_settings
from tests.support.processes import free_port, running, until
from tests.support.slack_fake import FakeSlack, text_of

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent


def setting_names():
    aliases = (field.validation_alias or f"BYLINES_{name.upper()}" for name, field in Settings.model_fields.items())
    return {alias.choices[0] if isinstance(alias, AliasChoices) else alias for alias in aliases}


def command_names(command, name):
    children = getattr(command, "commands", {})
    return {full for word, child in children.items() for full in command_names(child, f"{name} {word}")} or {name}


def test_the_reference_lists_every_setting_and_command_and_no_other():
    page = (ROOT / "docs/settings.md").read_text()
    assert set(re.findall(r"^\| `([A-Z_]+)`", page, re.MULTILINE)) == setting_names()
    page = (ROOT / "docs/commands.md").read_text()
    documented = set(re.findall(r"^### (bylines .*)", page, re.MULTILINE))
    assert documented == command_names(typer.main.get_command(app), "bylines")


def test_the_example_file_lists_every_setting_with_its_default(monkeypatch):
    lines = re.findall(r"^(?:# )?([A-Z_]+)=(.*)$", (ROOT / ".env.example").read_text(), re.MULTILINE)
    assert {name for name, _ in lines} == setting_names()
    for name, _ in lines:
        monkeypatch.delenv(name, raising=False)
    defaults = load_settings().model_dump()
    Path(".env").write_text("".join(f"{name}={value}\n" for name, value in lines))
    assert load_settings().model_dump() == defaults


def test_every_dependency_is_pinned_within_its_range_and_without_a_url():
    lines = [line for file in ROOT.glob("requirements*.txt") for line in file.read_text().splitlines()]
    listed = [Requirement(line) for line in lines if not line.startswith(("#", "-e .", "-r requirements"))]
    pins = dict(
        f"{each.name}{each.specifier}".split("==") for each in listed if not each.marker or each.marker.evaluate()
    )
    assert not any(each.url for each in listed)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            assert wanted.name == "bylines" or pins[canonicalize_name(wanted.name)] in wanted.specifier


def test_the_procfile_runs_under_honcho_on_either_database(bylines):
    history = bylines.history()
    history.commit("feat: add search")
    shutil.copy(ROOT / "Procfile", ".")
    port = free_port()
    with FakeSlack() as slack:
        ada = slack.add_user("Ada Lindgren", "ada@fictional-works.com")
        bylines.configure(**slack.env(), BYLINES_REPOS=history.url, BYLINES_HOST="127.0.0.1", PORT=port)
        with running(BIN / "honcho", "start", env=os.environ | {"PATH": f"{BIN}:{os.environ['PATH']}"}) as honcho:
            until(lambda: "serving mode=http" in honcho.output())
            until(lambda: re.search(r"worker\.1 .*(is idle|queue connected)", honcho.output()))
            until(lambda: any(repo.synced_at for repo in bylines.repos()))
            with urlopen(f"http://127.0.0.1:{port}/healthz") as response:
                assert response.status == 200
            answer = slack.ask(slack.dm(ada, "who am I"), timeout=60, url=f"http://127.0.0.1:{port}/slack/events")
            assert "1 commit" in text_of(answer)
            honcho.terminate()
            honcho.wait(30)
            assert "bot.slack.runtime.service stopping" in honcho.output()
            assert "Traceback" not in honcho.output()
            assert slack.bot_token not in honcho.output()


def test_heroku_is_given_git_and_a_python_that_the_project_supports():
    assert "git" in (ROOT / "Aptfile").read_text().split()
    buildpacks = json.loads((ROOT / "app.json").read_text())["buildpacks"]
    assert [each["url"] for each in buildpacks] == ["heroku-community/apt", "heroku/python"]
    supported = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    assert (ROOT / ".python-version").read_text().strip() in SpecifierSet(supported)
