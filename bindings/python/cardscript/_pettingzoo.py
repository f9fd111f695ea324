"""An episode as a PettingZoo environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from . import _spaces
from ._episodes import Episode


class Env(AECEnv[str, Any, Any]):
    def __init__(self, episode: Episode, render_mode: str | None) -> None:
        self.metadata = {"name": "cardscript_v0", "render_modes": _spaces.RENDER_MODES, "is_parallelizable": False}
        self.episode, self.render_mode = episode, _spaces.checked(render_mode)
        self.seats = {f"player_{seat}": seat for seat in episode.own_seats}
        self.possible_agents = list(self.seats)
        actions = len(episode.action_names)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=_spaces.observations(episode), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.seats[agent]
        return {"observation": self.episode.observation(seat), "action_mask": self.episode.mask(seat)}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.episode.reset(seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._follow()

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            return self._was_dead_step(action)
        self.episode.step(action)
        self._follow()
        self._accumulate_rewards()

    def _follow(self) -> None:
        episode, rewards = self.episode, self.episode.rewards
        self.agent_selection = f"player_{episode.seat}"
        self.rewards = {agent: rewards[seat] for agent, seat in self.seats.items()}
        self.terminations = dict.fromkeys(self.agents, episode.is_over and not episode.is_truncated)
        self.truncations = dict.fromkeys(self.agents, episode.is_truncated)
        self.infos = {agent: {"error": episode.error} if episode.error else {} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return _spaces.render(self.episode, self.render_mode)

    def close(self) -> None:
        """It holds nothing to release."""


def make(episode: Episode, render_mode: str | None) -> AECEnv[str, Any, Any]:
    """With the wrappers of PettingZoo's own card games: a forbidden action ends the game, and costs its agent 1."""
    ending = wrappers.TerminateIllegalWrapper(Env(episode, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(ending))
