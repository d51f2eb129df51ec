import copy
import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts

import papan.openspiel

RULES = ["chongkak", "congkak(rounds=1)", "dam(preset=brazilian)", "apit(movement=step)"]
RULES += ["pacheh", "pacheh(preset=penang,players=3)"]


@pytest.mark.parametrize("rules", RULES)
def test_it_passes_openspiels_own_test(rules):
    game = papan.openspiel.load(rules, max_moves=150)
    pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)


@pytest.mark.parametrize(
    "rules", ["chongkak(holes=4,rounds=1)", "dam", "apit", "pacheh(players=2)"]
)
def test_bots_play_it(rules):
    game = papan.openspiel.load(rules, max_moves=60)
    random = np.random.RandomState(1)
    searcher = mcts.MCTSBot(game, 2, 5, mcts.RandomRolloutEvaluator(1, random), random_state=random)
    state = game.new_initial_state()
    returns = pyspiel.evaluate_bots(state, [searcher, pyspiel.make_uniform_random_bot(1, 1)], 1)
    assert state.is_terminal()
    assert returns == state.game.returns


def test_the_registered_games_take_options():
    game = pyspiel.load_game("papan_chongkak(holes=5,stores=own,max_moves=9)")
    assert game.new_initial_state().game == papan.Game("chongkak(holes=5,stores=own)")
    assert (game.num_distinct_actions(), game.max_game_length()) == (5, 9)
    penang = papan.openspiel.load("pacheh", preset="penang")
    assert pyspiel.load_game(str(penang)).max_chance_outcomes() == 5
    with pytest.raises(papan.Error, match="max_moves must be from 1"):
        papan.openspiel.load("dam", max_moves=2**31 - 1)


def test_a_state_is_observed_cloned_and_pickled():
    game = pickle.loads(pickle.dumps(papan.openspiel.load("pacheh", players=2, max_moves=4)))
    state = game.new_initial_state()
    assert state.action_to_string(5) == "t25"
    for action in [5, 0, 2]:
        state.apply_action(action)
    assert state.game.history == ["t25", "0-25", "t2"]
    for player in range(2):
        assert state.observation_tensor(player) == state.game.observation(player).tolist()
    for twin in [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]:
        twin.apply_action(25)
        assert (twin.history(), twin.is_terminal(), twin.returns()) == ([5, 0, 2, 25], True, [0, 0])
    assert not state.is_terminal()


def test_a_position_is_refused_as_openspiel_could_not_save_it():
    with pytest.raises(papan.RulesError, match="not an option"):
        papan.openspiel.load("dam", position="W:Wa1:Bh8")
