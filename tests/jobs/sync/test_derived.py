"""However a history came about and whenever it was synced, the reports are those of one sync from nothing."""

import random
from contextlib import suppress
from datetime import date, datetime, timedelta

import pytest

from jobs.git import batches
from jobs.sync.repo import sync_repo
from profiles.periods import DAY, Period
from storage.reports.totals import by_person, by_repo
from storage.reports.view import open_view
from tests.support.histories import ADA, BORIS, CARMEN, DEPENDABOT
from tests.support.installations import TODAY
from tests.support.snapshots import reports, reports_from_nothing

OWL = "Night Owl <owl@elsewhere-works.com>"
AUTHORS = [ADA, ADA, BORIS, CARMEN, DEPENDABOT, OWL, "ada <ADA@fictional-works.com>", "Boris Okonkwo <bo@gmail.com>"]
SUBJECTS = ["feat: add {}", "fix: mend {}", "fix: guard {}", "refactor: split {}", "perf: cache {}", "Update {}"]
TOPICS = ["invoices", "search", "charts", "exports"]
PATHS = ["app/a.py", "app/b.py", "lib/c.py", "tests/test_a.py", "README.md", "yarn.lock"]


class Interrupted(Exception):
    pass


class Team:
    """Does random things to two repositories that exchange commits."""

    def __init__(self, bylines, seed):
        self.bylines, self.random, self.now = bylines, random.Random(seed), 1_767_300_000
        self.histories = [bylines.history("app"), bylines.history("fork")]
        self.commit(self.histories[0])
        self.copy(self.histories[1])
        self.ids = [bylines.add(history, f"acme/{history.path.stem}") for history in self.histories]

    def act(self, steps):
        actions = [self.commit] * 5 + [self.sync] * 3 + [self.merge] * 2
        actions += [self.rewrite, self.copy, self.pull, self.revert, self.change_rules, self.interrupt]
        for _ in range(steps):
            self.random.choice(actions)(self.random.choice(self.histories))
        assert [outcome.error for outcome in self.bylines.sync()] == [None, None]

    def commit(self, history, branch="main"):
        pick, commits = self.random.choice, []
        for _ in range(self.random.randint(1, 4)):
            message = pick(SUBJECTS).format(pick(TOPICS)) + pick(["", "", f"\n\nCo-authored-by: {pick(AUTHORS)}"])
            files = {pick(PATHS): "".join(f"x{n} = {pick('aaab')}\n" for n in range(8)) for _ in range(2)}
            landed = self.tick() - pick([0] * 9 + [100 * DAY])
            commits.append((message, files, pick(AUTHORS), landed - pick([0, 0, 20 * DAY]), landed, None))
        return history.commit_all(commits, branch)

    def merge(self, history):
        history.git("branch", "--force", "topic", self.ancestor(history))
        tip, number = self.commit(history, "topic"), self.random.randint(1, 99)
        if self.random.random() < 0.7:
            history.commit(f"Merge pull request #{number} from a/topic\n\nAdd {number}", {}, on=self.tick(), merge=tip)
        else:
            main = history.git("rev-parse", "main")
            foxtrot = history.commit("Merge branch 'main'", {}, on=self.tick(), merge=main, branch="topic")
            history.git("update-ref", "refs/heads/main", foxtrot)

    def rewrite(self, history):
        history.git("update-ref", "refs/heads/main", self.ancestor(history))

    def copy(self, history):
        history.git("fetch", "--quiet", self.other(history).path, "+main:main")

    def pull(self, history):
        history.git("fetch", "--quiet", self.other(history).path, "+main:theirs")
        history.commit("Merge branch 'main' of there", {}, on=self.tick(), merge=history.git("rev-parse", "theirs"))

    def revert(self, history):
        history.commit(f"Revert it\n\nThis reverts commit {self.ancestor(history)}.", on=self.tick())

    def change_rules(self, history):
        path, text = self.random.choice([
            (".mailmap", f"{CARMEN} {OWL}\n"), (".mailmap", None), (".gitattributes", "lib/** linguist-vendored\n"),
            (".git-blame-ignore-revs", self.ancestor(history)),
        ])  # fmt: skip
        history.commit("Change the rules", {path: text}, on=self.tick())

    def sync(self, history, *progress):
        assert sync_repo(self.bylines.installation, self.ids[self.histories.index(history)], *progress).error is None

    def interrupt(self, history):
        def stop(done, total):
            if done:
                raise Interrupted

        with suppress(Interrupted):
            self.sync(history, stop)

    def ancestor(self, history):
        return self.random.choice(history.git("rev-list", "-6", "main").split())

    def other(self, history):
        return self.histories[1 - self.histories.index(history)]

    def tick(self):
        self.now += self.random.choice([0, 3_600, 2 * DAY, 9 * DAY])
        return self.now


@pytest.mark.parametrize("seed", range(5))
def test_any_sequence_of_changes_and_syncs_equals_one_sync_from_nothing(bylines, new_database, monkeypatch, seed):
    with monkeypatch.context() as patch:
        patch.setattr(batches, "_LARGEST_BATCH", 2 + seed % 5)
        Team(bylines, seed).act(30)
    kept, fresh = reports(bylines), reports_from_nothing(bylines, new_database, monkeypatch)
    # A date of landing stays through a rewrite, which a new installation cannot know.
    if [row.pop("landed_at") for row in kept["export"]] != [row.pop("landed_at") for row in fresh["export"]]:
        kept, fresh = ({key: each[key] for key in each if not key.startswith("digest")} for each in (kept, fresh))
    assert kept == fresh


@pytest.mark.parametrize("zone", ["America/St_Johns", "Pacific/Auckland"])
def test_totals_for_any_range_of_days_equal_a_count_of_the_exported_rows(bylines, zone):
    bylines.configure(BYLINES_TIMEZONE=zone)
    team = Team(bylines, zone)
    team.act(25)
    zone, repos = bylines.installation.settings.zone, bylines.repos()
    rows = list({row["sha"]: row for row in reversed(bylines.rows())}.values())
    counted = 0
    for _ in range(60):
        start = date(2025, 12, 1) + timedelta(days=team.random.randrange(170))
        end = start + timedelta(days=team.random.choice([0, 6, 27, 30, 45, 100]))
        inside = [r for r in rows if start <= datetime.fromisoformat(r["authored_at"]).astimezone(zone).date() <= end]
        with bylines.installation.db.read() as session:
            view = open_view(session, {repo.id: repo for repo in repos}, zone, TODAY).during(Period(start, end, ""))
            people = {person: [tally] for person, tally in by_person(view).items()}
            checks = [(by_repo(view).values(), inside)]
            for person in {row["person_id"] for row in rows}:
                own = [row for row in inside if row["person_id"] == person]
                checks += [(people.get(person, []), own), (by_repo(view, person).values(), own)]
        for tallies, expected in checks:
            assert sum(tally.commits for tally in tallies) == len(expected)
            assert sum(tally.added for tally in tallies) == sum(row["lines_added"] for row in expected)
            assert sum(tally.deleted for tally in tallies) == sum(row["lines_deleted"] for row in expected)
        counted += len(inside)
    assert counted > 100
