"""A script as input for `git fast-import`."""

from itertools import groupby

from seeds.contents import edited
from seeds.script import Script, ScriptEntry

_REVIEW_SECONDS = 3_000


def fast_import_stream(script: Script) -> bytes:
    history = _History()
    for branch, run in groupby(script.entries, key=lambda entry: entry.branch):
        entries = list(run)
        base = history.mark
        for entry in entries:
            history.commit(entry, numbered=script.squashes and not branch)
        if branch:
            history.merge(branch, base, entries)
    return b"".join(history.commands)


class _History:
    """The commits so far. All are written to `main`; a merge then names the branch's base as its first parent."""

    def __init__(self) -> None:
        self.commands: list[bytes] = []
        self.mark = 0
        self._pull = 0
        self._tree: dict[str, list[str]] = {}
        self._before: dict[str, dict[str, list[str]]] = {}
        """By a commit's subject, the files as they were before it. A revert puts them back."""

    def commit(self, entry: ScriptEntry, numbered: bool) -> None:
        if entry.edits:
            changed = {edit.path: edited(self._tree.get(edit.path), edit, entry.subject) for edit in entry.edits}
        else:
            changed = self._before[entry.subject.removeprefix('Revert "').removesuffix('"')]
        self._before[entry.subject] = {path: self._tree.get(path, []) for path in changed}
        self._tree |= changed
        message = f"{entry.subject} (#{self._next_pull(entry)})" if numbered else entry.subject
        if entry.body:
            message += f"\n\n{entry.body}"
        if entry.coauthor:
            message += f"\n\nCo-authored-by: {entry.coauthor}"
        self._write(entry.author, entry.at, message, "", list(changed))
        if entry.tag:
            self.commands.append(f"tag {entry.tag}\nfrom :{self.mark}\n".encode())
            self.commands.append(f"tagger {entry.author} {entry.at} +0000\n".encode() + _data(f"Release {entry.tag}"))

    def merge(self, branch: str, base: int, entries: list[ScriptEntry]) -> None:
        last = entries[-1]
        message = f"Merge pull request #{self._next_pull(last)} from lumen/{branch}\n\n{entries[0].subject}"
        paths = sorted({edit.path for entry in entries for edit in entry.edits})
        self._write(last.author, last.at + _REVIEW_SECONDS, message, f"from :{base}\nmerge :{self.mark}\n", paths)

    def _next_pull(self, entry: ScriptEntry) -> int:
        # Issues and abandoned pull requests leave gaps in the numbers.
        self._pull += 1 + len(entry.subject) % 4
        return self._pull

    def _write(self, author: str, at: int, message: str, parents: str, paths: list[str]) -> None:
        self.mark += 1
        signature = f"{author} {at} +0000"
        header = f"commit refs/heads/main\nmark :{self.mark}\nauthor {signature}\ncommitter {signature}\n"
        self.commands += [header.encode(), _data(message), parents.encode()]
        for path in paths:
            self.commands += [f"M 100644 inline {path}\n".encode(), _data("\n".join(self._tree[path]))]


def _data(text: str) -> bytes:
    content = f"{text}\n".encode()
    return b"data %d\n%b" % (len(content), content)
