"""Rules for four Malay games: chongkak, dam, apit and pacheh.

>>> import papan
>>> game = papan.Game("dam")
>>> game.play("1. c3-d4 f6-e5")
>>> game.legal_moves()
['d4xf6']
"""

from ._papan import (
    Batch,
    Error,
    Game,
    IllegalMoveError,
    Outcome,
    PositionError,
    RecordError,
    Rng,
    RulesError,
    __version__,
    observe,
)
from ._simulate import Results, simulate

__all__ = [
    "Batch",
    "Error",
    "Game",
    "IllegalMoveError",
    "Outcome",
    "PositionError",
    "RecordError",
    "Results",
    "Rng",
    "RulesError",
    "__version__",
    "observe",
    "simulate",
]
