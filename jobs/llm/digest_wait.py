"""Having a digest's text written just before it is posted, without holding up any other channel."""

import logging
import threading
from dataclasses import dataclass, field

from jobs.installation import Installation
from jobs.llm.backlog import WantedSummary
from jobs.llm.writing import PausedError, Writer
from profiles.errors import BylinesError

log = logging.getLogger(__name__)

WAIT_SECONDS = 60
_GLANCE_SECONDS = 0.2
"""Long enough to find a text that has been written already."""


@dataclass(frozen=True, slots=True)
class DigestWaits:
    """The texts that are being written for one process's deliveries, one at a time."""

    _started: dict[str, tuple[threading.Thread, float]] = field(default_factory=dict)
    """By a delivery's id, its thread and when it began to wait."""
    _one_at_a_time: threading.Lock = field(default_factory=threading.Lock)

    def has_begun(self, delivery_id: str) -> bool:
        return delivery_id in self._started

    def begin(self, delivery_id: str, installation: Installation, wanted: WantedSummary, now: float) -> None:
        """Starts a thread that has the text written for the delivery."""
        thread = threading.Thread(target=self._write, args=(installation, wanted), name="digest text", daemon=True)
        self._started[delivery_id] = (thread, now)
        thread.start()

    def is_over(self, delivery_id: str, now: float) -> bool:
        """Says whether the text is written, has failed or has taken too long."""
        thread, since = self._started[delivery_id]
        thread.join(_GLANCE_SECONDS)
        return not thread.is_alive() or now >= since + WAIT_SECONDS

    def forget(self, delivery_id: str) -> None:
        self._started.pop(delivery_id, None)

    def _write(self, installation: Installation, wanted: WantedSummary) -> None:
        try:
            with self._one_at_a_time:
                Writer(installation).summary(wanted)
        except PausedError:
            pass
        except BylinesError as error:
            log.warning("%s The digest has its built-in text.", error)
        except Exception:
            log.exception("digest text not written")
