import os

import pytest

from jobs.runtime.capacity import memory_limit_mb
from jobs.settings import load_settings
from jobs.sync.repo import open_repo
from profiles.errors import BylinesError
from tests.support.histories import ADA

MIB = 2**20
UNLIMITED = 9223372036854771712


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/", {"memory.max": 512 * MIB}),
        ("0::/a.slice/b.service", {"a.slice/b.service/memory.max": 512 * MIB, "a.slice/memory.max": "max"}),
        ("0::/a.slice/b.service", {"a.slice/b.service/memory.max": 900 * MIB, "a.slice/memory.max": 512 * MIB}),
        ("0::/b.service", {"b.service/memory.max": "max", "b.service/memory.high": 512 * MIB}),
        ("4:memory:/docker/1f:2e\n0::/", {"memory/memory.limit_in_bytes": 512 * MIB}),
        ("4:cpu,memory:/a", {"memory/a/memory.limit_in_bytes": 512 * MIB, "memory/memory.limit_in_bytes": UNLIMITED}),
        (None, {"memory/memory.limit_in_bytes": 512 * MIB}),
    ],
    ids=["container", "service", "slice", "soft limit", "v1 container", "v1 group", "no list of groups"],
)
def test_the_lowest_limit_of_our_control_groups_counts(tmp_path, groups, files):
    contents = {f"sys/fs/cgroup/{name}": value for name, value in files.items()}
    if groups:
        contents["proc/self/cgroup"] = groups
    for name, value in contents.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{value}\n")
    assert memory_limit_mb(tmp_path) == 512


def test_with_no_limit_the_machines_memory_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sysconf", {"SC_PHYS_PAGES": 2**18, "SC_PAGE_SIZE": 4096}.get)
    assert memory_limit_mb(tmp_path) == 1024


@pytest.mark.parametrize(
    ("cores", "memory", "processes"), [(8, 256, 1), (8, 512, 1), (8, 1024, 4), (2, 4096, 2), (64, 65536, 8)]
)
def test_the_processes_fit_both_the_cores_and_the_memory(monkeypatch, cores, memory, processes):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(cores)), raising=False)
    monkeypatch.setenv("BYLINES_MEMORY_MB", str(memory))
    assert load_settings().processes == processes
    monkeypatch.setenv("BYLINES_PROCESSES", "3")
    assert load_settings().processes == 3


@pytest.mark.parametrize("name", ["BYLINES_MEMORY_MB", "BYLINES_SYNC_MINUTES"])
def test_a_bad_setting_that_the_processes_come_after_is_refused_by_its_name(monkeypatch, name):
    monkeypatch.setenv(name, "512M")
    with pytest.raises(BylinesError, match=f"^{name} is not valid"):
        load_settings()


@pytest.mark.parametrize(("memory", "cache"), [(512, "32m"), (8192, "")])
def test_git_gets_smaller_caches_only_on_a_small_host(bylines, memory, cache):
    bylines.configure(BYLINES_MEMORY_MB=memory)
    history = bylines.history()
    history.commit_all([("Add the app", None, ADA, 1_770_000_000, None, None)])
    bylines.add(history.url)
    git = open_repo(bylines.installation.settings, bylines.repos()[0])
    assert git.attempt("config", "core.deltaBaseCacheLimit") == cache
