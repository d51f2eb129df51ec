"""The opponents and the solver."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from typing import Any, SupportsIndex, final

from ._papan import Game, Rng, _Agent, _solve
from ._progress import progress_bar


@final
class BestAction(int):
    """An action with the line that follows it, so that `apply_whole` can finish a chain."""

    _line: tuple[int, ...] = ()


@final
@dataclass(frozen=True, repr=False)
class Analysis:
    """What an agent saw in a position. Print it to see the moves as text."""

    best: int | None
    """The action that it would play, or None at a chance node. `apply_whole` plays all its chain."""
    value: float
    """The position's value for the player to move, on the agent's own scale."""
    line: list[int]
    """The actions that it expects, from the best one on, up to any throw."""
    nodes: int
    """The positions searched or, from a Monte Carlo search, the simulations."""
    depth: int | None
    """From an alpha-beta search, the last depth that it finished."""
    visits: dict[int, int] | None
    """From a Monte Carlo search, a dict from each legal action to the simulations it began."""
    moves: list[str]
    """The line as texts, with each chain of captures as one."""
    _text: str

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle of 0.1.0 has the moves only in its text.
        line = state["_text"].partition("\nLine: ")[2].partition("\n")[0]
        self.__dict__.update({"moves": line.split(), **state})

    def __repr__(self) -> str:
        return self._text


class Agent(ABC):
    """What the opponents share. One holds only its settings, so it can be shared and pickled.

    All but Puct take a return to an earlier position of the game as a draw.
    """

    @abstractmethod
    def _native(self) -> _Agent: ...

    def __post_init__(self) -> None:
        self._native()  # It checks the settings.

    def choose(self, game: Game) -> int:
        """The action that it would play. The game is not changed.

        At a chance node, or after the end, it raises IllegalMoveError. It releases the GIL, and
        stops on Ctrl-C.
        """
        return self._native().choose(game)

    def values(self, game: Game) -> dict[int, float]:
        """A dict from each legal action to its value for the player to move."""
        return dict(self._native().values(game))

    def analyse(self, game: Game) -> Analysis:
        """The best move, its value, the line expected, and how far it searched.

        At a chance node there is a value and no move. After the end it raises IllegalMoveError. It
        releases the GIL, and raises on Ctrl-C.
        """
        best, value, line, nodes, depth, visits, moves, text = self._native().analyse(game)
        if best is not None:
            best = BestAction(best)
            best._line = tuple(line)
        counts = None if visits is None else dict(visits)
        return Analysis(best, value, line, nodes, depth, counts, moves, text)

    def play_turn(self, game: Game, rng: Rng | None = None) -> list[int]:
        """Play the rest of the mover's turn, with any throws, and return its actions.

        A budget in `seconds` is for the whole turn, as is a level's. Without an `rng`, throws draw
        on Python's `random` module. It releases the GIL, and stops on Ctrl-C. If it raises, the
        game and `rng` are as they were.
        """
        return self._native().play_turn(game, rng)


@final
@dataclass(frozen=True)
class Mcts(Agent):
    """Monte Carlo tree search, for every game.

    Its budget is `simulations`, `seconds`, or whichever runs out first; with neither, it is 1,000
    simulations. Without `seconds`, a seed always gives the same answer in the same game. A
    move's value is its mean return, from -1 to 1, or its exact return once that is proven.
    """

    simulations: SupportsIndex | None = None
    seed: SupportsIndex = 1
    _: KW_ONLY
    seconds: float | None = None

    def _native(self) -> _Agent:
        return _Agent.mcts(self.simulations, self.seed, self.seconds)


@final
@dataclass(frozen=True)
class AlphaBeta(Agent):
    """Alpha-beta search, for every game but pacheh.

    Its budget is whichever of `depth`, `nodes` and `seconds` runs out first; with none, it is
    depth 6. The seed chooses between equal moves. A move's value is an estimate of the lead, in
    counters or men, or nearly 1000 for a win and -1000 for a loss.
    """

    depth: SupportsIndex | None = None
    seed: SupportsIndex = 1
    _: KW_ONLY
    nodes: SupportsIndex | None = None
    seconds: float | None = None

    def _native(self) -> _Agent:
        return _Agent.alpha_beta(self.depth, self.seed, self.nodes, self.seconds)


@final
@dataclass(frozen=True)
class Computer(Agent):
    """An opponent for any game, from level 1, a beginner, to 6, which takes about a second a turn.

    It picks its own method and budget, and a seed always gives the same answer in the same
    game. A move's value is from -1 to 1, and below level 6 includes its misjudgements.
    """

    level: SupportsIndex = 3
    seed: SupportsIndex = 1

    def _native(self) -> _Agent:
        return _Agent.computer(self.level, self.seed)


@final
@dataclass(frozen=True)
class Solution:
    """What `solve` has proved of the margin at the round's end, for the player to move."""

    lower: int
    """A margin that they can make sure of."""
    upper: int
    """A margin that the other player can hold them to."""
    margin: int | None
    """The margin under best play, once the bounds meet."""
    line: list[int] | None
    """The actions of best play by both, to the end of the round, if the solver finished."""
    nodes: int
    """How many positions were searched."""


def solve(
    game: Game,
    *,
    move: SupportsIndex | str | None = None,
    megabytes: SupportsIndex = 256,
    nodes: SupportsIndex | None = None,
    seconds: float | None = None,
    threads: SupportsIndex | None = 1,
    progress: bool = True,
) -> Solution:
    """Prove the result of the current round of chongkak: the difference of the scores at its end.

    With a `move`, as an action or a text, it is the result for the player to move if they play
    that, and the line begins with it.

    `megabytes` bounds its memory. At the end of a budget in `nodes` or `seconds` it returns the
    bounds so far. On Ctrl-C it raises KeyboardInterrupt, with those bounds as the exception's
    `lower` and `upper`. A run that takes over a second shows its progress, unless `progress` is
    false.

    `threads=None` uses every core. The margin is the same with any number, but with more than one
    the nodes, the choice among best lines and the bounds at a stop vary from run to run.
    """
    with progress_bar(progress, None, "nodes") as report:
        return Solution(*_solve(game, move, megabytes, nodes, seconds, threads, report))


for _public in (Analysis, Mcts, AlphaBeta, Computer, Solution, solve):
    _public.__module__ = "papan"
