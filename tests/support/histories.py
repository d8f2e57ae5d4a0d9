"""Real git repositories, written through `git fast-import`."""

import os
import subprocess
from datetime import datetime

ADA = "Ada Lindgren <ada@fictional-works.com>"
BORIS = "Boris Okonkwo <boris@fictional-works.com>"
CARMEN = "Carmen Villalobos <carmen@fictional-works.com>"
DEPENDABOT = "dependabot[bot] <49699333+dependabot[bot]@users.noreply.github.com>"


def numbered(count, name="value"):
    """Source text of distinct lines."""
    return "".join(f"{name}_{number} = {number}\n" for number in range(count))


def run_git(*args, input=None):
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    done = subprocess.run(["git", *map(str, args)], input=input, env=env, capture_output=True, check=True)
    return done.stdout.decode(errors="replace").strip()


def _bytes(text):
    return text if isinstance(text, bytes) else text.encode()


def _seconds(when):
    if isinstance(when, int):
        return when
    return int(datetime.fromisoformat(when if "T" in when else f"{when}T12:00Z").timestamp())


def _data(content):
    return b"data %d\n%b\n" % (len(content), content)


class History:
    """A bare repository whose default branch is main."""

    def __init__(self, path, *init_options):
        self.path = path
        self._tips = {}
        self._made = 0
        run_git("init", "--quiet", "--bare", "--template=", "--initial-branch=main", *init_options, path)

    @property
    def url(self):
        return self.path.as_uri()

    def git(self, *args, input=None):
        self._tips.clear()  # The command may move a branch.
        return run_git("--git-dir", self.path, *args, input=input)

    def commit(self, message, files=None, *, by=ADA, on="2026-03-10", landed=None, branch="main", merge=None):
        """Returns the hash. `files` maps paths to text, to (mode, text), or to None for a deletion; without it the
        commit adds a new three-line Python file. Dates are days (at noon UTC), ISO times or Unix seconds."""
        return self.commit_all([(message, files, by, on, landed, merge)], branch)

    def commit_all(self, commits, branch="main"):
        """Many at once, each (message, files, by, on, landed, merge). Returns the last hash."""
        parent = self._tips.get(branch) or self.git("for-each-ref", "--format=%(objectname)", f"refs/heads/{branch}")
        script = []
        for message, files, by, on, landed, merge in commits:
            self._made += 1
            if files is None:
                files = {f"app/part{self._made}.py": numbered(3, f"part{self._made}")}
            script.append(b"commit refs/heads/%b\nmark :1\n" % _bytes(branch))
            script.append(b"author %b %d +0000\n" % (_bytes(by), _seconds(on)))
            script.append(b"committer %b %d +0000\n" % (_bytes(by), _seconds(landed or on)))
            script.append(_data(_bytes(message)))
            script += [b"from %b\n" % parent.encode()] if parent else []
            script += [b"merge %b\n" % merge.encode()] if merge else []
            script += [self._file(path, content) for path, content in files.items()]
            parent = None
        sha = self.git("fast-import", "--quiet", input=b"".join([*script, b"\nget-mark :1\n"]))
        self._tips[branch] = sha
        return sha

    def _file(self, path, content):
        name = b'"%b"' % b"".join(b"\\%03o" % byte for byte in _bytes(path))
        if content is None:
            return b"D %b\n" % name
        mode, text = content if isinstance(content, tuple) else ("100644", content)
        if mode == "160000":
            return b"M 160000 %b %b\n" % (_bytes(text), name)
        return b"M %b inline %b\n%b" % (mode.encode(), name, _data(_bytes(text)))
