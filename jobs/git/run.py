"""Starting git: isolated from anyone's configuration, never prompting, and with a time limit."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from jobs.git.memory import READING_LIMITS
from jobs.git.reaper import kill_group, reaped
from jobs.git.silence import Silence, Waiting
from profiles.errors import FULL_DISK, BylinesError, ServerError

DEFAULT_TIMEOUT = 1800
_BLOCK = 1 << 20
_WATCH_SECONDS = 0.5
# These would point git at another repository, or change what it prints.
_INHERITED_PLACES = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_SHALLOW_FILE"),
    *("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_DEFAULT_HASH", "GIT_TRACE", "GIT_CURL_VERBOSE"),
)
# A repository's own configuration cannot be switched off, so what matters in it is overridden.
_READING_CONFIG = (
    "core.attributesFile=/dev/null",
    "core.bigFileThreshold=512m",
    "core.fsmonitor=false",
    "core.useReplaceRefs=false",
    "diff.algorithm=myers",
    "diff.indentHeuristic=true",
    "diff.suppressBlankEmpty=false",
    "i18n.logOutputEncoding=UTF-8",
    "mailmap.file=/dev/null",
)
# glibc would hand each diff's buffers back to the kernel and fault them in again, which is a fifth of git's time.
_KEEP_FREED_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(128 << 20)}
_CHATTER = re.compile(
    r"hint|warning|From |remote: Total |remote:$|(remote: )?\w+ (objects|deltas|connectivity|bitmaps): +\d"
)
_UPDATED_REF = re.compile(r"\S+( +\(.*\))?")
_NO_ROOM = re.compile(r"^(?!remote:).*(No space left on device|Out of diskspace|quota exceeded|File too large)", re.M)
_DROPPED = re.compile(
    r"early EOF|hung up|unexpected disconnect|Connection (reset|closed)|closed by remote host|Empty reply"
    r"|transfer closed|Broken pipe|RPC failed; curl|bytes of (length header|body)"
)
_REFUSED = re.compile(r"HTTP [345]\d\d|error: [345]\d\d|Authentication failed|denied")
_PASSED_OVER = re.compile(r"^error: Could not read [0-9a-f]{40}", re.M)
_LEAST_ROOM = 1 << 16


class GitTimeout(BylinesError):
    """git was ended because it ran out of time."""


class GitError(ServerError):
    """git ran and refused. The message is git's own reason, which may name a path or a host."""

    output = ""
    """All that it said, which is not fit to show."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "git could not read the repository. Whoever runs Bylines can see why in its log.")

    @property
    def dropped(self) -> bool:
        """Says whether the connection to a remote broke off."""
        return bool(_DROPPED.search(self.output)) and not _REFUSED.search(self.output)


@dataclass(frozen=True, slots=True)
class Git:
    """Runs git in one repository."""

    git_dir: Path
    timeout: int = DEFAULT_TIMEOUT
    little_memory: bool = False
    strict: bool = False
    """Whether it is a failure that git passes over a commit which it cannot read."""

    def run(self, *args: str, input: bytes = b"") -> bytes:
        return b"".join(self.stream(*args, input=input))

    def text(self, *args: str) -> str:
        return self.run(*args).decode(errors="replace").strip()

    def attempt(self, *args: str) -> str:
        """Returns what git prints, or nothing where it refuses."""
        try:
            return self.text(*args)
        except GitError:
            return ""

    def stream(self, *args: str, input: bytes = b"") -> Generator[bytes, None, None]:
        """Yields git's output in blocks. git sees no user's configuration, and cannot reach the network."""
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        absent = str(self.git_dir / "bylines-absent")
        env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1"}
        env |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "GIT_NO_REPLACE_OBJECTS": "1"}
        env |= {"GIT_INDEX_FILE": absent, "GIT_GRAFT_FILE": absent, "GIT_LITERAL_PATHSPECS": "1"}
        env |= _KEEP_FREED_MEMORY
        if args[0] != "init":
            # Overrides core.worktree, which could narrow every listing or bring in a checkout's attributes.
            env["GIT_WORK_TREE"] = str(self.git_dir)
        limits = READING_LIMITS if self.little_memory else ()
        config = config_options((*_READING_CONFIG, *limits))
        return _stream(self, [*config, "--git-dir", str(self.git_dir), *args], env, input)

    def call_remote(self, *args: str, credentials: Mapping[str, str], waiting: Waiting = lambda seconds: None) -> str:
        """Runs git with the user's own configuration, which holds their keys, proxies and credential helpers."""
        env = {name: value for name, value in os.environ.items() if not name.startswith(_INHERITED_PLACES)}
        env |= {"GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": "true", "SSH_ASKPASS_REQUIRE": "never"}
        env |= {"GCM_INTERACTIVE": "never", "GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh", **credentials}
        output = _stream(self, ["--git-dir", str(self.git_dir), *args], env, b"", Silence(waiting))
        return b"".join(output).decode(errors="replace")


def config_options(settings: Sequence[str]) -> list[str]:
    """Returns the words of a command line that give git those settings."""
    options = []
    for setting in settings:
        options += ["-c", setting]
    return options


def init_bare(path: Path, object_format: str = "sha1") -> Git:
    path.mkdir(parents=True, exist_ok=True)
    git = Git(path.absolute())
    git.run("init", "--quiet", "--bare", "--template=", "--initial-branch=main", f"--object-format={object_format}")
    return git


def version() -> str:
    return Git(Path(tempfile.gettempdir())).text("version").removeprefix("git version ")


def _stream(
    git: Git, args: Sequence[str], env: dict[str, str], input: bytes, silence: Silence | None = None
) -> Generator[bytes, None, None]:
    """Runs git and yields its output, while a thread ends it if it takes too long.

    `silence` is given where git talks to a remote.
    """
    deadline = time.monotonic() + git.timeout
    ended = threading.Event()
    stopped: list[Exception] = []
    # Files, not pipes, so that git never blocks on one stream while we wait on another.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stderr:
        stdin.write(input)
        stdin.seek(0)

        def watch() -> None:
            try:
                while not ended.wait(_WATCH_SECONDS):
                    if time.monotonic() >= deadline:
                        cure = "Check the network, or raise BYLINES_GIT_TIMEOUT"
                        raise GitTimeout(f"git took over {git.timeout} seconds. {cure}.")
                    if silence:
                        silence.check(process.pid, os.fstat(stderr.fileno()).st_size)
            except Exception as error:
                stopped.append(error)
                kill_group(process)

        with reaped(lambda: _start(args, env, git.git_dir, stdin, stderr)) as process:
            threading.Thread(target=watch, daemon=True).start()
            try:
                assert process.stdout is not None
                while block := process.stdout.read(_BLOCK):
                    yield block
                process.wait()
            finally:
                ended.set()
        if stopped:
            raise stopped[0]
        stderr.seek(0)
        complaints = stderr.read().decode(errors="replace")
        if process.returncode or (git.strict and _PASSED_OVER.search(complaints)):
            raise _failure(process.returncode, complaints, git.git_dir if silence else None)


def _start(
    args: Sequence[str], env: dict[str, str], folder: Path, stdin: IO[bytes], stderr: IO[bytes]
) -> subprocess.Popen[bytes]:
    try:
        # Its own session leaves ssh no terminal to prompt on, and lets us end git's children with it.
        return subprocess.Popen(
            ["git", *args],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            cwd=folder,
            env=env | {"LC_ALL": "C"},
            start_new_session=True,
        )
    except OSError as error:
        if error.filename == "git":
            raise BylinesError("git is not installed or not on PATH. Install git 2.32 or newer.") from None
        if error.filename is None:  # Too many processes or open files, which says nothing about the repository.
            raise BylinesError(f"git cannot be started ({error.strerror}). Check the machine's load.") from None
        raise GitError(f"{folder} cannot be opened ({error.strerror})") from None


def _failure(status: int, stderr: str, written: Path | None) -> BylinesError:
    """Returns the error for a git that failed. Only a GitError says something about the repository.

    `written` is the folder that git fetched into, if it fetched.
    """
    if helper := re.search(r"^error: \S+ died of signal (\d+)", stderr, re.M):
        status = -int(helper[1])
    # With no room for its messages either, git cannot say that the disk is full.
    is_silently_full = written and not stderr and shutil.disk_usage(written).free < _LEAST_ROOM
    if is_silently_full or status == -signal.SIGXFSZ or _NO_ROOM.search(stderr):
        without_path = f"git cannot write. {FULL_DISK}"
        if written:
            return ServerError(f"git cannot write to {written}. {FULL_DISK}", without_path)
        return BylinesError(without_path)
    if status == -signal.SIGPIPE and written:
        stderr += "\nBroken pipe"
    elif status < 0:
        cure = "Check free memory and try again" if status == -signal.SIGKILL else "Try again"
        return BylinesError(f"git was stopped by signal {-status}. {cure}.")
    error = GitError(_reason(stderr))
    error.output = stderr
    return error


def _reason(stderr: str) -> str:
    """Returns the first line of git's errors that tells of a problem, without any password of a URL."""
    # An error can follow a progress meter on its line.
    lines = (line.strip() for line in re.split(r"[\r\n]|(?<=[^:] |\S\S)(?=fatal: )", stderr))
    line = next((line for line in lines if line and not _is_chatter(line)), "git gave no reason")
    line = "".join(filter(str.isprintable, re.sub(r"^(fatal|error): ", "", line)))
    return re.sub(r"//[^/@\s]+@", "//", line)[:300].rstrip(". ")


def _is_chatter(line: str) -> bool:
    """Tells whether git prints such a line when all is well."""
    if _CHATTER.match(line):
        return True
    # A fetch lists each ref as "old -> new", after a ! if the update was rejected.
    _, _, new_ref = line.partition(" -> ")
    return not line.startswith("!") and _UPDATED_REF.fullmatch(new_ref) is not None
