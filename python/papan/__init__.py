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
    games,
    observe,
)
from ._simulate import Results, simulate
from ._values import (
    ApitBoard,
    ChongkakBoard,
    DamBoard,
    Event,
    GameInfo,
    Meaning,
    OptionInfo,
    PachehBoard,
    Piece,
    Place,
)

__all__ = [
    "ApitBoard",
    "Batch",
    "ChongkakBoard",
    "DamBoard",
    "Error",
    "Event",
    "Game",
    "GameInfo",
    "IllegalMoveError",
    "Meaning",
    "OptionInfo",
    "Outcome",
    "PachehBoard",
    "Piece",
    "Place",
    "PositionError",
    "RecordError",
    "Results",
    "Rng",
    "RulesError",
    "__version__",
    "games",
    "observe",
    "simulate",
]
