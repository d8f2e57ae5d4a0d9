"""A real Gitea on loopback, with its data in a temporary folder. GITEA_COMMAND names the program.

Gitea refuses to run as root, so root runs it as nobody.
"""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx

PASSWORD = "fictional-password-41"
ADMIN = "keeper"
_CONFIG = """
WORK_PATH = {home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
MAX_RESPONSE_ITEMS = 2
[oauth2]
ENABLED = false
[actions]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
"""


class Gitea:
    def __init__(self, url, http):
        self.url, self._http = url, http

    def send(self, method, path, by=ADMIN, **body):
        return self._http.request(method, f"{self.url}/api/v1/{path}", json=body or None, auth=(by, PASSWORD))

    def call(self, method, path, by=ADMIN, **body):
        """Calls the API as that user, which must succeed."""
        answer = self.send(method, path, by, **body)
        assert answer.is_success, f"{method} {path}: {answer.status_code} {answer.text}"
        return answer.json() if answer.content else None


@contextmanager
def running_gitea(command):
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="gitea-", ignore_cleanup_errors=True)))
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        (home / "app.ini").write_text(_CONFIG.format(home=home, port=port))
        # A copy, because another user may not be able to reach the folder that it was installed in.
        program = [shutil.copy(command, home / "gitea"), "--config", home / "app.ini"]
        options = {"cwd": home, "env": {"HOME": str(home), "PATH": os.environ["PATH"]}}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (home, home / "app.ini"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        options["env"]["USER"] = pwd.getpwuid(options.get("user", os.geteuid())).pw_name
        log = stack.enter_context((home / "output").open("w"))
        options |= {"stdout": log, "stderr": log}
        admin = ["--admin", "--username", ADMIN, "--password", PASSWORD, "--email", "keeper@fictional-works.com"]
        for step in (["migrate"], ["admin", "user", "create", *admin, "--must-change-password=false"]):
            assert subprocess.run([*program, *step], **options).returncode == 0, (home / "output").read_text()
        server = stack.enter_context(subprocess.Popen([*program, "web"], **options))
        stack.callback(server.kill)
        gitea = Gitea(f"http://127.0.0.1:{port}", stack.enter_context(httpx.Client(timeout=60, trust_env=False)))
        _wait_for(gitea, server, home / "output")
        yield gitea


def _wait_for(gitea, server, output):
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if gitea.send("GET", "version").is_success:
                return
        time.sleep(0.1)
    raise AssertionError(f"Gitea did not start: {output.read_text()}")
