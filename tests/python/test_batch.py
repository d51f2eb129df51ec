import numpy as np
import pytest

import papan

SHAPES = {
    "chongkak(rounds=1)": (36,),
    "dam": (8, 8, 8),
    "apit": (8, 8, 4),
    "pacheh": (357,),
    "dam_haji": (12, 12, 8),
    "pacheh(preset=penang,players=2)": (114,),
}
ARRAYS = ["observation", "action_mask", "player", "rewards", "terminated", "truncated"]


@pytest.mark.parametrize("rules", SHAPES)
def test_the_arrays_are_those_of_the_games(rules):
    batch = papan.Batch(rules, size=8, threads=2)
    for _ in range(30):
        batch.step(batch.random_actions())
    games = [batch.game(slot) for slot in range(len(batch))]
    observations, masks = papan.observe(games)
    assert (observations.shape, observations.dtype) == ((8, *SHAPES[rules]), np.uint8)
    np.testing.assert_array_equal(batch.observation, observations, strict=True)
    np.testing.assert_array_equal(batch.action_mask, masks, strict=True)
    assert batch.rewards.shape == (8, batch.num_players)
    for game, seen, mask, player in zip(games, observations, masks, batch.player, strict=True):
        assert (game.player, game.observation_shape) == (player, SHAPES[rules])
        np.testing.assert_array_equal(game.observation(player), seen)
        np.testing.assert_array_equal(game.action_mask(), mask)
        assert np.flatnonzero(mask).tolist() == game.legal_actions()


def test_a_finished_game_pays_out_and_restarts():
    game = papan.Game("dam", "W:Wa1:Bb2", king="short")
    batch = papan.Batch(game, size=1)
    start = batch.observation
    batch.step(game.legal_actions())
    game.apply("a1xc3")
    assert batch.rewards.tolist() == [[1, -1]]
    assert (batch.terminated[0], batch.truncated[0]) == (True, False)
    assert (batch.player[0], batch.final_player[0]) == (0, 1)
    np.testing.assert_array_equal(batch.final_observation[0], game.observation(1))
    np.testing.assert_array_equal(batch.observation, start)


def test_a_game_that_is_cut_off_pays_nothing():
    batch = papan.Batch("apit", size=3, max_moves=1)
    batch.step(batch.random_actions().astype(np.int32))
    assert batch.truncated.all()
    assert not batch.terminated.any()
    assert not batch.rewards.any()


def test_kept_arrays_are_not_overwritten_and_a_reset_repeats():
    batch = papan.Batch("pacheh", size=16, seed=3)
    kept = {name: getattr(batch, name) for name in ARRAYS}
    copies = {name: array.copy() for name, array in kept.items()}
    for _ in range(300):
        batch.step(batch.random_actions())
        assert all(getattr(batch, name) is not kept[name] for name in ARRAYS)
    batch.reset(3)
    for name in ARRAYS:
        np.testing.assert_array_equal(kept[name], copies[name])
        np.testing.assert_array_equal(getattr(batch, name), copies[name])


@pytest.mark.parametrize("bad", [0, -1, 2**16 + 1])
def test_an_illegal_action_names_its_slot_and_changes_nothing(bad):
    batch = papan.Batch("dam", size=4)
    actions = batch.random_actions()
    actions[2] = bad
    with pytest.raises(papan.IllegalMoveError, match="slot 2"):
        batch.step(actions)
    assert batch.game(0).num_moves == 0


def test_other_bad_input_is_refused():
    batch = papan.Batch("dam", size=4)
    with pytest.raises(TypeError, match="slot 0: an action is an int, not float"):
        batch.step(np.zeros(4))
    with pytest.raises(papan.Error, match="length 4, not 2"):
        batch.step(batch.random_actions()[::2])
    with pytest.raises(papan.Error, match="size must be from 1 to 1048576"):
        papan.Batch("dam", size=10**10)
    with pytest.raises(papan.Error, match=r"game 1, apit.* does not stack"):
        papan.observe([papan.Game("dam"), papan.Game("apit")])
    with pytest.raises(papan.Error, match="no games to observe"):
        papan.observe([])


def test_unlimited_chongkak_is_warned_of_only_if_it_is_mostly_truncated():
    with pytest.warns(UserWarning, match="set rounds"):
        papan.Batch("chongkak")
    assert len(papan.Batch("chongkak(holes=2,stores=own)")) == 1024


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ({0: 1, 1: 1}, "in the order of the slots, not a dict"),
        ({0, 1}, "in the order of the slots, not a set"),
        ([1, True], "slot 1: an action is an int, not bool"),
        (np.array([True, False]), "slot 0: an action is an int, not bool"),
        (np.ma.array([0, 1], mask=[False, True]), "slot 1: an action is an int, not masked"),
    ],
)
def test_what_only_looks_like_actions_is_refused(actions, cause):
    batch = papan.Batch("chongkak(rounds=1)", size=2)
    with pytest.raises(TypeError, match=cause):
        batch.step(actions)
    assert batch.game(0).num_moves == 0


@pytest.mark.parametrize(
    "name",
    [name for name in dir(papan.Batch) if hasattr(getattr(papan.Batch("dam", 1), name), "flags")],
)
def test_no_array_can_alter_the_batch(name):
    batch = papan.Batch("dam", size=2)
    before = getattr(batch, name).tolist()
    with pytest.raises(ValueError, match="read-only"):
        getattr(batch, name)[:] = 1
    assert getattr(batch, name).tolist() == before
