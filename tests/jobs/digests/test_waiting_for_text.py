import json
import threading

import pytest

from jobs.digests.rounds import send_due
from jobs.llm.digest_wait import WAIT_SECONDS
from profiles.llm.summary import Use
from tests.support.model_fake import FakeModel, failure, faithful

LABEL = "Written by a language model"


@pytest.fixture
def model(bylines, team):
    with FakeModel() as fake:
        bylines.configure(BYLINES_LLM_URL=fake.url, BYLINES_LLM_MODEL="small")
        yield fake


@pytest.fixture
def tick(digests, slack, team, model):
    """Runs the scheduler's job some seconds after its last run, and returns what the channel has."""
    digests.go("2026-02-03T12:00")
    sender = digests.sender

    def run(seconds=3):
        digests.traveller.shift(seconds)
        send_due(sender, digests.sync)
        return json.dumps(slack.messages(team)) if slack.messages(team) else ""

    assert not run(), "The first tick only asks for syncs."
    return run


def let_the_writing_end():
    for thread in threading.enumerate():
        if thread.name == "digest text":
            thread.join(30)


def held_back(model):
    released = threading.Event()
    model.respond = lambda call: (released.wait(30), faithful(call))[1]
    return released


def test_a_digest_waits_for_its_text(model, tick):
    released = held_back(model)
    assert not tick()
    assert not tick()
    released.set()
    let_the_writing_end()
    posted = tick()
    assert LABEL in posted
    assert "Worked out api export 1" in posted
    assert len(model.asked(Use.DIGEST)) == 1


def test_a_slow_model_delays_a_digest_only_briefly(model, tick):
    released = held_back(model)
    assert not tick()
    posted = tick(WAIT_SECONDS)
    released.set()
    let_the_writing_end()
    assert "export" in posted
    assert LABEL not in posted


def test_a_failing_model_is_not_waited_for(model, tick):
    model.respond = lambda call: failure(503)
    tick()
    let_the_writing_end()
    posted = tick()
    assert "export" in posted
    assert LABEL not in posted
    assert len(model.calls) == 1
