"""However commits reach the branch, each channel is told of each of them once."""

import json
import random
import re
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import update

from bot.assistant import Assistant
from bot.questions.encoding import decode
from bot.render.markdown import to_markdown
from storage.digests.tables import Delivery
from tests.support.histories import ADA, BORIS, CARMEN, numbered
from tests.support.installations import TODAY, viewer_with


def told(slack, channel):
    """The text of each digest with its thread."""
    return [
        json.dumps([message, *slack.messages(channel, message["ts"])], ensure_ascii=False)
        for message in slack.messages(channel)
    ]


def test_late_work_and_its_author_are_in_the_next_digest_which_compares_with_what_was_posted(digests, slack, team):
    digests.tick("2026-02-01T09:00")
    digests.tick("2026-03-01T09:00")
    digests.go("2026-03-04T12:00")
    digests.api.commit("feat: add refunds", by=CARMEN, on="2026-02-27")
    digests.tick("2026-04-01T09:00")
    digests.tick("2026-05-01T09:00")
    _, february, march, april = told(slack, team)
    assert ["refunds" in text for text in (february, march, april)] == [False, True, False]
    assert "counting 1 from before then" in march
    assert "First-time contributors" in march
    assert "3 (2 in February)" in march


def test_after_a_change_of_scope_the_comparison_is_with_the_new_scope(digests, slack, team):
    digests.tick("2026-02-01T09:00")
    digests.say("subscribe api", team)
    digests.tick("2026-03-01T09:00")
    assert "1 (1 in January)" in told(slack, team)[1] and "2 in January" not in told(slack, team)[1]


def test_a_late_commit_is_not_also_in_the_figures_of_the_period_before(digests, slack, team):
    digests.tick("2026-02-01T09:00")
    with digests.installation.db.write() as session:
        session.run(update(Delivery).values(seen=None))  # As the first release recorded a digest.
    digests.go("2026-02-04T12:00")
    digests.api.commit("feat: add refunds", by=CARMEN, on="2026-01-27")
    digests.tick("2026-03-01T09:00")
    assert "3 (2 in January)" in told(slack, team)[1]


def test_the_button_lists_the_items_that_its_digest_counted_whatever_came_later(digests, slack, team):
    digests.tick("2026-02-01T09:00")
    digests.go("2026-02-04T12:00")
    digests.api.commit("feat: add refunds", by=CARMEN, on="2026-01-27")
    digests.api.commit_all([(f"Add Gizmo{n}x", None, ADA, "2026-02-03", None, None) for n in range(25)])
    digests.tick("2026-03-01T09:00")
    digests.api.commit("feat: add vouchers", by=CARMEN, on="2026-02-27")
    digests.tick("2026-04-01T09:00")
    [value] = re.findall(r'"value": ("(?:[^"\\]|\\.)*items(?:[^"\\]|\\.)*")', told(slack, team)[1])
    answer = Assistant(digests.installation).answer(decode(json.loads(value)), viewer_with(), TODAY, whole=True)
    listed = to_markdown(answer.reply)
    assert listed.startswith("28 work items") and "refunds" in listed and "vouchers" not in listed


def test_history_that_is_pushed_years_later_is_no_news(digests, slack, team):
    digests.tick("2026-02-01T09:00")
    for message, on in (("feat: add tokens", "2021-05-04"), ("feat: add scopes", "2026-01-08")):
        digests.api.commit(message, by=CARMEN, on=on)
    digests.tick("2026-03-01T09:00")
    assert not re.search("tokens|scopes|Carmen", told(slack, team)[1])


class Pushes:
    """Every commit has a title of its own, by which it is known through rebases."""

    def __init__(self, history, seed):
        self.history, self.chance, self.made, self.on_main = history, random.Random(seed), 0, []

    def commit(self, on, landed=None, branch="main"):
        self.made += 1
        word = f"Gizmo{self.made}x"
        change = (f"feat: add {word}", {f"{word}.py": numbered(3, word)})
        by = self.chance.choice([ADA, BORIS, CARMEN])
        self.history.commit(*change, by=by, on=int(on), landed=int(landed or on), branch=branch)
        return word, change, by, int(on)

    def push(self, now):
        self.on_main.append(self.commit(now))

    def push_late(self, now):
        self.on_main.append(self.commit(now - self.chance.randrange(2, 12) * 86_400))

    def pull_and_push(self, now):
        self.history.git("branch", "--force", "laptop", "main~2")
        self.commit(now - 86_400, branch="laptop")
        main = self.history.git("rev-parse", "main").strip()
        self.history.commit("Merge branch 'main' of origin", {}, on=int(now), branch="laptop", merge=main)
        self.history.git("update-ref", "refs/heads/main", "laptop")
        self.on_main = []

    def rebase(self, now):
        """Drops one of the latest commits, and gives those after it new hashes."""
        dropped, *kept = self.on_main[-3:] or [None]
        if dropped:
            self.history.git("update-ref", "refs/heads/main", f"main~{len(kept) + 1}")
            for _, change, by, on in kept:
                self.history.commit(*change, by=by, on=on, landed=int(now))
            self.on_main.remove(dropped)


@pytest.mark.parametrize("seed", range(3))
def test_every_commit_that_stays_is_in_exactly_one_digest_of_each_channel(digests, slack, team, seed):
    digests.go("2026-03-31T12:00")
    digests.say("subscribe weekly", weekly := slack.add_channel("weekly", [digests.owner]))
    pushes, day = Pushes(digests.api, seed), datetime(2026, 3, 31, 12, tzinfo=UTC)
    while (day := day + timedelta(days=pushes.chance.randrange(1, 6))) < datetime(2026, 6, 10, tzinfo=UTC):
        digests.tick(day.isoformat(), times=4)
        actions = [pushes.push, pushes.push_late, pushes.pull_and_push, pushes.rebase]
        pushes.chance.choice(actions if day.day > 20 or day.month > 4 else actions[:1])(day.timestamp())
        if pushes.chance.random() < 0.3:
            digests.bylines.configure(BYLINES_EXCLUDE=f"*.x{day:%j}")  # Everything is read again.
        if pushes.chance.random() < 0.5:
            digests.bylines.sync()
    digests.tick("2026-07-06T12:00", times=8)
    staying = re.findall(r"Gizmo\d+x", digests.api.git("log", "--format=%s", "main"))
    for channel in (team, weekly):
        mentions = Counter(word for text in told(slack, channel) for word in set(re.findall(r"Gizmo\d+x", text)))
        assert {word: mentions[word] for word in staying} == dict.fromkeys(staying, 1)
