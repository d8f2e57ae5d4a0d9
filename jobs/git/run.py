"""Starting git: isolated from anyone's configuration, never prompting, and with a time limit."""

import os
import re
import signal
import subprocess
import tempfile
import threading
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from profiles.errors import BylinesError

DEFAULT_TIMEOUT = 1800
_BLOCK = 1 << 20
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
    "diff.suppressBlankEmpty=false",
    "i18n.logOutputEncoding=UTF-8",
    "mailmap.file=/dev/null",
)
# glibc would hand each diff's buffers back to the kernel and fault them in again, which is a fifth of git's time.
_KEEP_FREED_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(128 << 20)}


class GitError(BylinesError):
    """git ran and refused. The message is git's own reason."""


@dataclass(frozen=True, slots=True)
class Git:
    """One repository."""

    git_dir: Path
    timeout: int = DEFAULT_TIMEOUT

    def run(self, *args: str, input: bytes = b"") -> bytes:
        return b"".join(self.stream(*args, input=input))

    def text(self, *args: str) -> str:
        return self.run(*args).decode(errors="replace").strip()

    def attempt(self, *args: str) -> str:
        """What git prints, or nothing where it refuses."""
        try:
            return self.text(*args)
        except GitError:
            return ""

    def stream(self, *args: str, input: bytes = b"") -> Generator[bytes, None, None]:
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        absent = str(self.git_dir / "bylines-absent")
        env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1"}
        env |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "GIT_NO_REPLACE_OBJECTS": "1"}
        env |= {"GIT_INDEX_FILE": absent, "GIT_GRAFT_FILE": absent, "GIT_LITERAL_PATHSPECS": "1"}
        env |= _KEEP_FREED_MEMORY
        if args[0] != "init":
            # Overrides core.worktree, which could narrow every listing or bring in a checkout's attributes.
            env["GIT_WORK_TREE"] = str(self.git_dir)
        config = [word for setting in _READING_CONFIG for word in ("-c", setting)]
        return _stream([*config, "--git-dir", str(self.git_dir), *args], env, input, self.timeout, self.git_dir)

    def call_remote(self, *args: str, credentials: Mapping[str, str]) -> str:
        """Run with the user's own configuration, which holds their keys, proxies and credential helpers."""
        env = {name: value for name, value in os.environ.items() if not name.startswith(_INHERITED_PLACES)}
        env |= {"GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": "true", "SSH_ASKPASS_REQUIRE": "never"}
        env |= {"GCM_INTERACTIVE": "never", "GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh", **credentials}
        output = _stream(["--git-dir", str(self.git_dir), *args], env, b"", self.timeout, self.git_dir)
        return b"".join(output).decode(errors="replace")


def init_bare(path: Path, object_format: str = "sha1") -> Git:
    path.mkdir(parents=True, exist_ok=True)
    git = Git(path.absolute())
    git.run("init", "--quiet", "--bare", "--template=", "--initial-branch=main", f"--object-format={object_format}")
    return git


def version() -> str:
    return Git(Path(tempfile.gettempdir())).text("version").removeprefix("git version ")


def _stream(
    args: Sequence[str], env: dict[str, str], input: bytes, timeout: int, folder: Path
) -> Generator[bytes, None, None]:
    # Files, not pipes, so that git never blocks on one stream while we wait on another.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stderr:
        stdin.write(input)
        stdin.seek(0)
        try:
            # Its own session leaves ssh no terminal to prompt on, and lets us end git's children with it.
            process = subprocess.Popen(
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
            raise GitError(f"{folder} cannot be opened ({error.strerror})") from None
        timed_out = threading.Event()

        def stop() -> None:
            timed_out.set()
            _kill(process)

        timer = threading.Timer(timeout, stop)
        timer.daemon = True
        timer.start()
        with process:
            try:
                assert process.stdout is not None
                while block := process.stdout.read(_BLOCK):
                    yield block
                process.wait()
            finally:
                timer.cancel()
                _kill(process)
        if timed_out.is_set():
            raise BylinesError(f"git took over {timeout} seconds. Check the network, or raise BYLINES_GIT_TIMEOUT.")
        if process.returncode < 0:
            raise BylinesError(f"git was stopped by signal {-process.returncode}. Check free memory and try again.")
        if process.returncode:
            stderr.seek(0)
            raise GitError(_reason(stderr.read(_BLOCK).decode(errors="replace")))


def _kill(process: subprocess.Popen[bytes]) -> None:
    # Not poll(): git may have ended while a child of its own still holds the pipe.
    if process.returncode is None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def _reason(stderr: str) -> str:
    lines = [line.strip() for line in stderr.splitlines() if line.strip() and not line.startswith(("hint", "warning"))]
    line = re.sub(r"^(fatal|error): ", "", lines[0]) if lines else "git gave no reason"
    return re.sub(r"//[^/@\s]+@", "//", "".join(filter(str.isprintable, line)))[:300].rstrip(". ")
