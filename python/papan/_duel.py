"""A fair match between two players."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from ._arguments import integer
from ._papan import Error, Game, WholeMove, _Agent, _duel, _start
from ._progress import progress_bar
from ._search import Agent

Function = Callable[[Game], SupportsIndex | str | WholeMove]


def native(player: Agent | Function | None) -> _Agent | Function | None:
    if isinstance(player, Agent):
        return player._native()
    # A class can be called, so it would pass for a function.
    given: object = player
    if isinstance(given, type) and issubclass(given, Agent):
        raise TypeError(f"a player must be an agent such as {given.__name__}(), not its class")
    if player is None or callable(player):
        return player
    raise TypeError(f"a player is an agent, a function or None, not {type(player).__name__}")


def stored_game(
    start: Game, moves: NDArray[np.int64], actions: NDArray[np.uint16], index: SupportsIndex
) -> Game:
    """One of some games, from the count of each one's moves and their actions end to end."""
    index = integer("index", index)
    if not -len(moves) <= index < len(moves):
        raise Error(f"the game's index must be from {-len(moves)} to {len(moves) - 1}")
    first = moves[:index].sum()
    game = start.copy()
    game.play(actions[first : first + moves[index]])
    return game


@final
@dataclass(frozen=True, repr=False, eq=False)
class DuelResults:
    """What `duel` gives, all for its `agent`. Print it for a summary."""

    wins: int
    """The games that the agent won."""
    draws: int
    """The games that ended with no winner."""
    losses: int
    """The games that another player won."""
    unfinished: int
    """The games that were cut off."""
    score: float
    """The mean points: 1 for a win, and an equal share of a draw or an unfinished game."""
    interval: tuple[float, float]
    """A 95% confidence interval for the score, however the unfinished games would have ended."""
    elo: float
    """The agent's lead in Elo points. It is infinite if it won or lost every game."""
    distinct: int
    """How many different games there were."""
    _start: Game
    _text: str
    _winner: NDArray[np.int8]
    _points: NDArray[np.float64]
    _moves: NDArray[np.int64]
    _actions: NDArray[np.uint16]  # of all the games, end to end

    def game(self, index: SupportsIndex) -> Game:
        """One of the games, with its history. In game i the agent is player i % num_players."""
        return stored_game(self._start, self._moves, self._actions, index)

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """Columns for `pandas.DataFrame`: seat, winner, points, moves, reason, score_0, score_1...

        There is a row for each game. The seat and the points are the agent's. The winner is a seat,
        or -1 for a draw, or -2 if the game was cut off, and then the reason is "unfinished". The
        moves include throws and the opening. The scores are the last ones, by seat.
        """
        reasons, scores = [], np.empty((self._start.num_players, len(self)), np.int32)
        for index, actions in enumerate(np.split(self._actions, self._moves.cumsum()[:-1])):
            game = self._start.copy()
            game.play(actions)
            reasons.append(game.outcome.reason if game.outcome else "unfinished")
            scores[:, index] = game.scores
        return {
            "seat": np.arange(len(self)) % self._start.num_players,
            "winner": self._winner.copy(),
            "points": self._points.copy(),
            "moves": self._moves.copy(),
            "reason": np.array(reasons),
            **{f"score_{player}": column for player, column in enumerate(scores)},
        }

    def __len__(self) -> int:
        return len(self._winner)

    def __repr__(self) -> str:
        return self._text


def duel(
    rules: str | Game,
    agent: Agent | Function | None,
    opponent: Agent | Function | None,
    /,
    games: SupportsIndex = 200,
    seed: SupportsIndex = 1,
    opening_moves: SupportsIndex = 4,
    max_moves: SupportsIndex = 10_000,
    threads: SupportsIndex | None = None,
    *,
    position: str | None = None,
    progress: bool = True,
    **options: SupportsIndex | str,
) -> DuelResults:
    """Play a fair match, and return the score of `agent` against `opponent`.

    `rules` is a rules string, with any `position` and options as for Game, or a Game to go on from.
    The games come in pairs, with the same `opening_moves` random moves and the seats swapped. With
    more than two players, the agent takes each seat in turn and the opponent all the others.
    `games` is rounded up to suit. A game is left unfinished after `max_moves`, which counts throws.

    A player is an agent, whose budget may be in seconds, or None for random play, or a function.
    A function is given a copy of the game whenever it has a move, and returns an action, a move's
    text, a WholeMove or a whole chain's text. An illegal move raises IllegalMoveError, with the
    game and the position, and the function's own exceptions pass through.

    `threads=None` uses every core, but with a function the games are played in order on the
    caller's thread. Otherwise, with a Puct, 256 are played side by side there, and share each call
    of its network. A run that takes over a second shows a bar, unless `progress` is false. It
    releases the GIL, and stops on Ctrl-C.
    """
    start, players = _start(rules, position, options), (native(agent), native(opponent))
    games = integer("games", games)
    with progress_bar(progress, games + -games % start.num_players, "games") as report:
        fields = _duel(start, players, games, seed, opening_moves, max_moves, threads, report)
    return DuelResults(_start=start, **fields)


for _public in (DuelResults, duel):
    _public.__module__ = "papan"
