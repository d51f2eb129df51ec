import multiprocessing
import pickle
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import papan

ENDLESS = "chongkak(holes=3,seeds=2)"


def assert_same(results, wanted):
    for name in ["winner", "moves", "scores"]:
        np.testing.assert_array_equal(getattr(results, name), getattr(wanted, name), strict=True)


@pytest.mark.parametrize(
    "rules", ["chongkak(rounds=2)", "dam", "apit", "pacheh(players=3)", "dam_haji"]
)
def test_each_game_can_be_had_again(rules):
    results = papan.simulate(rules, games=20, seed=5)
    assert len(results) == 20
    for index in [0, 7, 19]:
        game, rng = papan.Game(rules), papan.Rng(5, stream=index)
        while not game.is_over:
            game.apply(game.random_action(rng))
        assert results.game(index) == results.game(index - 20) == game
        assert results.moves[index] == game.num_moves
        assert results.scores[index].tolist() == game.scores
        assert results.winner[index] == (-1 if game.outcome.winner is None else game.outcome.winner)


def test_it_starts_from_a_position_or_a_game():
    text = "W:Wa1:Bb2"
    for results in [
        papan.simulate("dam", 5, position=text, king="short"),
        papan.simulate(papan.Game("dam", text), 5),
    ]:
        assert (results.scores[:, 1] - results.scores[:, 0]).tolist() == [-1] * 5
        assert "Player 0 wins         5 100.00%" in str(results)
        assert pickle.loads(pickle.dumps(results)).game(4).history == ["a1xc3"]


def test_no_array_can_alter_the_results():
    made = papan.simulate("dam", 5)
    for results in [made, pickle.loads(pickle.dumps(made))]:
        for array in [results.winner, results.moves, results.scores]:
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 0
        for column in results.to_dict().values():
            column[:] = 99
        assert_same(results, papan.simulate("dam", 5))


def test_games_that_are_cut_off_are_unfinished_and_warned_of():
    with pytest.warns(UserWarning, match=r"10 of 10 .* max_moves=50.* rounds") as caught:
        results = papan.simulate(ENDLESS, games=10, max_moves=50)
    assert caught[0].filename == __file__
    assert (results.winner.tolist(), results.moves.tolist()) == ([-2] * 10, [50] * 10)


@pytest.mark.parametrize(
    ("rules", "end"),
    [
        ("chongkak", "raise max_moves, or limit the game with rounds"),
        ("dam", "raise max_moves, or limit the game with quiet_limit"),
        ("apit", "raise max_moves, or limit the game with quiet_limit"),
        ("pacheh", "raise max_moves"),
    ],
)
def test_the_warning_names_only_the_games_own_options(rules, end):
    with pytest.warns(UserWarning, match=f"{end}$"):
        papan.simulate(rules, games=2, max_moves=1)


def test_agents_that_repeat_their_games_are_warned_of():
    forced = {"rules": "dam", "position": "W:Wa1:Bb2", "agents": [papan.Computer(1), None]}
    with ThreadPoolExecutor(1) as pool:
        for executor in [None, pool]:
            with pytest.warns(UserWarning, match="3 games .* only 1 distinct.*duel") as caught:
                papan.simulate(games=3, executor=executor, **forced)
            assert caught[0].filename == __file__
            # Warnings are errors here, and half the games are distinct.
            assert len(papan.simulate(games=2, executor=executor, **forced)) == 2


def test_threads_and_pools_change_nothing():
    wanted = papan.simulate("pacheh", 333, threads=1)
    assert_same(papan.simulate("pacheh", 333, threads=3), wanted)
    assert papan.simulate("pacheh", 33, first_game=300).game(0) == wanted.game(300)
    spawn = multiprocessing.get_context("spawn")
    for executor in [ThreadPoolExecutor(2), ProcessPoolExecutor(2, mp_context=spawn)]:
        with executor:
            assert_same(papan.simulate("pacheh", 333, executor=executor), wanted)
            assert papan.simulate("pacheh", 0, executor=executor).scores.shape == (0, 4)


def test_a_dask_cluster_changes_nothing():
    from distributed import Client, LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **settings) as cluster, Client(cluster) as client:
        for executor in [client.get_executor(), client]:
            results = papan.simulate("dam", 500, executor=executor)
            assert_same(results, papan.simulate("dam", 500))


@pytest.mark.parametrize("threads", [1, 2])
def test_it_stops_on_ctrl_c(ctrl_c, threads):
    with pytest.raises(KeyboardInterrupt):
        papan.simulate(ENDLESS, max_moves=2**63, threads=threads)


def test_other_threads_run_meanwhile_and_a_long_run_shows_a_bar(monkeypatch, capsys):
    import _thread

    monkeypatch.setattr(papan._progress, "SECONDS_BEFORE_BAR", 0)
    threading.Timer(0.7, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        papan.simulate(ENDLESS, max_moves=2**63)
    assert "/10,000" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"games": -1}, "games must be at least 0"),
        ({"games": 10**12}, "games must be from 0 to 100000000"),
        ({"threads": 0}, "threads must be from 1"),
        ({"seed": 2**64}, "the seed must be"),
        ({"max_moves": 0}, "max_moves must be from 1"),
        ({"position": "W:Wa2"}, "invalid position"),
        ({"kign": "short"}, "did you mean king"),
    ],
)
def test_bad_settings_are_refused(arguments, cause):
    with pytest.raises(papan.Error, match=cause):
        papan.simulate("dam", **arguments)


def test_the_intervals_are_those_of_the_summary():
    results = papan.simulate("apit", games=300, progress=False)
    assert list(results.intervals) == [0, 1, -1, -2]
    for winner, (low, high) in results.intervals.items():
        assert low <= np.mean(results.winner == winner) <= high
        assert f"{low:.2%} to {high:.2%}" in str(results)
