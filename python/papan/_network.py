"""Search and self-play with the user's own network."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import integer
from ._duel import stored_game
from ._papan import Error, Game, _Agent, _self_play, _start
from ._progress import progress_bar
from ._search import Agent
from ._simulate import warn_of_cut_offs

Evaluate = Callable[[NDArray[np.uint8], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]
FLOAT32 = np.dtype(np.float32)


def numbers(name: str, given: ArrayLike, *shapes: tuple[int, ...]) -> NDArray[np.float32]:
    """One array of a network's answer, in the form that the core reads."""
    try:
        array = np.asarray(given)
        # Even an `astype` that changes nothing would slow a call with few leaves.
        if array.dtype is not FLOAT32 or not array.flags.carray:
            if array.dtype.kind in "cOSU":
                raise TypeError(f"they are of {array.dtype}")
            array = array.astype(FLOAT32, order="C", copy=not array.flags.aligned)
    except (TypeError, ValueError, RuntimeError) as error:
        raise Error(f"the network's {name} are not an array of real numbers: {error}") from error
    if array.shape not in shapes:
        wanted = " or ".join(map(str, shapes))
        raise Error(f"the network's {name} must have shape {wanted}, not {array.shape}")
    return array


@final
@dataclass(frozen=True)
class Puct(Agent):
    """AlphaZero's tree search, guided by your own network, for every game.

    `evaluate(observations, masks)` is given n positions: uint8 of shape (n, *observation_shape),
    each as its mover sees it, and bool of shape (n, num_actions). It may keep them. It returns
    `priors` of shape (n, num_actions), which are then masked and normalised, and `values` from -1
    to 1: the mover's, of shape (n,), or every player's from the mover's seat on, of shape
    (n, num_players). It is called on the caller's thread, and its exceptions pass through.

    `exploration` weighs the priors against the values. `leaves` is the most positions that one tree
    puts in one call. A move's value is its mean return, or its exact return once that is proven.
    """

    evaluate: Evaluate
    simulations: SupportsIndex = 100
    seed: SupportsIndex = 1
    exploration: float = 1.5
    leaves: SupportsIndex = 1

    def _native(self) -> _Agent:
        if not callable(self.evaluate):
            raise TypeError(f"evaluate must be a function, not {type(self.evaluate).__name__}")
        return _Agent.puct(self._ask, self.simulations, self.seed, self.exploration, self.leaves)

    def _ask(
        self, observations: NDArray[np.uint8], masks: NDArray[np.bool_], players: int
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        rows, width = masks.shape
        answer: object = self.evaluate(observations, masks)
        if not isinstance(answer, (tuple, list)) or len(answer) != 2:
            raise Error("the network must return two arrays: the priors and the values")
        priors = numbers("priors", answer[0], (rows, width))
        return priors, numbers("values", answer[1], (rows,), (rows, players))


@final
@dataclass(frozen=True, repr=False, eq=False)
class SelfPlayData:
    """What `self_play` gives: read-only arrays, with a row for each choice in a finished game."""

    observations: NDArray[np.uint8]
    """The position, as its mover sees it."""
    action_masks: NDArray[np.bool_]
    """Its legal actions, of which there are two or more."""
    policies: NDArray[np.float32]
    """Each action's share of the visits. A move that is proven worse than another has none."""
    returns: NDArray[np.float32]
    """Each player's return at the end of the game, from the mover's seat on."""
    game_index: NDArray[np.int64]
    """The game that the row is from."""
    unfinished: int
    """How many games were cut off, and so have no rows."""
    _start: Game
    _moves: NDArray[np.int64]
    _actions: NDArray[np.uint16]

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def game(self, index: SupportsIndex) -> Game:
        """One of the games, with its history."""
        return stored_game(self._start, self._moves, self._actions, index)

    def __len__(self) -> int:
        return len(self.game_index)

    def __repr__(self) -> str:
        games = f"{len(self._moves)} games of {self._start.rules}"
        return f"<papan.SelfPlayData: {len(self)} rows from {games}, {self.unfinished} cut off>"


def self_play(
    rules: str | Game,
    agent: Puct,
    games: SupportsIndex = 100,
    seed: SupportsIndex = 1,
    parallel: SupportsIndex = 256,
    noise: float = 0.25,
    temperature_moves: SupportsIndex = 20,
    max_moves: SupportsIndex = 10_000,
    *,
    position: str | None = None,
    progress: bool = True,
    **options: SupportsIndex | str,
) -> SelfPlayData:
    """Have a Puct play every seat of many games, and return arrays to train its network on.

    `rules` is a rules string, with any `position` and options as for Game, or a Game to go on from.
    `parallel` games are played side by side, so that each call of the network has a leaf from each.
    Game i depends only on the seeds, i and the network's answers.

    `noise` is the share of each root's priors that is Dirichlet noise. A game's first
    `temperature_moves` choices are drawn from the policy, and the later ones are its best. A game
    is cut off after `max_moves`, which counts throws, and then gives no rows.

    A run that takes over a second shows a bar, unless `progress` is false. It stops on Ctrl-C.
    """
    if not isinstance(agent, Puct):
        raise TypeError(f"self_play needs a Puct, not {type(agent).__name__}")
    start, games = _start(rules, position, options), integer("games", games)
    with progress_bar(progress, games, "games") as report:
        fields = _self_play(
            start,
            agent._native(),
            games,
            seed,
            parallel,
            noise,
            temperature_moves,
            max_moves,
            report,
        )
    warn_of_cut_offs(start, fields["unfinished"], games, max_moves)
    return SelfPlayData(_start=start, **fields)


for _public in (Puct, SelfPlayData, self_play):
    _public.__module__ = "papan"
