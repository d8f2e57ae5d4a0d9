"""A run of commits with very many files is never held at once."""

from jobs.git import reader
from jobs.sync import history as reading
from profiles.history import lineage
from profiles.periods import DAY
from tests.support.histories import ADA, BORIS, numbered
from tests.support.snapshots import reports_from_nothing, stored_history


def test_few_files_are_held_at_a_time_and_the_same_is_stored(bylines, new_database, monkeypatch):
    def sweep(step, folder):
        return {f"{folder}/{n}.py": numbered(20, f"file{n}") + f"step = {step}\n" for n in range(6)}

    def move(old, new):
        return dict.fromkeys(sweep(3, old)) | sweep(3, new)

    changes = [sweep(n, "a") for n in range(4)] + [move("a", "b")] + [sweep(n, "b") for n in range(4, 8)]
    history = bylines.history()
    history.commit_all([
        (f"fix: step {n}", files, (ADA, BORIS)[n % 2], 1_770_000_000 + n * DAY, None, None)
        for n, files in enumerate(changes)
    ])  # fmt: skip
    held = []

    def follow(window, commit, author, follow=lineage.Window.follow):
        trail = follow(window, commit, author)
        held.append(window.size)
        return trail

    with monkeypatch.context() as patch:
        patch.setattr(reader, "_MOST_FILES", 12)
        patch.setattr(reading, "_MOST_VERSIONS", 6)
        patch.setattr(lineage, "_PAGE_FILES", 4)
        patch.setattr(lineage.Window, "follow", follow)
        bylines.add(history)
    assert max(held) == 12
    stored = stored_history(bylines)
    assert len(stored["links"]) == 7
    assert stored == reports_from_nothing(bylines, new_database, monkeypatch, stored_history)
