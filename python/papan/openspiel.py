"""The games in OpenSpiel. It needs the `openspiel` extra.

Importing this registers papan_chongkak, papan_dam and so on, one for each game. Each takes its
options as parameters, with `max_moves` and `position`, which is percent-encoded. There `seeds=0`,
the default, is the same as `holes`.
"""

from typing import Any, SupportsIndex
from urllib.parse import quote, unquote

import numpy as np

from ._arguments import integer
from ._episode import episode_start
from ._papan import Error, IllegalMoveError, games
from ._papan import Game as _Game

try:
    import pyspiel  # type: ignore[import-not-found]
    from open_spiel.python import observation  # type: ignore[import-untyped]
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"papan.openspiel needs {error.name}. Install the extra papan[openspiel]: "
        'in a checkout, pip install ".[openspiel]"',
        name=error.name,
    ) from error

__all__ = ["Game", "State", "load"]

DEFAULT_MAX_MOVES = 10_000
# OpenSpiel adds two such lengths in 32 bits.
LARGEST_MAX_MOVES = 1_000_000_000
# OpenSpiel fills in every default, so 0 has to stand for an option that follows another.
_DEFAULTS = {
    info.name: episode_start(info.name, None, {}).options
    | {option.name: 0 for option in info.options if option.follows}
    | {"max_moves": DEFAULT_MAX_MOVES, "position": ""}
    for info in games()
}


def _game_type(start: _Game) -> pyspiel.GameType:
    kinds = pyspiel.GameType
    chance = kinds.ChanceMode
    return kinds(
        short_name=f"papan_{start.name}",
        long_name=f"papan {start.name}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if start.is_chance else chance.DETERMINISTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=_Game(start.name).num_players,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS[start.name],
    )


class Game(pyspiel.Game):  # type: ignore[misc]
    """A set of rules. See `load`."""

    def __init__(self, rules: str | _Game, params: dict[str, Any] | None = None) -> None:
        options = dict(params or {})
        self.max_moves = integer("max_moves", options.pop("max_moves", DEFAULT_MAX_MOVES))
        if not 1 <= self.max_moves <= LARGEST_MAX_MOVES:
            raise Error(f"max_moves must be from 1 to {LARGEST_MAX_MOVES}")
        position = options.pop("position", None)
        self.start = start = episode_start(rules, position, options)
        usual = _Game(start.rules)  # `start` may be a position in which no throw is due
        info = pyspiel.GameInfo(
            num_distinct_actions=start.num_actions,
            max_chance_outcomes=len(usual.chance_outcomes()),
            num_players=start.num_players,
            min_utility=-1 / (start.num_players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self.max_moves,
        )
        # OpenSpiel serialises a game as its parameters, with commas between them.
        parameters = start.options | {"max_moves": self.max_moves}
        if start.position != usual.position:
            parameters["position"] = quote(start.position, safe=":/")
        super().__init__(_game_type(usual), info, parameters)

    def new_initial_state(self, position: str | None = None) -> "State":
        """The start of a game, or a state that starts from a position text."""
        return State(self, position)

    def observation_tensor_layout(self) -> pyspiel.TensorLayout:
        """Planes come last. OpenSpiel's C++ side never asks a Python game for this."""
        return pyspiel.TensorLayout.HWC

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        # With no type of observation, `make_observer` passes the parameters in its place.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        # OpenSpiel's own games take that name for the observer with one tensor.
        if params and params != {"name": "single_tensor"}:
            raise Error(f'an observer takes no parameter but name="single_tensor", not {params}')
        if iig_obs_type and (iig_obs_type.perfect_recall or not iig_obs_type.public_info):
            return observation.IIGObserverForPublicInfoGame(iig_obs_type, None)
        return _Observer(self.start.observation_shape)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own pickle would lose what __init__ sets.
        return load, (self.start, self.max_moves)


class State(pyspiel.State):  # type: ignore[misc]
    """A game in progress. `game` is its papan.Game, to read and not to change."""

    def __init__(self, game: Game, position: str | None = None) -> None:
        super().__init__(game)
        # A clone deep-copies these, so they are few and small.
        self.game = game.start.copy() if position is None else _set_up(game.start, position)
        self.max_moves = game.max_moves

    def is_terminal(self) -> bool:
        return self.game.is_over or self.game.num_moves >= self.max_moves

    def current_player(self) -> int:
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE) if self.game.is_chance else self.game.player

    def _legal_actions(self, player: int) -> list[int]:
        return self.game.legal_actions()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """A throw's id is its mouths up, as OpenSpiel wants ids from 0."""
        return list(enumerate(odds for _, odds in self.game.chance_outcomes()))

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise IllegalMoveError(f"cannot play action {action}: the game is over")
        self.game.apply(action + self.game.num_actions if self.game.is_chance else action)

    def undo_action(self, player: int, action: int) -> None:
        """Take back the last action, which must be the one given."""
        text = self.game.last_move
        self.game.undo()
        last = self.game.to_action(text or "")
        if (player, action) != (self.current_player(), self._action_id(last)):
            self.game.apply(last)
            raise IllegalMoveError(
                f"cannot undo action {action} of player {player}: it was not the last action"
            )

    def _action_id(self, action: int) -> int:
        return action - self.game.num_actions if action >= self.game.num_actions else action

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"t{self.game.meaning(action + self.game.num_actions).throw}"
        if player == self.game.player and action in self.game.legal_actions():
            return self.game.to_move(action)
        # A move's text depends on the position, so a past one is looked up.
        played = zip(self.full_history(), self.game.history, strict=True)
        texts = {(past.player, past.action): text for past, text in played}
        return texts.get((player, action), f"action {action}")

    def returns(self) -> list[float]:
        return self.game.returns

    def __str__(self) -> str:
        return str(self.game)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, (self.get_game(), self.history(), self.game.start)

    # Python cannot shorten the history that OpenSpiel keeps in C++, which is wrong after an undo.
    # So every method that reads it is answered from `game`, or from a replay.

    def history(self) -> list[int]:
        return [self._action_id(action) for action in self.game.actions]

    def history_str(self) -> str:
        return ", ".join(map(str, self.history()))

    def move_number(self) -> int:
        return self.game.num_moves

    def is_initial_state(self) -> bool:
        return self.game.num_moves == 0

    def is_initial_non_chance_state(self) -> bool:
        return bool(pyspiel.State.is_initial_non_chance_state(self._with_true_history()))

    def full_history(self) -> list[pyspiel.PlayerAction]:
        return list(pyspiel.State.full_history(self._with_true_history()))

    def serialize(self) -> str:
        return str(pyspiel.State.serialize(self._with_true_history()))

    def _with_true_history(self) -> "State":
        if super().move_number() == self.game.num_moves:
            return self
        return _replay(self.get_game(), self.history(), self.game.start)


def _set_up(start: _Game, position: str) -> _Game:
    """A game of one round plays the round that the position is in."""
    options = {
        name: value for name, value in start.options.items() if (name, value) != ("rounds", 1)
    }
    return episode_start(start.name, position, options)


def _replay(game: Game, history: list[int], position: str | None = None) -> State:
    state = game.new_initial_state(position)
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self.tensor = np.zeros(np.prod(shape), np.float32)
        self.dict = {"observation": self.tensor.reshape(shape)}

    def set_from(self, state: State, player: int) -> None:
        self.dict["observation"][...] = state.game.observation(player)

    def string_from(self, state: State, player: int) -> str:
        return state.game.position


def load(
    rules: str | _Game,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    position: str | None = None,
    **options: SupportsIndex | str,
) -> Game:
    """The OpenSpiel game for a rules string and any position text, or from where a papan.Game is.

    A game ends at `max_moves`, which counts throws, with returns of 0. Chongkak is one round unless
    `rounds` is given.
    """
    return Game(rules, {**options, "max_moves": max_moves, "position": position})


class _Registered(Game):
    """OpenSpiel frees a game's maker after Python has shut down, which only a class survives."""

    game_name: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        defaults = _DEFAULTS[self.game_name]
        given = {k: v for k, v in (params or {}).items() if v != 0 or defaults.get(k) != 0}
        given["position"] = unquote(given.get("position", "")) or None
        super().__init__(self.game_name, given)


for _name in _DEFAULTS:
    pyspiel.register_game(
        _game_type(_Game(_name)), type("Game", (_Registered,), {"game_name": _name})
    )
