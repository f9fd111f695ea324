"""Makes environments. PettingZoo and Gymnasium are imported only here, since they are optional."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ._episodes import Episode
from ._pack import Files, Pack, pack_of

if TYPE_CHECKING:
    from pettingzoo import AECEnv

    from ._gymnasium import GymEnv


def env(
    pack: Pack | Files, encounter: str | None = None, *, render_mode: str | None = None, **options: Any
) -> "AECEnv[str, Any, Any]":
    """A PettingZoo environment, with an agent for each seat. The options are those of `Episode`."""
    with needing("env"):
        from ._pettingzoo import make
    return make(Episode(pack, encounter, **options), render_mode)


def gym_env(
    pack: Pack | Files,
    encounter: str | None = None,
    *,
    seat: int = 0,
    bot: str = "greedy",
    forbidden_reward: float = -1.0,
    render_mode: str | None = None,
    **options: Any,
) -> "GymEnv":
    """A Gymnasium environment for one seat, with that bot in the others. The options are those of `Episode`."""
    with needing("env"):
        from ._gymnasium import make
    seats = {"seat": seat, "bot": bot, "forbidden_reward": forbidden_reward}
    return make(pack=pack_of(pack), encounter=encounter, render_mode=render_mode, **seats, **options)


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as missing:
        raise ModuleNotFoundError(f"{missing}: install cardscript[{extra}]", name=missing.name) from missing
