"""The games as PettingZoo environments. It needs the `pettingzoo` extra."""

from typing import Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._arguments import integer
from ._episode import episode_start
from ._papan import Error, Rng
from ._papan import Game as _Game

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"papan.pettingzoo needs {error.name}. Install the extra papan[pettingzoo]: "
        'in a checkout, pip install ".[pettingzoo]"',
        name=error.name,
    ) from error

__all__ = ["Env", "env"]

Observation = dict[str, NDArray[Any]]


class Env(AECEnv[str, Observation, SupportsIndex | None]):  # type: ignore[misc]
    """An environment without wrappers. See `env`."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "papan_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: str | _Game,
        max_moves: SupportsIndex = 10_000,
        render_mode: str | None = None,
        position: str | None = None,
        **options: SupportsIndex | str,
    ) -> None:
        super().__init__()
        self._start = episode_start(rules, position, options)
        self.max_moves = integer("max_moves", max_moves)
        if self._start.is_over:
            raise Error("an environment cannot start where the game is over")
        if self.max_moves < 1:
            raise Error("max_moves must be at least 1")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise Error('render_mode must be None, "ansi" or "human"')
        self.render_mode = render_mode
        self.game = self._start.copy()
        self._rng = Rng()

        bounds, actions = self.game.observation_bounds, self.game.num_actions
        self.possible_agents = [f"player_{player}" for player in range(self.game.num_players)]
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, bounds, bounds.shape, np.uint8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game under the same rules. Without a seed, the shells go on from the last game."""
        if seed is not None:
            self._rng = Rng(seed)
        self.game = self._start.copy()
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._throw_and_select()

    def _throw_and_select(self) -> None:
        if self.game.is_chance:
            self.game.throw(self._rng)
        self.agent_selection = self.possible_agents[self.game.player]

    def observe(self, agent: str) -> Observation:
        player = self.possible_agents.index(agent)
        mask = self.game.action_mask() & (player == self.game.player)
        return {"observation": self.game.observation(player), "action_mask": mask.astype(np.int8)}

    def step(self, action: SupportsIndex | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.apply(action)  # type: ignore[arg-type]
        self._throw_and_select()
        # Only the last step pays, so no agent has an earlier reward to be cleared.
        self.rewards = dict(zip(self.agents, self.game.returns, strict=True))
        self._accumulate_rewards()
        is_cut_off = not self.game.is_over and self.game.num_moves >= self.max_moves
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)
        self.truncations = dict.fromkeys(self.agents, is_cut_off)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
            return None
        return str(self.game)

    def close(self) -> None:
        """There is nothing to release."""


def env(
    rules: str | _Game,
    max_moves: SupportsIndex = 10_000,
    render_mode: str | None = None,
    position: str | None = None,
    **options: SupportsIndex | str,
) -> AECEnv[str, Observation, SupportsIndex | None]:
    """An AEC environment for a rules string, with agents "player_0", "player_1" and so on.

    One agent may move several times running. Throws happen inside, and the game is truncated at
    `max_moves`, which counts them. Chongkak is one round unless `rounds` is given. An illegal
    action raises, and changes nothing. The papan.Game is `unwrapped.game`.
    """
    return OrderEnforcingWrapper(Env(rules, max_moves, render_mode, position, **options))
