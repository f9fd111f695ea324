"""What the two kinds of environment share."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ._episodes import Episode

RENDER_MODES = ["ansi", "human"]


def observations(episode: Episode) -> spaces.Space[Any]:
    """They have the range of a counter."""
    return spaces.Box(-(2.0**31), 2.0**31, (len(episode.observation_names),), np.float32)


def checked(render_mode: str | None) -> str | None:
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"render_mode is one of {RENDER_MODES}")
    return render_mode


def render(episode: Episode, render_mode: str | None) -> str | None:
    """The numbers of the seat to act that are not 0, and its actions."""
    if render_mode is None:
        return None
    numbers, actions = zip(episode.observation_names, episode.observation()), episode.action_names
    lines = [f"{name} = {number:g}" for name, number in numbers if number and ".top." not in name]
    text = "\n".join([*lines, f"seat {episode.seat} may: {', '.join(actions[it] for it in episode.legal_actions())}"])
    if render_mode == "ansi":
        return text
    print(text, end="\n\n")
    return None
