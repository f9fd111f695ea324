"""Commands whose handlers are Python."""

import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from . import _error, _native
from ._calls import ReaderCalls
from ._messages import parse, write
from .protocol import Cx, Next, Op, Query, Reading, Spec


class Reader(ReaderCalls):
    """The game, for as long as a handler runs."""

    def __init__(self, call: int) -> None:
        self._call = call

    def _ask(self, request: Query, gives: str) -> object:
        reading = parse("Reading", _native.read(self._call, write(request)))
        if isinstance(reading, Reading.Failed):
            raise _error.Error(reading.value)
        return reading.value


@dataclass(frozen=True)
class Command:
    """A command of your own. Its handler runs once for each recipient, and returns operations or what comes `Next`.

    It must depend on nothing but its two arguments, and change nothing: previews, bots and loading a save run it too.
    """

    spec: Spec
    handler: Callable[[Cx, Reader], Sequence[Op] | Next]


def handler_of(command: Command) -> Callable[[int, str], str]:
    # Its pack keeps it. The collector cannot see into Rust, so a handler that holds its game would never be freed.
    kept = weakref.ref(command)

    def handle(call: int, cx: str) -> str:
        command = kept()
        assert command is not None
        try:
            done = command.handler(parse("Cx", cx), Reader(call))
            if not isinstance(done, Next | Sequence):
                raise TypeError(f"the handler returned {done!r}, not a list of `Op` or a `Next`")
            return write(done if isinstance(done, Next) else Next.Last(done))
        except Exception as exception:  # noqa: BLE001
            _error.keep(command.spec.name, exception)
            return write(Next.Fail(_error.EXCEPTION, f"{type(exception).__name__}: {exception}"))

    return handle
