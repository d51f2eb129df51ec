"""The Python face of Game and Rng. The rules themselves are tested in the core crate."""

import copy
import gc
import json
import pickle
import random
import weakref

import numpy as np
import pytest

import papan

RULES = ["chongkak(rounds=2)", "dam", "apit", "pacheh(players=3)", "dam_haji", "sungka"]


def played(rules, moves=10**9, seed=1):
    game, rng = papan.Game(rules), papan.Rng(seed)
    while not game.is_over and game.num_moves < moves:
        game.apply(game.random_action(rng))
    return game


@pytest.mark.parametrize("rules", RULES)
def test_a_game_plays_to_its_end_and_undoes_to_its_start(rules):
    game = played(rules)
    assert game.legal_actions() == game.legal_moves() == game.chance_outcomes() == []
    assert len(game.scores) == len(game.returns) == game.num_players
    assert game.outcome.winner is None or game.returns[game.outcome.winner] == 1
    assert (len(game.history), game.history[-1]) == (game.num_moves, game.last_move)
    while game.num_moves:
        game.undo()
    assert game == papan.Game(rules)
    assert (game.position, game.outcome, game.last_move) == (game.start, None, None)


def test_keywords_are_options_and_win_over_the_rules_string():
    wanted = papan.Game("chongkak(holes=7,rounds=1)").rules
    assert papan.Game("chongkak", holes=7, rounds=np.int8(1)).rules == wanted
    assert papan.Game("chongkak(holes=7,rounds=9)", rounds="1").rules == wanted
    assert "king=short" in papan.Game("dam(first=white)", preset="english").rules


def test_a_move_is_a_number_or_a_text():
    game = papan.Game("dam")
    assert [game.to_move(action) for action in game.legal_actions()] == game.legal_moves()
    action = game.to_action("c3-d4")
    for move in [action, np.uint16(action), np.int64(action), "c3-d4", np.str_("22-18")]:
        game.apply(move)
        assert game.history == ["c3-d4"]
        game.undo()


def test_throws_are_chance_and_not_choice():
    game = papan.Game("pacheh", shells=4)
    assert (game.is_chance, game.legal_actions()) == (True, [])
    assert game.chance_outcomes() == [(85 + up, n / 16) for up, n in enumerate([1, 4, 6, 4, 1])]
    value = game.throw(papan.Rng(3))
    assert (game.is_chance, game.legal_moves()) == (False, [f"0-{value}"])


def test_without_an_rng_python_s_own_seed_rules():
    def draws():
        random.seed(4)
        return [papan.Game("pacheh").throw() for _ in range(30)], papan.Rng()

    assert draws() == draws()
    assert len(set(draws()[0])) > 1


def test_print_shows_the_board():
    assert str(papan.Game("chongkak", holes=3, position="1:x,3,3/2:1,3,5 1 2")).splitlines() == [
        "chongkak(holes=3,seeds=3,stores=both,capture=opposite,opener=leader,rounds=0)",
        "        c   b   a",
        "        5   3   1  (2) player 1",
        "  (1)   x   3   3  player 0",
        "        a   b   c",
        "Round 2",
        "Player 1 to move",
    ]
    assert str(papan.Game("dam", "W:WKa1:B")).endswith("a b c d e f g h\nWhite wins (no_pieces)")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    "duplicate",
    [
        copy.copy,
        copy.deepcopy,
        papan.Game.copy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: pickle.loads(pickle.dumps(game, protocol=0)),
        lambda game: papan.Game.from_json(game.to_json()),
    ],
)
def test_a_duplicate_is_equal_and_independent(rules, duplicate):
    game = played(rules, moves=15)
    game.tags["Site"] = 'Pulau "Pinang"\n\u2600'
    twin = duplicate(game)
    assert (twin, twin.history, twin.key, twin.tags) == (game, game.history, game.key, game.tags)
    twin.tags["Site"] = "Aceh"
    assert twin != game
    twin.undo()
    assert game.num_moves == 15


def test_a_copy_without_history_starts_where_the_game_stands():
    game = played("apit", moves=9)
    bare = game.copy(history=False)
    assert (bare.start, bare.position, bare.history) == (game.position, game.position, [])


def test_the_saved_game_is_plain_json():
    game = papan.Game("dam")
    game.play("1. c3-d4")
    game.tags = {"Event": "Pesta"}
    assert json.loads(game.to_json()) == {
        "format": "papan-game",
        "version": 1,
        "rules": game.rules,
        "start": game.start,
        "moves": ["c3-d4"],
        "tags": {"Event": "Pesta"},
    }


def test_an_rng_an_outcome_and_an_error_pickle():
    game, rng = papan.Game("apit"), papan.Rng(2**64 - 1)
    game.random_action(rng)
    for twin in [pickle.loads(pickle.dumps(rng)), copy.copy(rng), copy.deepcopy(rng)]:
        assert twin == rng
        assert twin is not rng
    outcome = papan.Game("dam", "B:Wg1:Bh2").outcome
    assert pickle.loads(pickle.dumps(outcome)) == papan.Outcome(0, "no_moves")
    assert type(pickle.loads(pickle.dumps(papan.RulesError("x")))) is papan.RulesError


def test_game_is_final_and_unhashable():
    with pytest.raises(TypeError, match="unhashable"):
        hash(papan.Game("dam"))
    with pytest.raises(TypeError, match="base type"):
        type("Mine", (papan.Game,), {})


def test_every_public_name_has_a_docstring_and_lives_in_papan():
    for name in set(papan.__all__) - {"__version__"}:
        item = getattr(papan, name)
        assert item.__doc__, name
        if isinstance(item, type):
            assert item.__module__ == "papan"
            fields = getattr(item, "__dataclass_fields__", ())
            members = [key for key in vars(item) if key[0] != "_" and key not in fields]
            assert all(getattr(item, key).__doc__ for key in members), name


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda game: papan.Game("chess"), papan.RulesError, "not a game"),
        (lambda game: papan.Game("dam\ud800"), papan.RulesError, "not a game"),
        (lambda game: papan.Game("dam", holes=7), papan.RulesError, "not an option"),
        (lambda game: papan.Game("chongkak", holes=7.5), papan.RulesError, "whole number"),
        (lambda game: papan.Game("chongkak", seeds=True), papan.RulesError, "whole number"),
        (lambda game: papan.Game("chongkak", holes="7,seeds=3"), papan.RulesError, "whole number"),
        (lambda game: papan.Game("chongkak", holes=10**5000), papan.RulesError, "whole number"),
        (lambda game: papan.Game("dam", position=""), papan.PositionError, "W or B"),
        (lambda game: game.apply("g3-h4"), papan.IllegalMoveError, "compulsory"),
        (lambda game: game.apply(0), papan.IllegalMoveError, "d4xf6"),
        (lambda game: game.apply(-1), papan.IllegalMoveError, "-1 is out of range"),
        (lambda game: game.apply(2**16), papan.IllegalMoveError, "out of range"),
        (lambda game: game.apply(10**5000), papan.IllegalMoveError, "out of range"),
        (lambda game: game.apply(1.0), TypeError, "not float"),
        (lambda game: game.to_move(280), papan.IllegalMoveError, "0 to 279"),
        (lambda game: game.play("d4xf6 a7-a6"), papan.IllegalMoveError, "move 2 of the list"),
        (lambda game: game.throw(), papan.IllegalMoveError, "a move is due"),
        (lambda game: game.copy(history=False).undo(), papan.IllegalMoveError, "no move to undo"),
        (lambda game: played("dam").random_action(), papan.IllegalMoveError, "over"),
        (lambda game: game.perft(-1), papan.Error, "at least 0"),
        (lambda game: game.perft(10**6), papan.Error, "0 to 255"),
        (lambda game: papan.Rng(-1), papan.Error, "the seed"),
        (lambda game: setattr(game, "tags", {"Round": 1}), papan.RecordError, "not int"),
        (lambda game: papan.Game.from_json("{"), papan.RecordError, "not a saved game"),
        (lambda game: papan.Game.from_json("\ud800"), papan.RecordError, "Unicode"),
    ],
)
def test_bad_input_raises_and_changes_nothing(call, error, cause):
    game = papan.Game("dam")
    game.play("c3-d4 f6-e5")
    before = game.copy()
    with pytest.raises(error, match=cause):
        call(game)
    assert (game, game.position) == (before, before.position)


def test_the_errors_are_value_errors():
    for error in [papan.RulesError, papan.PositionError, papan.IllegalMoveError, papan.RecordError]:
        assert error.__mro__[1:3] == (papan.Error, ValueError)


def test_a_tag_that_is_not_text_is_refused_on_saving_and_a_cycle_is_collected():
    class Holder:
        pass

    holder = Holder()
    holder.game = papan.Game("dam")
    holder.game.tags["holder"] = holder
    with pytest.raises(papan.RecordError, match="must be str, not Holder"):
        holder.game.to_json()
    alive = weakref.ref(holder)
    del holder
    gc.collect()
    assert alive() is None


def test_perft_counts():
    assert [papan.Game("chongkak").perft(depth) for depth in range(4)] == [1, 8, 63, 454]


def test_a_long_perft_stops_on_ctrl_c(ctrl_c):
    with pytest.raises(KeyboardInterrupt):
        papan.Game("apit").perft(30)
