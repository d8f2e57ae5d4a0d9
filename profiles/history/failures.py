"""Saying why a sync failed to people who may not know the server's paths and hosts."""

_CAUSES = (
    (("disk is full",), "The server’s disk is full."),
    (("certificate",), "The certificate of its host was not accepted."),
    (("there is no branch", "no branch any more", "no default branch"), "Its branch is missing."),
    (("no commit has a folder",), "The folder that I am to read is not in it."),
    (("has taken its name",), "Another repository has taken its name."),
    (("not found", "does not appear to be a git"), "It was not found, or my credentials can’t read it."),
    (("authentication", "denied", "could not read username", "error: 40"), "My credentials can’t read it."),
    (("cannot fetch", "silent", "took over"), "I couldn’t fetch it."),
    (("is not a folder", "not a git repository"), "Its folder on the server is gone, or is no repository."),
    (("cannot read the history",), "git couldn’t read its history."),
    (("the database",), "My database failed."),
)
_UNKNOWN = "Something went wrong on the server."


def failure_for_members(stored_error: str) -> str:
    """Returns one of a fixed set of sentences, so that no word of the error itself can be shown."""
    text = stored_error.lower()
    for signs, sentence in _CAUSES:
        if any(sign in text for sign in signs):
            return sentence
    return _UNKNOWN
