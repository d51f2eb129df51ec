import dataclasses
import math
import pickle
import signal

import numpy as np
import pytest

import papan

CHAIN = "W:Wa1:Bb2,d4,h8"


def first(game):
    return game.legal_actions()[0]


def games_of(results):
    return [results.game(index) for index in range(len(results))]


def test_the_results_agree_with_their_games_and_pickle():
    results = papan.duel("dam", papan.Computer(2), None, games=5, king="short")
    games, table = games_of(results), results.to_dict()
    assert list(table) == ["seat", "winner", "points", "moves", "reason", "score_0", "score_1"]
    assert table["reason"].tolist() == [game.outcome.reason for game in games]
    assert [*map(list, zip(table["score_0"], table["score_1"], strict=True))] == [
        game.scores for game in games
    ]
    assert f"By seat: {table['points'][::2].mean():.1%} as player 0" in str(results)
    assert table["seat"].tolist() == [0, 1] * 3
    assert table["moves"].tolist() == [game.num_moves for game in games]
    winners = [game.outcome.winner for game in games]
    assert table["winner"].tolist() == [-1 if winner is None else winner for winner in winners]
    assert results.wins == np.count_nonzero(table["winner"] == table["seat"]) > results.losses
    assert (results.wins + results.draws + results.losses, results.unfinished) == (6, 0)
    assert results.interval[0] < results.score == table["points"].mean() <= results.interval[1]
    assert results.elo > 0
    assert games[0].options["king"] == "short"
    assert games[0].actions[:4] == games[1].actions[:4] != games[2].actions[:4]
    assert f"6 games, {results.distinct} distinct" in repr(results)
    table["moves"][:] = 0
    twin = pickle.loads(pickle.dumps(results))
    assert (repr(twin), twin.game(-1), twin.game(-6)) == (repr(results), games[5], games[0])
    for index in [6, -7, 10**30]:
        with pytest.raises(papan.Error, match="index must be from -6 to 5"):
            results.game(index)
    with pytest.raises(dataclasses.FrozenInstanceError):
        results.wins = 0


def test_the_seed_decides_the_games_and_threads_do_not():
    def play(**settings):
        return games_of(papan.duel("pacheh(players=3)", None, None, 4, max_moves=40, **settings))

    assert play(threads=1) == play(threads=2) != play(seed=2)
    assert [game.num_moves for game in play()] == [40] * 6


def test_it_starts_from_a_game_or_a_position_and_takes_seconds():
    agent, text = papan.Mcts(seconds=0.001), "W:Wa1:Bb2"
    for results in [
        papan.duel(papan.Game("dam", text), agent, agent, 2),
        papan.duel("dam", agent, agent, 2, position=text),
    ]:
        assert (results.wins, results.losses, results.distinct) == (1, 1, 1)
        assert math.isclose(results.elo, 0)
        assert results.game(1).history == ["a1xc3"]


def test_a_function_gets_a_copy_with_the_history_on_its_own_turns():
    seen = []

    def player(game):
        seen.append(game.copy())
        action = first(game)
        game.undo()
        return np.int64(action)

    results = papan.duel("apit", None, player, 2, max_moves=8)
    wanted = [results.game(0).at(5), results.game(0).at(7)]
    assert seen == [*wanted, results.game(1).at(4), results.game(1).at(6)]
    assert results.unfinished == 2


@pytest.mark.parametrize(
    ("answer", "calls"),
    [
        (first, 2),
        (lambda game: game.legal_moves()[0], 2),
        (lambda game: game.whole_moves()[0], 1),
        (lambda game: "a1xc3xe5", 1),
        (lambda game: "a1xe5", 1),
    ],
)
def test_a_move_may_take_any_form(answer, calls):
    asked = []

    def player(game):
        asked.append(game.num_moves)
        return answer(game)

    results = papan.duel("dam", player, None, 2, opening_moves=0, max_moves=2, position=CHAIN)
    assert results.game(0).history == ["a1xc3", "c3xe5"]
    assert asked == [0, 1][:calls]


def test_a_chain_that_is_cut_off_leaves_nothing_to_the_next_game():
    settings = {"opening_moves": 0, "max_moves": 1, "position": CHAIN}
    results = papan.duel("dam", lambda game: "a1xe5", None, 4, **settings)
    assert [game.history for game in games_of(results)] == [["a1xc3"]] * 4


@pytest.mark.parametrize(
    ("answer", "error", "code", "cause"),
    [
        ("a1-b2", papan.IllegalMoveError, "must_capture", "a1-b2"),
        (65535, papan.IllegalMoveError, "no_such_action", "65535"),
        (-1, papan.IllegalMoveError, "no_such_action", "-1 is out of range"),
        (None, TypeError, None, "not NoneType"),
        (1.0, TypeError, None, "not float"),
    ],
)
def test_a_bad_answer_names_the_game_and_the_position(answer, error, code, cause):
    start = papan.Game("dam", "W:Wa1,c3:Bd4,h8")
    with pytest.raises(error, match=cause) as caught:
        papan.duel(start, None, lambda game: answer, opening_moves=0, max_moves=1)
    assert str(caught.value).startswith(f'game 1, the opponent to move at "{start.position}": ')
    assert getattr(caught.value, "code", None) == code


@pytest.mark.parametrize("kind", [KeyError, TypeError, papan.IllegalMoveError, KeyboardInterrupt])
def test_a_players_own_exception_passes_through(kind):
    error, calls = kind("mine"), []

    def player(game):
        calls.append(game)
        raise error

    with pytest.raises(kind) as caught:
        papan.duel("dam", player, player)
    assert caught.value is error
    assert (error.args, len(calls), caught.traceback[-1].name) == (("mine",), 1, "player")


@pytest.mark.parametrize("opponent", [None, first])
def test_it_shows_a_bar_and_stops_on_ctrl_c(opponent, monkeypatch, capsys):
    from tqdm import tqdm

    def interrupt(bar, _):
        bar.refresh()
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(papan._progress, "SECONDS_BEFORE_BAR", 0)
    monkeypatch.setattr(tqdm, "update", interrupt)
    with pytest.raises(KeyboardInterrupt):
        papan.duel("apit", papan.AlphaBeta(depth=100), opponent, games=9)
    assert "0/10 " in capsys.readouterr().err


@pytest.mark.parametrize(
    ("rules", "agent", "settings", "error", "cause"),
    [
        ("dam", "mcts", {}, TypeError, "a function or None, not str"),
        ("dam", papan.Mcts, {}, TypeError, "not its class"),
        ("dam", None, {"games": 0}, papan.Error, "games must be from 1"),
        ("dam", None, {"games": 2.0}, TypeError, "float"),
        ("dam", None, {"opening_moves": -1}, papan.Error, "opening_moves must be at least 0"),
        ("dam", None, {"max_moves": 0}, papan.Error, "max_moves must be from 1"),
        ("dam", first, {"threads": 0}, papan.Error, "threads must be from 1"),
        ("dam", None, {"kign": "short"}, papan.RulesError, "did you mean king"),
        ("pacheh", papan.AlphaBeta(), {}, papan.Error, "use Mcts"),
    ],
)
def test_bad_input_is_refused(rules, agent, settings, error, cause):
    with pytest.raises(error, match=cause):
        papan.duel(rules, agent, None, **settings)


def test_unfinished_games_show_nothing():
    results = papan.duel("pacheh", None, None, games=40, max_moves=10)
    assert (results.score, results.interval) == (0.25, (0, 1))
    assert "equal players score 25.0%" in str(results)


@pytest.mark.parametrize("undone", [0, 3])
def test_what_a_function_does_to_its_game_is_not_seen_again(undone):
    seen, kept = [], []

    def player(game):
        seen.append(game.copy())
        action = first(game)
        if len(seen) % 4 == 0:
            kept.append((game, game.copy()))
            return action
        game.tags["Note"] = "mine"
        game.undo(undone)
        for _ in range(4):
            game.apply(game.legal_actions()[-1])
        return action

    results = papan.duel("apit", player, None, 2, max_moves=30)
    turns = [(index, moves) for index in range(2) for moves in range(4 + index, 30, 2)]
    assert seen == [results.game(index).at(moves) for index, moves in turns]
    assert all(game == copy for game, copy in kept)


def test_a_game_that_is_cut_off_has_its_own_reason_and_every_player_a_score():
    results = papan.duel("pacheh(players=3)", None, None, games=3, max_moves=20)
    table = results.to_dict()
    assert table["reason"].tolist() == ["unfinished"] * 3
    assert table["score_2"].tolist() == [game.scores[2] for game in games_of(results)]
