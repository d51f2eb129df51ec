"""Rules for Malay games, old and new: chongkak, dam, dam haji, apit and pacheh.

>>> import papan
>>> game = papan.Game("dam")
>>> game.play("1. c3-d4 f6-e5")
>>> game.legal_moves()
['d4xf6']
"""

import importlib as _importlib
import typing as _typing

from ._duel import DuelResults, duel
from ._network import Puct, SelfPlayData, self_play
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
    SimultaneousStart,
    WholeMove,
    __version__,
    games,
    observe,
    read_pdn,
    write_pdn,
)
from ._search import AlphaBeta, Analysis, Computer, Mcts, Solution, solve
from ._simulate import Results, simulate
from ._values import (
    ApitBoard,
    ChongkakBoard,
    DamBoard,
    DamHajiBoard,
    Event,
    GameInfo,
    Meaning,
    OptionInfo,
    PachehBoard,
    Piece,
    Place,
    Replay,
)

__all__ = [
    "AlphaBeta",
    "Analysis",
    "ApitBoard",
    "Batch",
    "ChongkakBoard",
    "Computer",
    "DamBoard",
    "DamHajiBoard",
    "DuelResults",
    "Error",
    "Event",
    "Game",
    "GameInfo",
    "IllegalMoveError",
    "Mcts",
    "Meaning",
    "OptionInfo",
    "Outcome",
    "PachehBoard",
    "Piece",
    "Place",
    "PositionError",
    "Puct",
    "RecordError",
    "Replay",
    "Results",
    "Rng",
    "RulesError",
    "SelfPlayData",
    "SimultaneousStart",
    "Solution",
    "WholeMove",
    "__version__",
    "duel",
    "games",
    "observe",
    "read_pdn",
    "self_play",
    "simulate",
    "solve",
    "write_pdn",
]

if _typing.TYPE_CHECKING:
    from . import openspiel as openspiel
    from . import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> object:
        # The adapters need their extras, so each is imported on first use.
        if name in ("openspiel", "pettingzoo"):
            return _importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
