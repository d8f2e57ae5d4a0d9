"""The one kind of failure that users are shown."""


class BylinesError(Exception):
    """A failure whose message is one line, free of secrets, that names the cause and the cure."""
