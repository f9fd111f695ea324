"""A server of the protocol's, for any thread."""

import threading
import warnings
from collections.abc import Sequence

from . import _error, _native
from ._messages import parse, write
from .protocol import Code, Failure, Reply, Request


class Server:
    def __init__(self, native: _native.Server) -> None:
        self.native = native
        # A handler that comes back here must reach the error for that, and not wait for itself.
        self.lock = threading.RLock()

    def copy(self) -> "Server":
        with self.lock:
            return Server(self.native.copy())

    def send(self, request: Request, language: str | None = None) -> list[Reply]:
        text = write(request if language is None else Request.In(language, request))
        with self.lock:
            return replies(self.native.send(text))


def replies(lines: str) -> list[Reply]:
    # Only `\n` ends a reply. `splitlines` would also part a text at some of its own characters.
    return [parse("Reply", line) for line in lines.split("\n")[:-1]]


def checked(replies: Sequence[Reply]) -> Sequence[Reply]:
    if isinstance(replies[-1], Reply.Failed):
        raise _error.of(replies[-1].value)
    _error.forget()
    for reply in replies:
        if isinstance(reply, Reply.Warning):
            warnings.warn(reply.value, stacklevel=4)
    return replies


def held(replies: Sequence[Reply], kind: str) -> object:
    """What the last reply of that kind holds. A view that is too large has only a warning in its place."""
    for reply in reversed(replies):
        if type(reply).__name__ == kind:
            return vars(reply)["value"]
    raise _error.Error(Failure(Code.TOO_LARGE, f"the {kind} is too large to send"))
