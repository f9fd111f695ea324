"""One seat of an episode as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from . import _spaces
from ._episodes import Episode
from ._pack import Pack

Observation = NDArray[np.float32]


class GymEnv(gymnasium.Env[Observation, Any]):
    """As in Gymnasium's Taxi, the mask is the info's `action_mask`, and a forbidden action costs a step and reward."""

    metadata = {"render_modes": _spaces.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, pack: Pack, seat: int, bot: str, forbidden_reward: float, render_mode: str | None, **options: Any
    ) -> None:
        if seat < 0:
            raise ValueError("seats are counted from 0")
        self.episode = Episode(pack, bots=[bot] * seat + [None, bot], **options)
        self.forbidden_reward, self.render_mode = forbidden_reward, _spaces.checked(render_mode)
        self.observation_space = _spaces.observations(self.episode)
        self.action_space = gymnasium.spaces.Discrete(len(self.episode.action_names))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.episode.reset(int(self.np_random.integers(2**63)) if seed is None else seed)
        return self.episode.observation(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, reward = self.episode, 0.0
        if not episode.is_over:
            reward = 0.0 if episode.step(action) else self.forbidden_reward
            reward += episode.rewards[episode.seat]
        return (
            episode.observation(),
            reward,
            episode.is_over and not episode.is_truncated,
            episode.is_truncated,
            self._info(),
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that libraries of maskable policies ask for."""
        return self.episode.mask().astype(np.bool_)

    def render(self) -> Any:
        return _spaces.render(self.episode, self.render_mode)

    def _info(self) -> dict[str, Any]:
        if self.render_mode == "human":
            self.render()
        return {"action_mask": self.episode.mask()} | ({"error": self.episode.error} if self.episode.error else {})


def make(**arguments: Any) -> GymEnv:
    """With a spec, by which Gymnasium can make another like it."""
    env = GymEnv(**arguments)
    env.spec = EnvSpec("cardscript/Pack-v0", f"{__name__}:GymEnv", kwargs=arguments)
    return env
