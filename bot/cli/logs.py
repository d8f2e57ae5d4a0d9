"""The log: one line an event on standard error, without secrets or what people wrote."""

import logging
import re
import sys
import threading
import traceback
from datetime import UTC, datetime
from pathlib import Path

from jobs.secrets import redact
from jobs.settings import Settings
from profiles.errors import BylinesError

_OURS = ("bot", "jobs", "profiles", "seeds", "storage")
# Libraries quote whole requests and responses, after one of these.
_PAYLOAD = re.compile(r"[{\n]|(?<=\?)\w+=|\b(?:body|data|message|payload|response|text)\s*[:=]", re.IGNORECASE)
_FRAMES = 6
_CAUSES = 3
_LONGEST = 2_000


class LineFormatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        try:
            message = record.getMessage()
        except (TypeError, ValueError):
            message = str(record.msg)  # The default would print the arguments.
        if record.name.partition(".")[0] not in _OURS:
            if quoted := error or sys.exception():
                message = message.replace(str(quoted), type(quoted).__name__) if str(quoted) else message
            message = _PAYLOAD.split(message, maxsplit=1)[0].rstrip()
        if error:
            message += f" error={_describe(error)}"
        message = redact(message, self._settings)[:_LONGEST]
        time = datetime.fromtimestamp(record.created, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        line = f"{time} {record.levelname} {record.name} {message}"
        return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(LineFormatter(settings))
    # Below WARNING, libraries log every request with its body.
    handler.addFilter(lambda record: record.levelno >= logging.WARNING or record.name.partition(".")[0] in _OURS)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in _OURS:
        logging.getLogger(name).setLevel(logging.INFO)
    # It repeats, for every attempt, what the queue says once.
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)
    logging.captureWarnings(True)
    log = logging.getLogger(__name__)
    sys.excepthook = lambda kind, error, trace: log.critical("stopped by a fault", exc_info=error)
    threading.excepthook = lambda event: log.error("a thread stopped", exc_info=event.exc_value)


def _describe(error: BaseException, causes: int = _CAUSES) -> str:
    """What was raised and where. Only our own errors' words are shown, because any other may quote a message."""
    if isinstance(error, BylinesError):
        return str(error)
    code = error.strerror if isinstance(error, OSError) else getattr(error, "sqlstate", None)
    frames = reversed(traceback.extract_tb(error.__traceback__)[-_FRAMES:])
    places = " < ".join(f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in frames)
    text = type(error).__name__ + (f" ({code})" if code else "") + (f" at {places}" if places else "")
    return f"{text}, caused by {_describe(error.__cause__, causes - 1)}" if error.__cause__ and causes else text
