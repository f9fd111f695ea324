"""Games as numbers, stepped in Rust."""

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._pack import Files, Pack, pack_of

if TYPE_CHECKING:
    from ._native import Flat


class Episode(_native.Episode):
    """A game whose actions have fixed numbers. It is dealt at once, and again by `reset`.

    A seat is a player that the encounter starts with. `bots` names the bot in each, or has `None` for one of yours,
    and its last is for the rest. `reward` is 1, 0 or -1 by the outcome, or else the `Score`, negated where the lowest
    wins. `room` is how many minions a side's observation holds. A game is cut short after `max_steps` actions.
    """

    def __init__(
        self,
        pack: Pack | Files,
        encounter: str | None = None,
        *,
        seed: int | None = None,
        bots: Sequence[str | None] = (),
        reward: Literal["outcome", "score"] = "outcome",
        room: int = 7,
        max_steps: int = 10_000,
    ) -> None:
        if isinstance(bots, str):
            raise TypeError(f"`bots` is a list with `None` for each seat of yours, such as [None, {bots!r}]")
        self.pack = pack_of(pack)
        self._options = {"encounter": encounter, "bots": bots, "reward": reward, "room": room, "max_steps": max_steps}
        self._set_up(self.pack._server.native, self._options, seed)

    def __copy__(self) -> "Episode":
        copy = type(self).__new__(type(self))
        vars(copy).update(vars(self))
        copy._copy(self)
        return copy

    def __deepcopy__(self, memo: object) -> "Episode":
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, (self.pack, self._options, self.seed, self.history)


def _replay(pack: Pack, options: dict[str, Any], seed: int, history: list[int]) -> Episode:
    episode = Episode(pack, seed=seed, **options)
    for action in history:
        episode.step(action)
    return episode


class Steps(NamedTuple):
    """Each array has a row for each game. One that has ended is dealt again, and the first three are the new one's."""

    observations: NDArray[np.float32]
    """What the seat that is to act sees."""
    masks: NDArray[np.int8]
    seats: NDArray[np.int64]
    rewards: NDArray[np.float32]
    """Those of all seats."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    forbidden: NDArray[np.bool_]
    """Whether the mask forbade the action, so that nothing has changed."""


class Batch:
    """Many games like an episode. They step in one call, without the GIL, by default on all cores."""

    def __init__(self, like: Episode, games: int, *, threads: int | None = None) -> None:
        if games < 1:
            raise ValueError("a batch needs a game")
        self.like, self.games = like, games
        self._batch = _native.Batch(like, games, threads or 0)
        self.reset()

    def reset(self, seed: int | None = None) -> Steps:
        """Deals every game. All that follows depends only on the seed and the actions."""
        return self._steps(self._batch.reset(secrets.randbits(64) if seed is None else seed))

    def step(self, actions: ArrayLike) -> Steps:
        """Takes an action in each game."""
        return self._steps(self._batch.step(np.asarray(actions).astype(np.int64, casting="same_kind").reshape(-1)))

    def _steps(self, flat: "Flat") -> Steps:
        observations, masks, seats, rewards, flags = flat
        rows = (self.games, -1)
        return Steps(observations.reshape(rows), masks.reshape(rows), seats, rewards.reshape(rows), *flags)
