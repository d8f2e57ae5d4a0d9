import threading

from jobs.runtime.scheduler import Job, Scheduler


def test_a_chore_runs_at_the_start_without_waiting_for_its_interval():
    ran = threading.Event()
    with Scheduler([Job("daily", 86_400, ran.set)]) as scheduler:
        assert ran.wait(30)
        assert scheduler.healthy()
    assert not scheduler.healthy()


def test_slow_and_failing_chores_hold_up_no_other_and_never_overlap_themselves(caplog):
    release, failures, slow_turns = threading.Event(), threading.Semaphore(0), []

    def slow():
        slow_turns.append(1)
        release.wait(60)

    def failing():
        failures.release()
        raise RuntimeError("broken")

    with Scheduler([Job("slow", 0.01, slow), Job("failing", 0.01, failing)]):
        assert all(failures.acquire(timeout=30) for _ in range(5))
        assert len(slow_turns) == 1
        release.set()
    assert "chore failed name=failing" in caplog.text
