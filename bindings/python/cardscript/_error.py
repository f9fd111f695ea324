"""The one exception of the engine's."""

import threading
from typing import Any

from .protocol import Failure

# The code of a command whose handler has raised.
EXCEPTION = "exception"

# What handlers have raised on this thread, by command. Not each fails a request: a live text passes over it.
_raised = threading.local()


class Error(Exception):
    """A refusal, which has left everything as it was. If a handler has raised, that is its `__cause__`."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.message)
        self.failure = failure
        """All that the protocol tells of it, such as the `culprit` that forbids an action."""
        self.code = failure.code
        """What kind of refusal it is."""
        self.diagnostics = failure.diagnostics
        """With the code `MISTAKES`, each of those."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Error, (self.failure,)


def keep(command: str, exception: Exception) -> None:
    # A player is not told which command has failed, so the latest is also under no name.
    vars(_raised).update({command.upper(): exception, "": exception})


def forget() -> None:
    vars(_raised).clear()


def of(failure: Failure) -> Error:
    error = Error(failure)
    if failure.command and failure.command.code in (EXCEPTION, "hidden"):
        error.__cause__ = vars(_raised).get(failure.command.name)
    forget()
    return error


def of_text(failure: str) -> Error:
    return of(Failure.from_json(failure))
