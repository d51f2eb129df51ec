"""Puct and self_play: the arrays that go to a network and come from it."""

import pickle
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import papan


def flat(observations, masks):
    return masks, np.zeros(len(masks))


@pytest.mark.parametrize(
    "rules", ["kalah", "dam", "apit", "pacheh(players=3)", "dam_haji(capture=huff)"]
)
def test_self_play_gives_arrays_to_train_on(rules):
    data = papan.self_play(rules, papan.Puct(flat, simulations=3), games=2)
    game, rows = papan.Game(rules), len(data)
    arrays = [data.observations, data.action_masks, data.policies, data.returns, data.game_index]
    assert [(array.dtype, array.shape) for array in arrays] == [
        (np.uint8, (rows, *game.observation_shape)),
        (np.bool_, (rows, game.num_actions)),
        (np.float32, (rows, game.num_actions)),
        (np.float32, (rows, game.num_players)),
        (np.int64, (rows,)),
    ]
    assert np.allclose((data.policies * data.action_masks).sum(axis=1), 1)
    assert (data.observations <= game.observation_bounds).all()
    assert (papan.Batch(rules, size=1).observation_bounds == game.observation_bounds).all()
    assert data.game(-1).is_over
    assert set(data.game_index) == {0, 1}

    copy = pickle.loads(pickle.dumps(data))
    assert copy.game(0) == data.game(0)
    assert not any(array.flags.writeable for array in [*arrays, copy.policies])


def test_a_seed_repeats_it():
    agent = pickle.loads(pickle.dumps(papan.Puct(flat, simulations=8, leaves=2)))
    first, again, other = (
        papan.self_play("kalah", agent, 6, seed, parallel)
        for seed, parallel in [(1, 256), (1, 2), (2, 256)]
    )
    assert np.array_equal(first.policies, again.policies)
    assert first.game(0) != other.game(0)


def test_the_function_runs_on_our_thread_and_may_keep_or_change_its_arrays():
    kept, threads = [], set()

    def keeper(observations, masks):
        threads.add(threading.get_ident())
        masks[:] = False
        kept.append((observations, observations.copy()))
        return np.ones(masks.shape[::-1]).T, [[0, 0]] * len(masks)

    agent = papan.Puct(keeper, simulations=4)
    assert len(papan.duel("kalah", agent, papan.Mcts(10), games=10, threads=2)) == 10
    assert max(len(seen) for seen, _ in kept) == 10
    assert len(papan.simulate("kalah", 2, agents=[agent, None], threads=2)) == 2
    assert agent.play_turn(papan.Game("pacheh"), papan.Rng(1))
    assert all(np.array_equal(*pair) for pair in kept)
    assert threads == {threading.get_ident()}


WORK = [
    lambda agent: agent.choose(papan.Game("kalah")),
    lambda agent: agent.analyse(papan.Game("kalah")),
    lambda agent: agent.play_turn(papan.Game("kalah")),
    lambda agent: papan.self_play("kalah", agent, games=1, progress=False),
    lambda agent: papan.simulate("kalah", 1, agents=[agent, agent], progress=False),
]
PRIORS = [[1] * 6]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "two arrays"),
        (([1] * 6, [0]), r"priors must have shape \(1, 6\), not \(6,\)"),
        ((PRIORS, [[0]]), r"values must have shape \(1,\) or \(1, 2\), not \(1, 1\)"),
        (([[1, [2]]], [0]), "priors are not an array"),
        ((PRIORS, ["0"]), "values are not an array"),
        ((PRIORS, [1j]), "values are not an array"),
        (([[np.nan] * 6], [0]), "priors must be .* 0 or more, but row 0 has NaN"),
        (([[-1] * 6], [0]), "priors must be .* 0 or more"),
        ((PRIORS, [np.nan]), "values must be from -1 to 1"),
        ((PRIORS, [-1.01]), "values must be from -1 to 1"),
    ],
)
def test_a_bad_answer_names_its_array(answer, cause):
    for work in WORK:
        with pytest.raises(papan.Error, match=cause):
            work(papan.Puct(lambda *_: answer))


@pytest.mark.parametrize("work", [*WORK, lambda agent: papan.duel("kalah", agent, None)])
def test_the_functions_exception_passes_through(work):
    error = ValueError("no model")

    def broken(*_):
        raise error

    with pytest.raises(ValueError, match=r"^no model$") as raised:
        work(papan.Puct(broken))
    assert raised.value is error


def test_bad_settings_are_refused():
    for name in ["simulations", "leaves", "exploration"]:
        with pytest.raises(papan.Error, match=name):
            papan.Puct(flat, **{name: -1})
    for name, value in [("games", 0), ("parallel", 0), ("noise", 2), ("temperature_moves", -1)]:
        with pytest.raises(papan.Error, match=name):
            papan.self_play("kalah", papan.Puct(flat), **{name: value})
    with pytest.raises(TypeError, match="must be a function"):
        papan.Puct(100)
    with pytest.raises(TypeError, match="needs a Puct, not Mcts"):
        papan.self_play("kalah", papan.Mcts())


def test_games_that_are_cut_off_give_no_rows():
    with pytest.warns(UserWarning, match="3 of 3 games were cut off.*rounds"):
        data = papan.self_play("chongkak", papan.Puct(flat, 2), games=3, max_moves=4)
    assert (data.observations.shape, data.unfinished, data.game(0).num_moves) == ((0, 36), 3, 4)


@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_stops_self_play():
    with pytest.raises(KeyboardInterrupt):
        papan.self_play("kalah", papan.Puct(flat), games=10**6, progress=False)


def test_the_training_example_runs():
    example = Path(__file__).parents[2] / "python/examples/alphazero.py"
    settings = ["--iterations", "1", "--games", "4", "--simulations", "4"]
    run = subprocess.run(
        [sys.executable, example, *settings], capture_output=True, text=True, check=False
    )
    assert run.stdout.count("95% interval") == 3, run.stderr
    assert len(example.read_text("utf-8").splitlines()) < 150
