import copy
import pickle

import pytest

import papan

ARRAYS = ["observation", "action_mask", "player", "rewards", "terminated", "truncated"]
ARRAYS += ["final_observation", "final_player"]
COPIES = [papan.Batch.copy, copy.copy, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))]


def state(batch):
    return [getattr(batch, name).tolist() for name in ARRAYS] + [batch.game(0).history]


def run(batch, steps):
    states = [state(batch)]
    for _ in range(steps):
        batch.step(batch.random_actions())
        states.append(state(batch))
    return states


@pytest.mark.parametrize("rules", ["kalah", "dam", "dam_haji", "apit", "pacheh"])
def test_observation_shape_is_that_of_one_slot(rules):
    batch = papan.Batch(rules, size=2)
    assert batch.observation_shape == papan.Game(rules).observation_shape
    assert batch.observation.shape == (2, *batch.observation_shape)


@pytest.mark.parametrize("make_copy", COPIES, ids=["method", "copy", "deepcopy", "pickle"])
def test_a_copy_goes_on_as_the_batch_does_and_apart_from_it(make_copy):
    batch = papan.Batch("pacheh(players=2)", size=3, seed=7, max_moves=10)
    first_steps = run(batch, 5)
    assert batch.truncated.all()
    other = make_copy(batch)
    assert run(other, 12) == run(batch, 12)
    other.reset()
    assert run(other, 5) == first_steps


def test_a_copy_shares_no_array():
    batch = papan.Batch("dam", size=1)
    mask = batch.action_mask
    assert batch.copy().action_mask is not mask


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [(b'"version":1', b'"version":2', "version 2"), (b'"actions":[0]', b'"actions":[9]', "slot 0")],
)
def test_a_damaged_pickle_is_refused(good, bad, cause):
    batch = papan.Batch("kalah", size=1)
    batch.step([0])
    with pytest.raises(papan.RecordError, match=cause):
        pickle.loads(pickle.dumps(batch).replace(good, bad))
