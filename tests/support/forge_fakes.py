"""A GitLab and a Gitea on loopback. They hold what a `FakeGitHub` holds, and answer in their own terms.

Their links to further pages name another server, as a real one's do behind a proxy.
"""

from urllib.parse import unquote, urlencode

from tests.support.github_fake import NOT_FOUND, FakeGitHub


class _OtherForge(FakeGitHub):
    def _answer_api(self, request):
        if request.headers.get("Authorization") != f"Bearer {self.token}":
            return 401, {}, {"message": "401 Unauthorized"}
        parts = [unquote(part) for part in request.path.removeprefix(self.api).strip("/").split("/")]
        data = self._find_data(parts, request.query)
        if data is None:
            return NOT_FOUND
        if not isinstance(data, list):
            return 200, {}, data
        page, headers = int(request.query.get("page", 1)), {}
        shown, more = self._page(data, page)
        if more:
            query = urlencode(request.query | {"page": page + 1})
            headers["Link"] = f'<http://127.0.0.1:9{request.path}?{query}>; rel="next"'
        return 200, headers, shown

    def _latest(self, repo, only_open):
        pulls = sorted(repo.pulls.values(), key=lambda pull: (pull["updated"], pull["number"]), reverse=True)
        return [self._pull(repo, pull) for pull in pulls if pull.get("open") or not only_open]

    def _proposed(self, repo, pull):
        return self._commits(repo, "--no-walk=unsorted", *pull["commits"]) if pull["commits"] else []

    def _owned(self, owner):
        return [self._repo(repo) for repo in self.repos if repo.path.startswith(f"{owner}/")]


class FakeGitLab(_OtherForge):
    api = "/api/v4"

    def _find_data(self, parts, query):
        match parts:
            case ["user"]:
                return {"id": 1}
            case ["users"]:
                login = self.addresses.get(query["search"])
                return [self._user(login) | {"public_email": query["search"]}] if login else []
            case ["groups", name, "projects"] if name.split("/")[0] in self.organisations:
                projects = self._owned(name)
                direct = [each for each in projects if each["path_with_namespace"].rpartition("/")[0] == name]
                return projects if query.get("include_subgroups") == "true" else direct
            case ["users", name, "projects"] if name in self.users:
                return self._owned(name)
            case ["projects", path] if repo := self._find(path):
                return self._repo(repo)
            case ["projects", path, "merge_requests"] if (repo := self._find(path)) and repo.has_pull_requests:
                return self._latest(repo, only_open=query["state"] == "opened")
            case ["projects", path, "merge_requests", number, part] if repo := self._find(path):
                return self._part(repo, repo.pulls[int(number)], part)
        return None

    def _part(self, repo, pull, part):
        match part:
            case "commits":
                commits = [(each["sha"], each["commit"]) for each in self._proposed(repo, pull)]
                return [
                    {"id": sha, "message": c["message"], "authored_date": c["author"]["date"]} for sha, c in commits
                ]
            case "approvals":
                approvals = [(by, at) for by, at, state in pull["reviews"] if state == "APPROVED"]
                return {"approved_by": [{"user": self._user(by), "approved_at": at} for by, at in approvals]}
            case "notes":
                types = {"COMMENTED": "DiffNote", "CHATTED": None}
                return [
                    {"type": types[state], "body": "Why?", "author": self._user(by), "system": False, "created_at": at}
                    for by, at, state in pull["reviews"]
                    if state in types
                ]
            case "reviewers":
                asked = [{"user": self._user(login), "state": "unreviewed"} for login in pull["asked"]]
                return asked + [{"user": self._user(by), "state": "reviewed"} for by, _, _ in pull["reviews"]]
            case "diffs":
                return [{"old_path": file, "new_path": file} for file in pull["files"]]
        return None

    def _user(self, login):
        if login is None:
            return {"id": 2, "username": "ghost", "name": "Ghost User"}
        return {"id": self.users[login]["id"], "username": login, "name": self.users[login]["name"] or login}

    def _repo(self, repo):
        return {
            "id": repo.id,
            "path_with_namespace": repo.path,
            "http_url_to_repo": f"{self.url}/{repo.path}.git",
            "visibility": "internal" if repo.private else "public",
            "archived": repo.archived,
            "merge_requests_access_level": "enabled" if repo.has_pull_requests else "disabled",
        } | ({"forked_from_project": {"id": 1}} if repo.fork else {})

    def _pull(self, repo, pull):
        reviewers = [*pull.get("asked", ()), *(by for by, _, _ in pull["reviews"])]
        squashed = not pull["commits"]
        return {
            "iid": pull["number"],
            "title": pull["title"],
            "description": pull["body"],
            "state": "merged" if pull["merged"] else "opened" if pull.get("open") else "closed",
            "labels": list(pull["labels"]),
            "author": self._user(pull["by"]),
            "draft": pull.get("draft", False),
            "reviewers": [self._user(login) for login in reviewers],
            "created_at": pull.get("opened", pull["updated"]),
            "updated_at": pull["updated"],
            "merged_at": pull["merged"],
            "sha": "a" * 40,
            "merge_commit_sha": "b" * 40 if squashed else pull["sha"],
            "squash_commit_sha": pull["sha"] if squashed else None,
            "source_branch": pull["branch"],
            "source_project_id": repo.id,
            "target_project_id": repo.id,
        }


class FakeGitea(_OtherForge):
    api = "/api/v1"
    needs_login = False

    def _answer_api(self, request):
        if "Authorization" in request.headers or not request.path.endswith("/repos/search"):
            return super()._answer_api(request)
        if self.needs_login:
            return 403, {}, {"message": "Only signed in user is allowed to call APIs."}
        return 200, {}, {"ok": True, "data": []}

    def _find_data(self, parts, query):
        match parts:
            case ["repos", "search"]:
                return {"ok": True, "data": []}
            case ["orgs", name, "repos"] if name in self.organisations:
                return self._owned(name)
            case ["users", name, "repos"] if name in self.users:
                return self._owned(name)
            case ["repos", owner, name, *rest] if repo := self._find(f"{owner}/{name}"):
                return self._part(repo, rest, query)
        return None

    def _part(self, repo, rest, query):
        match rest:
            case []:
                return self._repo(repo)
            case ["commits"]:
                return self._commits(repo, query["sha"])
            case ["pulls"] if repo.has_pull_requests:
                return self._latest(repo, only_open=query["state"] == "open")
            case ["pulls", number, "commits"]:
                return self._proposed(repo, repo.pulls[int(number)])
            case ["pulls", number, "files"]:
                return [{"filename": file} for file in repo.pulls[int(number)]["files"]]
            case ["pulls", number, "reviews"]:
                pull = repo.pulls[int(number)]
                asked = [(login, pull["updated"], "REQUEST_REVIEW") for login in pull.get("asked", ())]
                return [
                    {"id": key, "user": self._user(by), "submitted_at": at, "state": state.replace("ENTED", "ENT")}
                    for key, (by, at, state) in enumerate([*asked, *pull["reviews"]])
                ]
        return None

    def _user(self, login):
        if login is None:
            return {"id": -1, "login": "Ghost", "full_name": ""}
        return {"id": self.users[login]["id"], "login": login, "full_name": self.users[login]["name"] or ""}

    def _repo(self, repo):
        return super()._repo(repo) | {"owner": {"visibility": "public"}}

    def _pull(self, repo, pull):
        branches = {"head": {"label": pull["branch"], "repo_id": repo.id}, "base": {"repo_id": repo.id}}
        return super()._pull(repo, pull) | branches
