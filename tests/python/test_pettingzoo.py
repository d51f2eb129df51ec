import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import papan

RULES = ["chongkak", "congkak(rounds=1)", "dam(preset=english)", "apit", "pacheh(players=3)"]
RULES += ["sungka", "dam_haji(board_size=10)"]
# Before 1.28, PettingZoo's test warns of a dict of observation and mask in any game but its own.
DICT_WARNINGS = ["ignore:Observation space for each agent", "ignore:Observation is not a NumPy"]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # at the end, it is
@pytest.mark.filterwarnings(*DICT_WARNINGS)
def test_it_passes_pettingzoos_own_tests(rules):
    api_test(papan.pettingzoo.env(rules, max_moves=600, render_mode="ansi"), num_cycles=400)
    seed_test(lambda: papan.pettingzoo.env(rules))


def test_one_agent_moves_twice_and_all_are_paid():
    env = papan.pettingzoo.env("dam", position="W:Wa1:Bb2,d4", render_mode="ansi", king="short")
    for _ in range(2):
        env.reset(options={"king": "flying"})
        assert "king=short" in env.render()
        assert not env.observe("player_1")["action_mask"].any()
        turns = []
        for agent in env.agent_iter():
            seen, reward, terminated, truncated, _ = env.last()
            assert seen["action_mask"].dtype == np.int8
            turns.append((agent[-1], reward, terminated, truncated))
            env.step(None if terminated else seen["action_mask"].argmax())
        assert turns[:2] == [("0", 0, False, False)] * 2
        assert sorted(turns[2:]) == [("0", 1, True, False), ("1", -1, True, False)]


def test_throws_happen_inside_and_count_toward_the_cap():
    env = papan.pettingzoo.env("pacheh", max_moves=3)
    env.reset(seed=np.int64(1))
    with pytest.raises(papan.IllegalMoveError):
        env.step(5)
    env = pickle.loads(pickle.dumps(env))
    env.step(0)
    assert env.last()[1:4] == (0, False, True)
    assert env.unwrapped.game.num_moves == 3


@pytest.mark.parametrize(
    ("rules", "cell", "bounds"),
    [
        ("dam(quiet_limit=30)", np.s_[0, 0], [1, 1, 1, 1, 1, 1, 1, 30]),
        ("apit(quiet_limit=1000)", np.s_[7, 7], [1, 1, 1, 255]),
        ("chongkak(holes=2,seeds=3,rounds=5)", np.s_[:], [12] * 6 + [1] * 5 + [5]),
        ("pacheh", np.s_[0], 4),
    ],
)
def test_each_cell_has_its_own_bound(rules, cell, bounds):
    space = papan.pettingzoo.env(rules).observation_space("player_0")["observation"]
    assert space.high[cell].tolist() == bounds
    assert (space.dtype, space.low.max()) == (np.uint8, 0)
