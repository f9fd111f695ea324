"""The protocol's types. `protocol.pyi` spells them out.

An enum with values is a class with one inside it for each variant, such as `Action.Play(0)`. A variant that holds
nothing is a constant, such as `Action.EndTurn`.
"""

from ._messages import TYPES

globals().update(TYPES)
__all__ = list(TYPES)
