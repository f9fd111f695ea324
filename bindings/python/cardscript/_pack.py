"""Loaded content, from which games are made."""

import dataclasses
import errno
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from . import _native
from ._calls import PackCalls
from ._commands import Command, handler_of
from ._game import Game
from ._messages import write
from ._server import Server, checked, held, replies
from .protocol import Diagnostic, Reply, Request, Setup

if TYPE_CHECKING:
    from ._native import Source

Path = str | os.PathLike[str]
Files = Path | Mapping[str, str | bytes]


class Pack(PackCalls):
    """A pack's content. It never changes, and a pickle of it holds its files.

    `files` is a folder, a file, or what each file holds by its path. `mods` are paths, or such files by each mod's
    name. A pack with mistakes raises `Error`.
    """

    def __init__(
        self, files: Files, *, mods: Sequence[Path] | Mapping[str, Files] = (), commands: Iterable[Command] = ()
    ) -> None:
        if isinstance(mods, str | os.PathLike):
            mods = [mods]
        named = mods.items() if isinstance(mods, Mapping) else [(_native.mod_name(it), it) for it in mods]
        self._load(_source(files), [(name, _source(it)) for name, it in named], tuple(commands))

    def _load(self, files: "Source", mods: Sequence[tuple[str, "Source"]], commands: tuple[Command, ...]) -> None:
        self._server, self._commands = Server(_native.Server()), commands
        for command in commands:
            checked(replies(self._server.native.add_command(write(command.spec), handler_of(command))))
        loaded = checked(replies(self._server.native.load(files, mods)))
        self.warnings = cast(Sequence[Diagnostic], held(loaded, "Diagnostics"))
        """What is legal in it, but surely a mistake."""

    def new_game(self, setup: str | Setup | None = None, seed: int | None = None) -> Game:
        """Sets an encounter up, by default the first with a random seed. `Action.Start` starts it.

        A `Setup` that names no encounter has only the entities that it lists.
        """
        if not isinstance(setup, Setup):
            return self._open(Request.New(setup, seed))
        return self._open(Request.SetUp(setup if seed is None else dataclasses.replace(setup, seed=seed)))

    def load_game(self, save: str, *, without: Sequence[str] = ()) -> Game:
        """Opens what `Game.save` has given, if need be without the mods of those names."""
        return self._open(Request.Without(without, Request.Load(save)))

    def _open(self, request: Request) -> Game:
        server = self._server.copy()
        dropped = [it.value for it in checked(server.send(request)) if isinstance(it, Reply.Dropped)]
        return Game(self, server, *dropped)

    def _ask(self, request: Request, gives: str) -> object:
        return held(checked(self._server.send(request)), gives)

    def __getstate__(self) -> tuple[Any, ...]:
        return *self._server.native.files(), self._commands

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._load(*state)

    def __copy__(self) -> "Pack":
        return self

    def __deepcopy__(self, memo: object) -> "Pack":
        return self


def pack_of(pack: Pack | Files) -> Pack:
    return pack if isinstance(pack, Pack) else Pack(pack)


def _source(files: Files) -> "Source":
    if isinstance(files, Mapping):
        return [(path, it.encode() if isinstance(it, str) else it) for path, it in files.items()]
    if not os.path.exists(files):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(files))
    return files
