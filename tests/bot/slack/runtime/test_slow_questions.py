"""A question that does not end by itself stops neither its asker nor the bot."""

import re
import sys
from urllib.request import urlopen

import pytest

from bot.assistant import Assistant
from profiles.errors import BylinesError
from profiles.periods import month_period
from profiles.scope import Scope
from tests.support.installations import TODAY, viewer_with
from tests.support.processes import running, until
from tests.support.slack_checks import text_of

# The real command, in which understanding one question takes for ever, and nothing can end it.
SERVE = """
from bot import assistant
from bot.cli.main import main
from jobs.runtime import time_limit

def parse(text, context, real=assistant.parse):
    if "ever" in text:
        print("computing", text, flush=True)
    while "ever" in text:
        pass
    return real(text, context)

assistant.parse = parse
time_limit._GRACE_SECONDS = 600
main()
"""


def test_the_asker_is_told_while_the_health_check_and_sigterm_work(office):
    slack = office.slack
    office.bylines.configure(**slack.env(), PORT=0, BYLINES_HOST="127.0.0.1", BYLINES_ANSWER_TIMEOUT=0.5)
    with running(sys.executable, "-c", SERVE, "serve") as server:
        port = until(lambda: re.search(r"serving .*port=(\d+)", server.output()))[1]
        slack.request_url = f"http://127.0.0.1:{port}/slack/events"
        told = slack.ask(slack.command(office.ada, "for ever", office.team), 60)
        assert "took more than 0.5 seconds" in text_of(told) and "computing" in server.output()
        with urlopen(f"http://127.0.0.1:{port}/healthz", timeout=60) as response:
            assert response.status == 200
        server.terminate()
        assert server.wait(30) == 0


def test_an_answer_has_the_time_limit_and_a_posted_digest_has_none(office):
    asker, scope = viewer_with(channels=()), Scope(period=month_period("2025-05"))
    assistant = Assistant(office.bylines.installation)
    question = assistant.understand("digest may 2025", assistant.context(asker, TODAY))

    office.bylines.configure(BYLINES_ANSWER_TIMEOUT=0.000001)
    hurried = Assistant(office.bylines.installation)
    with pytest.raises(BylinesError, match="so I stopped"):
        hurried.answer(question, asker, TODAY)
    assert hurried.digest(scope, asker, TODAY) == assistant.digest(scope, asker, TODAY)
