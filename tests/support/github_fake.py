"""A GitHub on loopback: the REST API under /api/v3, as on an Enterprise Server, and git over smart HTTP.

`github.repo("acme/app", history)` hosts a repository, and `repo.pull(...)` adds a pull request to it. Pages are short,
so that everything pages. `github.fail(...)` scripts a fault, and `github.requests` is everything that was received.
`github.versions` are the API versions it knows, of which it refuses `github.ended`. `github.quota` limits requests.
"""

import base64
import hashlib
import json
import os
import re
import subprocess
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

TOKEN = "fictional-token-6b1f0c"
API = "/api/v3"
OLD_VERSION, NEW_VERSION = "2022-11-28", "2026-03-10"
NOT_FOUND = (404, {}, {"message": "Not Found"})


class Received(NamedTuple):
    path: str
    query: dict
    headers: dict

    @property
    def secrets(self):
        """Everything that it carried, with any password decoded."""
        scheme, _, value = self.headers.get("Authorization", "").partition(" ")
        return f"{self} {base64.b64decode(value).decode() if scheme == 'Basic' else ''}"


def _time(day):
    return day if day is None or "T" in day else f"{day}T12:00:00Z"


def _file(file):
    return {"filename": file} if isinstance(file, str) else {"previous_filename": file[0], "filename": file[1]}


@dataclass
class Quota:
    limit: int
    remaining: int
    reset: int


@dataclass
class Hosted:
    id: int
    path: str
    history: object
    private: bool = False
    fork: bool = False
    archived: bool = False
    has_pull_requests: bool = True
    has_issues: bool = True
    former: list = field(default_factory=list)
    pulls: dict = field(default_factory=dict)

    def move(self, path):
        self.former.append(self.path)
        self.path = path

    def pull(
        self, number, title, by, merged, sha=None, *, commits=(), reviews=(), labels=(), branch="topic", body=None
    ):
        """`by` is a login, or None for a deleted account. `merged` is a day, or None. Reviews are logins."""
        self.pulls[number] = {
            "number": number,
            "title": title,
            "body": body,
            "by": by,
            "merged": _time(merged),
            "sha": sha,
            "branch": branch,
            "updated": _time(merged or "2026-03-01"),
            "commits": commits,
            "labels": labels,
            "reviews": [],
        }
        for login in reviews:
            self.review(number, login, merged)

    def open(self, number, title, by, opened, *, updated=None, draft=False, asked=(), teams=(), files=()):
        """Adds an open pull request. `asked` are logins. A file is a path, or a moved one's old and new paths."""
        self.pull(number, title, by, None)
        self.pulls[number] |= {"opened": _time(opened), "updated": _time(updated or opened), "open": True}
        self.pulls[number] |= {"draft": draft, "asked": asked, "teams": teams, "files": files}

    def close(self, number, on):
        self.pulls[number] |= {"open": False, "updated": _time(on)}

    def review(self, number, login, on, state="APPROVED"):
        pull = self.pulls[number]
        pull["reviews"].append((login, _time(on), state))
        pull["updated"] = max(pull["updated"], _time(on) or "")


class FakeGitHub:
    def __init__(self, page_size=3):
        self.token, self.page_size = TOKEN, page_size
        self.organisations, self.users, self.addresses = {"acme"}, {}, {}
        self.repos, self.requests, self._faults = [], [], []
        self.versions, self.ended, self.quota = {OLD_VERSION, NEW_VERSION}, set(), None
        self._ids = iter(range(7_000, 1_000_000))
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.github, self._throttling = self, False
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.api_url = self.url + API
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def user(self, login, name=None, *addresses, type="User"):
        self.users[login] = {"id": next(self._ids), "login": login, "type": type, "name": name}
        self.addresses |= dict.fromkeys(addresses, login)

    def repo(self, path, history, **traits):
        self.repos.append(Hosted(next(self._ids), path, history, **traits))
        return self.repos[-1]

    def fail(self, pattern, status, headers=None, body=None, *, times=1, after=0):
        """Answers so to requests whose URL matches, once `after` have passed. A status of None drops the connection."""
        self._faults.append({"pattern": pattern, "skip": after, "left": times, "answer": (status, headers or {}, body)})

    def throttle_anonymous_git(self):
        """As GitHub does to a busy address: with a 429, which asks for no password."""
        self._throttling = True

    def recover(self):
        self._faults.clear()

    def api_calls(self):
        """The API paths asked for since the last look."""
        paths = [each.path.removeprefix(API) for each in self.requests if each.path.startswith(API)]
        self.requests.clear()
        return paths

    def answer(self, target, headers, body):
        url = urlsplit(target)
        self.requests.append(request := Received(url.path, dict(parse_qsl(url.query)), headers))
        for fault in self._faults:
            if fault["left"] and re.search(fault["pattern"], target):
                fault["skip"] -= 1
                if fault["skip"] < 0:
                    fault["left"] -= 1
                    return fault["answer"]
        if not url.path.startswith(API):
            return self._git(request, url.query, body)
        if headers.get("Authorization") != f"Bearer {self.token}":
            return 401, {}, {"message": "Bad credentials"}
        version = headers.get("X-GitHub-Api-Version") or min(self.versions - self.ended)
        if version in self.ended:
            return 410, {}, {"message": "Gone"}
        if version not in self.versions:
            return 400, {}, {"message": "Bad Request", "errors": f"{version} is not a supported version."}
        status, extra, data = self._api(request, version)
        if quota := self.quota:
            if status != 304 and url.path != f"{API}/rate_limit":
                if not quota.remaining:
                    status, extra, data = 403, {}, {"message": "API rate limit exceeded"}
                quota.remaining = max(quota.remaining - 1, 0)
            extra = extra | {f"X-RateLimit-{name.title()}": value for name, value in vars(quota).items()}
        return status, extra, data

    def _api(self, request, version):
        status, extra, data = self._route(request.path.removeprefix(API), request.query)
        if isinstance(data, list):
            page = int(request.query.get("page", 1))
            if len(data) > page * self.page_size:
                following = f"{self.url}{request.path}?{urlencode(request.query | {'page': page + 1})}"
                extra = {"Link": f'<{self.api_url}/never>; rel="last", <{following}>; rel="next"'}
            data = data[(page - 1) * self.page_size : page * self.page_size]
            if version != OLD_VERSION:
                data = [{key: value for key, value in item.items() if key != "merge_commit_sha"} for item in data]
        etag = f'W/"{hashlib.sha256(json.dumps(data).encode()).hexdigest()}"'
        if status == 200 and request.headers.get("If-None-Match") == etag:
            return 304, {}, b""
        return status, extra | {"ETag": etag}, data

    def _find(self, path):
        now = [repo for repo in self.repos if repo.path.lower() == path.lower()]
        return next(iter(now or [repo for repo in self.repos if path in repo.former]), None)

    def _route(self, path, query):
        match path.strip("/").split("/"):
            case ["rate_limit"]:
                return 200, {}, {"resources": {}}
            case ["orgs", name, "repos"] if name in self.organisations:
                return 200, {}, [self._repo(r) for r in self.repos if r.path.startswith(f"{name}/")]
            case ["users", name, "repos"] if name in self.users:
                return 200, {}, [self._repo(r) for r in self.repos if r.path.startswith(f"{name}/") and not r.private]
            case ["user", "repos"]:
                return 200, {}, [self._repo(r) for r in self.repos if r.path.split("/")[0] in self.users]
            case ["users", name] if name in self.users:
                return 200, {}, self.users[name]
            case ["repos", owner, name, *rest] if repo := self._find(f"{owner}/{name}"):
                if repo.path.lower() == f"{owner}/{name}".lower():
                    return self._in_repo(repo, rest, query)
                location = "/".join([self.api_url, "repositories", str(repo.id), *rest])
                return 301, {"Location": f"{location}?{urlencode(query)}"}, {"message": "Moved Permanently"}
            case ["repositories", number, *rest]:
                return self._in_repo(next(repo for repo in self.repos if repo.id == int(number)), rest, query)
        return NOT_FOUND

    def _in_repo(self, repo, rest, query):
        match rest:
            case []:
                return 200, {}, self._repo(repo)
            case ["pulls", *_] if not repo.has_pull_requests:
                return NOT_FOUND
            case ["issues", _, "events"] if not repo.has_issues:
                return 410, {}, {"message": "Issues are disabled for this repo"}
            case ["issues", number, "events"]:
                pull = repo.pulls[int(number)]
                events = [("labeled", None)] * len(pull["labels"]) + [("referenced", "e" * 40)]
                events += [("merged", pull["sha"]), ("closed", None)] if pull["merged"] else []
                return 200, {}, [{"event": event, "commit_id": sha} for event, sha in events]
            case ["pulls"]:
                pulls = sorted(repo.pulls.values(), key=lambda pull: (pull["updated"], pull["number"]), reverse=True)
                if query["state"] == "open":
                    pulls = [pull for pull in pulls if pull.get("open")]
                return 200, {}, [self._pull(repo, pull) for pull in pulls]
            case ["pulls", number, "reviews"]:
                reviews = repo.pulls[int(number)]["reviews"]
                return 200, {}, [{"user": self._user(by), "submitted_at": at, "state": s} for by, at, s in reviews]
            case ["pulls", number, "files"]:
                return 200, {}, [_file(each) for each in repo.pulls[int(number)]["files"]]
            case ["pulls", number, "commits"]:
                shas = repo.pulls[int(number)]["commits"]
                return 200, {}, self._commits(repo, "--no-walk=unsorted", *shas) if shas else []
            case ["commits"]:
                return 200, {}, self._commits(repo, query["sha"])
        return NOT_FOUND

    def _user(self, login):
        return login and {key: self.users[login][key] for key in ("id", "login", "type")}

    def _repo(self, repo):
        owner = repo.path.split("/")[0]
        return {
            "id": repo.id,
            "full_name": repo.path,
            "fork": repo.fork,
            "archived": repo.archived,
            "private": repo.private,
            "has_pull_requests": repo.has_pull_requests,
            "owner": self._user(owner) if owner in self.users else {"id": 1, "login": owner, "type": "Organization"},
            "clone_url": f"{self.url}/{repo.path}.git",
        }

    def _pull(self, repo, pull):
        return {
            "number": pull["number"],
            "title": pull["title"],
            "body": pull["body"],
            "user": self._user(pull["by"]),
            "updated_at": pull["updated"],
            "created_at": pull.get("opened", pull["updated"]),
            "draft": pull.get("draft", False),
            "requested_reviewers": [self._user(login) for login in pull.get("asked", ())],
            "requested_teams": [{"name": name} for name in pull.get("teams", ())],
            "merged_at": pull["merged"],
            "merge_commit_sha": pull["sha"],
            "labels": [{"name": label} for label in pull["labels"]],
            "head": {"ref": pull["branch"], "repo": {"id": repo.id}},
            "base": {"ref": "main", "repo": {"id": repo.id}},
        }

    def _commits(self, repo, *revisions):
        log = repo.history.git("log", "-z", "--format=%H%n%ae%n%aI%n%B", *revisions)
        return [
            {
                "sha": sha,
                "commit": {"message": message, "author": {"email": email, "date": date}},
                "author": self._user(self.addresses.get(email)),
            }
            for sha, email, date, message in (entry.split("\n", 3) for entry in log.split("\0") if entry)
        ]

    def _git(self, request, query, body):
        path, _, service = request.path.strip("/").partition(".git/")
        repo = self._find(path)
        anonymous = "Authorization" not in request.headers
        if anonymous and self._throttling:
            return 429, {}, b""
        # A wrong password is refused even for a public repository.
        if (not repo or repo.private or not anonymous) and not request.secrets.endswith(f":{self.token}"):
            return 401, {"WWW-Authenticate": 'Basic realm="GitHub"'}, b""
        if not repo:
            return NOT_FOUND
        if repo.path != path:
            return 301, {"Location": f"{self.url}/{repo.path}.git/{service}?{query}"}, b""
        env = {
            "PATH": os.environ["PATH"],
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROJECT_ROOT": str(repo.history.path),
            "PATH_INFO": f"/{service}",
            "QUERY_STRING": query,
            "REQUEST_METHOD": "POST" if body else "GET",
            "CONTENT_TYPE": request.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
            "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
        }
        output = subprocess.run(["git", "http-backend"], input=body, env=env, capture_output=True, check=True).stdout
        head, _, content = output.partition(b"\r\n\r\n")
        return 200, dict(line.split(": ", 1) for line in head.decode().splitlines()), content


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, headers, body = self.server.github.answer(self.path, dict(self.headers), sent)
        if status is None:
            return
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *args):
        pass
