"""Naming the repositories that some work is in, as against those that were searched."""

from collections.abc import Collection
from dataclasses import replace

from bot.answers.frame import Frame


def found_in(frame: Frame, names: Collection[str]) -> Frame:
    """Returns the frame for a sentence about work that is in those repositories.

    A sentence about no work says where we looked, so with no names the frame stays as it is. Use the result only for
    words: a button and the footer are about all that was asked.
    """
    if not names:
        return frame
    wanted = set(names)
    repos = {key: repo for key, repo in frame.repos.items() if repo.name in wanted}
    if frame.scope.repos is None:
        return replace(frame, repos=repos)
    return replace(frame, repos=repos, question=frame.question.about(repos=tuple(repos)))
