"""Where an episode starts, in both adapters."""

from typing import Any

from ._papan import Game, _start
from ._values import ChongkakBoard


def episode_start(rules: str | Game, position: str | None, options: dict[str, Any]) -> Game:
    """The start of the game. Chongkak is one round, unless `rounds` is given or comes with a Game.

    A match with no limit would run to the cap on moves, and so pay a learner nothing.
    """
    start = _start(rules, position, options)
    board = start.board
    if isinstance(rules, Game) or not isinstance(board, ChongkakBoard):
        return start
    # The rules have been accepted, and no other name or value in them has this word.
    if any("rounds" in text.lower() for text in [rules, *options]):
        return start
    return _start(rules, position, options | {"rounds": board.round})
