import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.slack.runtime.cache import cached_for


class Source:
    """Answers with the number of the fetch, and has a clock that only fetches and the test move."""

    def __init__(self, seconds_per_fetch=0):
        self.seconds_per_fetch = seconds_per_fetch
        self.now = 0
        self.fetches = 0

    def clock(self):
        return self.now

    def fetch(self, _key):
        self.now += self.seconds_per_fetch
        self.fetches += 1
        return self.fetches


def test_an_answer_is_kept_for_its_key_until_the_time_is_up():
    source = Source()
    get = cached_for(20, source.fetch, source.clock)
    assert [get("ada"), get("boris")] == [1, 2]
    source.now = 19
    assert get("ada") == 1
    source.now = 20
    assert get("ada") == 3


def test_the_time_counts_from_the_start_of_a_slow_fetch():
    source = Source(seconds_per_fetch=15)
    get = cached_for(20, source.fetch, source.clock)
    assert [get("ada"), get("ada")] == [1, 1]
    source.now = 20
    assert get("ada") == 2


def test_a_fetch_that_outlasts_the_time_still_answers_its_caller():
    source = Source(seconds_per_fetch=30)
    get = cached_for(20, source.fetch, source.clock)
    assert [get("ada"), get("ada")] == [1, 2]


def test_a_failure_is_not_kept():
    answers = {}
    get = cached_for(20, answers.__getitem__, Source().clock)
    with pytest.raises(KeyError):
        get("ada")
    answers["ada"] = "Ada Lindgren"
    assert get("ada") == "Ada Lindgren"


def test_threads_share_one_fetch_of_a_key_and_hold_up_no_other_key():
    has_started = threading.Event()
    may_end = threading.Event()
    fetched = []

    def fetch(key):
        fetched.append(key)
        if key == "slow":
            has_started.set()
            assert may_end.wait(60)
        return key.upper()

    get = cached_for(20, fetch, Source().clock)
    with ThreadPoolExecutor(4) as threads:
        waiting = [threads.submit(get, "slow") for _ in range(4)]
        assert has_started.wait(60)
        assert get("quick") == "QUICK"
        may_end.set()
        assert [future.result() for future in waiting] == ["SLOW"] * 4
    assert fetched == ["slow", "quick"]
