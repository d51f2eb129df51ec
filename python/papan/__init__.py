"""Rules for four Malay games: chongkak, dam, apit and pacheh.

>>> import papan
>>> game = papan.Game("dam")
>>> game.play("1. c3-d4 f6-e5")
>>> game.legal_moves()
['d4xf6']
"""

from ._papan import (
    Error,
    Game,
    IllegalMoveError,
    Outcome,
    PositionError,
    RecordError,
    Rng,
    RulesError,
    __version__,
)

__all__ = [
    "Error",
    "Game",
    "IllegalMoveError",
    "Outcome",
    "PositionError",
    "RecordError",
    "Rng",
    "RulesError",
    "__version__",
]
