"""Bulk play: the executor, the progress bar and the results round the native loop."""

import warnings
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from ._arguments import integer
from ._papan import Error, Game, _Agent, _Simulation, _start, _summary
from ._progress import Report, progress_bar
from ._search import Agent

Arrays = list[NDArray[Any]]
UNFINISHED = -2


def native(agent: object) -> _Agent | None:
    if agent is None or isinstance(agent, Agent):
        return None if agent is None else agent._native()
    given = type(agent).__name__
    raise TypeError(f"an agent is a Computer, an Mcts, an AlphaBeta, a Puct or None, not {given}")


@dataclass(frozen=True)
class Plan:
    """The settings of a run, in a form that can be sent to another process."""

    start: Game
    games: int
    first_game: int
    seed: int
    max_moves: int
    threads: int | None
    agents: tuple[Agent | None, ...] | None

    def checked(self) -> _Simulation:
        agents = None if self.agents is None else [native(agent) for agent in self.agents]
        return _Simulation(
            self.start, self.games, self.first_game, self.seed, self.max_moves, self.threads, agents
        )

    def run(self, report: Report | None = None) -> Arrays:
        return self.checked().run(report)

    def parts(self) -> list["Plan"]:
        """Enough parts to keep a cluster busy, but not so many as to swamp its scheduler."""
        count = max(1, min(self.games, max(64, min(self.games // 5_000, 4096))))
        ends = [self.games * part // count for part in range(count + 1)]
        threads = 1 if self.threads is None else self.threads
        return [
            replace(self, first_game=self.first_game + first, games=end - first, threads=threads)
            for first, end in pairwise(ends)
        ]


def run_on(executor: Executor, plan: Plan, report: Report) -> Arrays:
    futures, results, done = [], [], 0
    try:
        for part in plan.parts():
            futures.append(executor.submit(Plan.run, part))
        for future in futures:
            results.append(future.result())
            done += len(results[-1][0])
            report(done, None)
    finally:
        for future in futures[len(results) :]:
            future.cancel()
    return [np.concatenate(parts) for parts in zip(*results, strict=True)]


@final
class Results:
    """What `simulate` gives: a read-only array for each thing measured. Print it for a summary."""

    __module__ = "papan"

    winner: NDArray[np.int8]
    """For each game, the player who won, or -1 for a draw, or -2 if it was cut off."""
    moves: NDArray[np.int64]
    """For each game, its moves and throws."""
    scores: NDArray[np.int32]
    """The last scores, of shape (games, players)."""
    _plan: Plan
    _hashes: NDArray[np.uint64] = np.empty(0, np.uint64)  # of the games, if agents played

    def __init__(self, plan: Plan, arrays: Arrays) -> None:
        self._plan = plan
        self.winner = arrays[0]
        # Signed, so that a difference of scores cannot wrap round.
        self.moves = arrays[1].view(np.int64)
        self.scores = arrays[2].view(np.int32)
        self._hashes = arrays[3]
        self._make_read_only()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._make_read_only()

    def _make_read_only(self) -> None:
        for array in (self.winner, self.moves, self.scores):
            array.flags.writeable = False

    def _summarise(self) -> tuple[str, str | None, list[tuple[int, tuple[float, float]]]]:
        moves = self.moves.view(np.uint64)
        return _summary(self.scores.shape[1], self.winner, moves, self._hashes)

    @property
    def intervals(self) -> dict[int, tuple[float, float]]:
        """For each value of `winner`, Wilson's 95% interval for its share of the games.

        So `intervals[0]` is for player 0's wins, and `intervals[-1]` for the draws.
        """
        return dict(self._summarise()[2])

    @property
    def rules(self) -> str:
        """The canonical rules string."""
        return self._plan.start.rules

    def game(self, index: SupportsIndex) -> Game:
        """Play one of the games again, and return it with its history.

        A seed's games repeat only within a release, so results pickled by another may raise Error.
        """
        game = self._plan.checked().game(index)
        if (game.num_moves, game.scores) != (self.moves[index], self.scores[index].tolist()):
            raise Error(
                "these results are another release's or network's, so no game can be replayed"
            )
        return game

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """Columns for `pandas.DataFrame`, with a row a game: winner, moves, score_0, score_1..."""
        scores = {f"score_{player}": column for player, column in enumerate(self.scores.T)}
        columns = {"winner": self.winner, "moves": self.moves, **scores}
        return {name: column.copy() for name, column in columns.items()}

    def __len__(self) -> int:
        return len(self.winner)

    def __repr__(self) -> str:
        return f"{self.rules}\n{self._summarise()[0]}"


def warn_of_cut_offs(start: Game, cut_off: int, games: int, max_moves: SupportsIndex) -> None:
    if 2 * cut_off > games:
        limits = [name for name in ["rounds", "quiet_limit"] if name in start.options]
        advice = "".join(f", or limit the game with {name}" for name in limits)
        warnings.warn(
            f"{cut_off} of {games} games were cut off at max_moves={max_moves}, and count"
            f" as unfinished; raise max_moves{advice}",
            stacklevel=3,
        )


def simulate(
    rules: str | Game,
    games: SupportsIndex = 10_000,
    seed: SupportsIndex = 1,
    threads: SupportsIndex | None = None,
    max_moves: SupportsIndex = 100_000,
    *,
    agents: Iterable[Agent | None] | None = None,
    position: str | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    first_game: SupportsIndex = 0,
    **options: SupportsIndex | str,
) -> Results:
    """Play many games, and return their winners, lengths and scores.

    `rules` is a rules string, with any `position` and options as for Game, or a Game to go on from.
    A game is left unfinished after `max_moves`, which counts throws. Game i depends only on the
    seed and on `first_game` + i, so the results are the same however the work is shared.

    Play is random unless `agents` gives an agent or None for each player. Their budgets must not be
    in seconds. It warns if their games are mostly the same; to compare agents, use `duel`.

    `threads=None` uses every core. With an `executor` from `concurrent.futures` or Dask, the games
    go to it in parts, and `threads` is for each part: by default 1. A run that takes over a second
    shows a bar, unless `progress` is false. It releases the GIL, and stops on Ctrl-C.
    """
    plan = Plan(
        start=_start(rules, position, options),
        games=integer("games", games),
        first_game=integer("first_game", first_game),
        seed=integer("seed", seed),
        max_moves=integer("max_moves", max_moves),
        threads=None if threads is None else integer("threads", threads),
        agents=None if agents is None else tuple(agents),
    )
    plan.checked()
    with progress_bar(progress, plan.games, "games") as report:
        results = Results(plan, run_on(executor, plan, report) if executor else plan.run(report))
    if plan.agents and (warning := results._summarise()[1]):
        warnings.warn(warning, stacklevel=2)
    cut_off = int(np.count_nonzero(results.winner == UNFINISHED))
    warn_of_cut_offs(plan.start, cut_off, plan.games, plan.max_moves)
    return results


simulate.__module__ = "papan"
