"""The ways in which a language model can fail to answer."""

from enum import StrEnum

from profiles.errors import BylinesError


class ModelFault(StrEnum):
    """Each value completes the sentence "The language model …" for a member."""

    DOWN = "couldn’t be reached"
    FAILED = "answered with an error"
    SLOW = "took too long"
    FILTERED = "refused the request"
    TOO_LONG = "has too small a context for this"
    CUT_OFF = "didn’t finish its reply"
    OVER_LIMIT = "needed more lookups than one question may use"
    NO_TOOLS = "couldn’t use my tools"
    UNGROUNDED = "wrote things that the commits don’t bear out"
    STOPPED = "was interrupted by my restart"


class ModelFailure(BylinesError):
    """The message is for the operator. It holds nothing that the server sent, as servers echo keys."""

    def __init__(self, fault: ModelFault, message: str = "") -> None:
        super().__init__(message or f"The language model {fault.value}.")
        self.fault = fault

    @property
    def is_lasting(self) -> bool:
        """Says whether the same prompt would fail in the same way again."""
        return self.fault in (ModelFault.FILTERED, ModelFault.TOO_LONG, ModelFault.CUT_OFF)
