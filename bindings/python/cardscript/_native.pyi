from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

# A path, each file's path with its bytes, or what `Server.files` has given.
Source: TypeAlias = str | PathLike[str] | list[tuple[str, bytes]] | dict[str, Any]
Flat: TypeAlias = tuple[
    NDArray[np.float32], NDArray[np.int8], NDArray[np.int64], NDArray[np.float32], list[NDArray[np.bool_]]
]

def mod_name(path: str | PathLike[str]) -> str: ...
def read(call: int, query: str) -> str: ...

class Server:
    def copy(self) -> Server: ...
    def send(self, request: str) -> str: ...
    def add_command(self, spec: str, handler: Callable[[int, str], str]) -> str: ...
    def load(self, pack: Source, mods: Sequence[tuple[str, Source]]) -> str: ...
    def files(self) -> tuple[dict[str, Any], list[tuple[str, dict[str, Any]]]]: ...

class Experiment:
    def __new__(cls, plan: str, pack: Server, other: Server | None) -> Self: ...
    def next(self, results: Results) -> tuple[str, int, int] | None: ...
    def play(self, batch: str, start: int, stop: int) -> str: ...
    def report(self, results: Results) -> str: ...

class Results:
    def merge(self, played: str) -> None: ...

class Episode:
    def __new__(cls, *arguments: Any, **keywords: Any) -> Self: ...
    def _set_up(self, pack: Server, options: dict[str, Any], seed: int | None) -> None: ...
    def _copy(self, original: Episode) -> None: ...
    def reset(self, seed: int | None = None) -> None:
        """Deals the game of that seed, or else the next of a series that this one's seed has started."""
    def legal_actions(self) -> list[int]:
        """The actions that the seat to act can take, in order."""
    def step(self, action: int) -> bool:
        """Takes an action, and gives whether it was legal. One that is not only uses up a step."""
    def observation(self, seat: int | None = None) -> NDArray[np.float32]:
        """What a seat sees, by default the one to act."""
    def mask(self, seat: int | None = None) -> NDArray[np.int8]:
        """1 for each action that a seat can take now, by default the one to act."""
    def save(self) -> str:
        """The game, for `Pack.load_game`."""
    @property
    def seat(self) -> int:
        """The seat that is to act, from 0."""
    @property
    def own_seats(self) -> list[int]:
        """The seats that no bot has."""
    @property
    def players(self) -> list[int]:
        """The number of each seat's entity."""
    @property
    def is_over(self) -> bool:
        """Whether the game has its outcome, or has been cut short."""
    @property
    def is_truncated(self) -> bool:
        """Whether it has been cut short, by `max_steps` or by an error."""
    @property
    def error(self) -> str | None:
        """That error."""
    @property
    def rewards(self) -> list[float]:
        """Each seat's. They are 0 until the game has its outcome."""
    @property
    def seed(self) -> int:
        """This game's."""
    @property
    def history(self) -> list[int]:
        """Every action since the deal."""
    @property
    def action_names(self) -> list[str]:
        """What each action stands for."""
    @property
    def observation_names(self) -> list[str]:
        """What each number of an observation stands for."""

class Batch:
    def __new__(cls, like: Episode, games: int, threads: int) -> Self: ...
    def reset(self, seed: int) -> Flat: ...
    def step(self, actions: NDArray[np.int64]) -> Flat: ...
