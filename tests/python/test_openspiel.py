import copy
import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts

import papan.openspiel

RULES = ["chongkak", "congkak(rounds=1)", "dam(preset=brazilian)", "apit(movement=step)"]
RULES += ["pacheh", "pacheh(preset=penang,players=3)", "congklak", "dam_haji(board_size=10)"]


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
    assert game.new_initial_state().game == papan.Game("chongkak(holes=5,stores=own,rounds=1)")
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


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("dam", "W:Wa1:Bb2,d4,h8"),
        ("chongkak(holes=3)", "1:x,3,4/2:3,2,3 1 2"),
        ("pacheh(preset=penang,players=2)", "0,0,0,3/0,0,1,24 0 2 0"),
    ],
)
def test_a_set_up_is_kept_by_every_copy_of_the_game(rules, text):
    load = papan.openspiel.load
    for game in [load(rules, position=text), load(papan.Game(rules, text))]:
        state = game.new_initial_state()
        state.apply_action(state.legal_actions()[0])
        saved = pyspiel.serialize_game_and_state(game, state)
        restored, restored_state = pyspiel.deserialize_game_and_state(saved)
        assert restored_state.game == state.game
        for twin in [restored, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))]:
            assert twin.new_initial_state().game == game.start
            assert twin.start.position == text


def test_the_registered_chongkak_is_one_round_unless_told_otherwise():
    for name, rounds in [("papan_chongkak", 1), ("papan_chongkak(rounds=0)", 0)]:
        game = pyspiel.load_game(name)
        for twin in [game, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))]:
            assert twin.new_initial_state().game.options["rounds"] == rounds


def test_a_state_may_start_in_a_later_round():
    text = "1:x,3,4/2:3,2,3 1 2"
    state = papan.openspiel.load("chongkak(holes=3)").new_initial_state(text)
    for twin in copies(state):
        assert twin.game == papan.Game("chongkak(holes=3,rounds=2)", text)


@pytest.mark.parametrize("params", [{}, {"name": "single_tensor"}])
def test_an_observer_is_made_with_or_without_a_type(params):
    game = papan.openspiel.load("apit")
    state = game.new_initial_state()
    for given in [[], [pyspiel.IIGObservationType(perfect_recall=False)]]:
        seen = pyspiel._Observation(game, game.make_observer(*given, params))
        seen.set_from(state, 1)
        assert np.frombuffer(seen, np.float32).tolist() == state.observation_tensor(1)
        with pytest.raises(papan.Error, match="takes no parameter"):
            game.make_observer(*given, {"colour": 1})


def test_the_layout_says_that_planes_come_last():
    game = pyspiel.load_game("papan_apit")
    state = game.new_initial_state()
    assert state.get_game().observation_tensor_layout() == pyspiel.TensorLayout.HWC
    assert game.observation_tensor_shape() == [8, 8, 4]
    assert state.observation_tensor(0) == state.game.observation(0).ravel().tolist()


def described(state):
    return [
        str(state),
        state.current_player(),
        state.legal_actions(),
        state.history(),
        state.history_str(),
        state.move_number(),
        [(past.player, past.action) for past in state.full_history()],
        state.is_initial_state(),
        state.game.name == "pacheh" and state.is_initial_non_chance_state(),
        state.information_state_string(0),
        state.observation_tensor(0),
        state.serialize().splitlines()[:2],
    ]


def copies(state):
    saved = pyspiel.serialize_game_and_state(state.get_game(), state)
    yield pyspiel.deserialize_game_and_state(saved)[1]
    yield from [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]


@pytest.mark.parametrize("rules", RULES)
def test_past_actions_are_named_and_undone(rules):
    state = papan.openspiel.load(rules, max_moves=20).new_initial_state()
    random, steps = np.random.RandomState(1), []
    while not state.is_terminal():
        player, action = state.current_player(), random.choice(state.legal_actions())
        steps.append((player, action, described(state)))
        text = state.action_to_string(player, action)
        state.apply_action(action)
        if player != state.game.player or action not in state.game.legal_actions():
            assert state.action_to_string(player, action) == text
    assert state.history() == pyspiel.State.history(state)
    assert state.history_str() == pyspiel.State.history_str(state)

    for player, action, before in reversed(steps):
        after = described(state)
        for wrong in [(player + 1, action), (player, action + 1)]:
            with pytest.raises(papan.IllegalMoveError, match="not the last action"):
                state.undo_action(*wrong)
        assert described(state) == after
        state.undo_action(player, action)
        assert described(state) == before
        assert all(described(twin) == before for twin in copies(state))
        assert described(state.child(action)) == after
        assert pyspiel.State.history(copy.deepcopy(state)) == state.history()
    with pytest.raises(papan.IllegalMoveError, match="no move to undo"):
        state.undo_action(0, 0)


def test_a_start_position_is_kept_by_every_copy():
    game, text = papan.openspiel.load("dam"), "W:Wa1:Bb2,d4,h8"
    from_game = pickle.loads(pickle.dumps(papan.openspiel.load(papan.Game("dam", text))))
    for state in [game.new_initial_state(text), from_game.new_initial_state()]:
        state.apply_action(state.string_to_action("a1xc3"))
        for twin in copies(state):
            assert (twin.game.start, twin.game.history) == (text, ["a1xc3"])
    with pytest.raises(papan.PositionError):
        game.new_initial_state("W:Wa2")


def test_a_game_that_starts_after_a_throw_still_has_chance():
    start = papan.Game("pacheh")
    start.apply("t2")
    game = papan.openspiel.load(start, max_moves=20)
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)
    assert game.max_chance_outcomes() == 8
