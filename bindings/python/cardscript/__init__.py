"""A deterministic scripting engine for card-game effects.

Load a `Pack`, and play a `Game` of it. `cardscript.protocol` has the types that those take and give.
`env`, `gym_env`, `Episode` and `Batch` are for learning, and `simulate` for balancing.
"""

from . import protocol
from ._commands import Command, Reader
from ._environments import env, gym_env
from ._episodes import Batch, Episode, Steps
from ._error import Error
from ._game import Game, Player, Viewer
from ._pack import Pack
from ._report import Report
from ._simulate import simulate

__all__ = [
    "Batch",
    "Command",
    "Episode",
    "Error",
    "Game",
    "Pack",
    "Player",
    "Reader",
    "Report",
    "Steps",
    "Viewer",
    "env",
    "gym_env",
    "protocol",
    "simulate",
]
