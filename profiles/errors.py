"""The one kind of failure that users are shown."""


class BylinesError(Exception):
    """A failure whose message is one line, free of secrets, that names the cause and the cure."""


OUT_OF_DATE = "That button is out of date. Please ask the question again."
