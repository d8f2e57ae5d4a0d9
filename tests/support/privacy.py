"""Calls every tool of the registry with every sort of argument, and looks for what must never leave."""

import json
import re

from bot.assistant import Assistant
from bot.tools.registry import TOOLS
from bot.tools.viewer import operator_viewer
from jobs.authorship.job import update_authorship
from profiles.errors import BylinesError
from storage.history.holds import hold_repo
from tests.support.histories import ADA, BORIS, numbered
from tests.support.installations import TODAY
from tests.support.tool_calls import sample_calls

HIDDEN = "Cordelia Stanhope <cordelia@stanhope-consulting.com>"
INSIDER = "Quentin Marsh <quentin@marsh-works.com>"
_OF_THE_HIDDEN = re.compile(r"cordelia|stanhope", re.IGNORECASE)
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_SIGNAL = re.compile(r'"(?:quality|ai_usage|ai_tools|signals)":(?!null)')
_SOMEONE = "Cordelia Stanhope"


class Secrets:
    """An open repository that is full of somebody who opted out. `add_closed` adds a restricted and a held one."""

    def __init__(self, bylines):
        self.bylines, app = bylines, bylines.history()
        readme = f"# App\n\nA shop, begun by {_SOMEONE}. Write to ada@fictional-works.com.\n"
        owners = "src/ cordelia@stanhope-consulting.com ada@fictional-works.com\n"
        files = {"src/cache.py": numbered(50, "cache"), "README.md": readme, "CODEOWNERS": owners}
        shas = [app.commit("feat: add the cache (#1)", files, by=HIDDEN, on="2026-07-01")]
        credits = f"Co-authored-by: {HIDDEN}\nReviewed-by: {HIDDEN}\nReviewed-by: {INSIDER}\n"
        credits += "Co-authored-by: Claude <noreply@anthropic.com>"
        message = f"fix: tune the cache for {_SOMEONE} (#2)\n\n{_SOMEONE} found it.\n\n{credits}"
        shas.append(app.commit(message, {"src/cache.py": numbered(70, "cache")}, by=ADA, on="2026-07-02"))
        notebook = {"sandbox/cordelia_stanhope/cache.py": numbered(60, "note")}
        shas.append(app.commit("feat: add a cache notebook", notebook, by=BORIS, on="2026-07-03"))
        app.git("tag", "v1.0.0", "main~1")
        app.git("tag", "cordelia-stanhope/v1.1.0", "main")
        bylines.add(app)
        bylines.call("team", "add", "Shop", _SOMEONE, "Boris Okonkwo")
        bylines.call("people", "hide", _SOMEONE)

        self._closed = [bylines.history("falcon"), bylines.history("osprey")]
        for history in self._closed:
            files = {"src/cache.py": numbered(80, "z"), "zephyrine/launch.py": numbered(60), "README.md": "Zephyrine\n"}
            history.commit(f"feat: cache the zephyrine {history.path.name} (#2)", files, by=BORIS, on="2026-09-01")
            shas.append(history.commit("fix: seal the zephyrine cache (#7)", by=INSIDER, on="2026-09-02"))
            history.git("tag", "v9.0.0", "main")
        self.values = {
            "person": ["Ada Lindgren", "Boris", _SOMEONE, "Cordelia Stanhop", "Quentin Marsh", "Quentin Mars"],
            "repo": ["acme/app", "acme/falcon", "acme/ospre"],
            "path": ["src/cache.py", "sandbox", "sandbox/cordelia_stanhop", "zephyrine", "launch.py"],
            "word": ["cache", _SOMEONE, "zephyrine"],
            "sha": [*shas, "#2", "#7"],
            "tag": ["v1.0.0", "v1.1", "v9.0.0"],
            "group": ["Shop", "marsh-works.com", "stanhope-consulting.co"],
        }
        update_authorship(bylines.installation)

    def add_closed(self):
        restricted, held = self._closed
        self.bylines.add(restricted, "acme/falcon")
        self.bylines.call("repo", "restrict", "acme/falcon", "C0SECRET01")
        osprey = self.bylines.add(held, "acme/osprey")
        with self.bylines.installation.db.write() as session:
            hold_repo(session, osprey, tell_admins=False)
        update_authorship(self.bylines.installation)

    def outcomes(self):
        """What each call gives the operator, who may see everything elsewhere: its result's JSON, or its error."""
        toolbox, seen = Assistant(self.bylines.installation).toolbox, {}
        viewer = operator_viewer(toolbox.person_with("ada@fictional-works.com"))
        for name, tool in TOOLS.items():
            for arguments in sample_calls(tool, self.values):
                try:
                    outcome = toolbox.call(name, viewer, arguments, TODAY).model_dump_json()
                except BylinesError as error:
                    outcome = f"error: {error}"
                seen[name, json.dumps(arguments)] = outcome
        return seen

    def leaks(self):
        """Returns the calls that gave something away, by tool.

        No call may name the hidden person, except to repeat an argument, or give an address or a signal. Closed
        repositories may make no difference at all.
        """
        before = self.outcomes()
        self.add_closed()
        found = {}
        for (name, arguments), outcome in self.outcomes().items():
            said = outcome
            for typed in filter(_OF_THE_HIDDEN.search, re.findall(r'"([^"]+)"', arguments)):
                # Only the very words that were typed, in the quotes that mark them as the caller's.
                echoes = "|".join(map(re.escape, (typed, *typed.split())))
                said = re.sub(rf"“(?:{echoes})”", "", said)
            differs = outcome != before[name, arguments]
            if differs or any(pattern.search(said) for pattern in (_OF_THE_HIDDEN, _ADDRESS, _SIGNAL)):
                found.setdefault(name, []).append((arguments, outcome))
        unanswered = TOOLS.keys() - {name for (name, _), outcome in before.items() if not outcome.startswith("error")}
        assert not unanswered, f"No sample call of {unanswered} gave a result, so nothing was checked."
        return found
