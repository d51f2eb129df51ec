"""Comments, glyphs and variations. The core's own tests have the notation."""

import copy
import gc
import json
import pickle
import weakref

import pytest

import papan

ENGLISH = "dam(preset=english)"
TEXT = "{a} 1. 11-15! {b} 1... 22-18 $14 (1... 23-19 {c} 2. 8-11?) 2. 15x22"


@pytest.fixture(params=["in the core", "in the dicts"])
def game(request):
    game = papan.Game(ENGLISH)
    if request.param == "in the dicts":
        assert game.comments == game.nags == {}
    game.play(TEXT)
    return game


def test_they_are_dicts_and_games(game):
    [line] = game.variations(1)
    assert (line.comments, line.nags) == ({0: "a", 1: "b", 2: "c"}, {1: [1], 3: [2]})
    assert (game.comments, game.nags) == ({0: "a", 1: "b"}, {1: [1], 2: [14]})
    assert game.movetext() == TEXT
    assert game.variations(0) == game.variations(3) == []


def test_a_dict_that_is_held_follows_the_moves(game):
    comments, nags = game.comments, game.nags
    nags[1].append(16)
    comments[3] = "c"
    game.play("{d} 25x18?")
    assert (comments[3], nags[4]) == ("c d", [2])
    game.undo_turn(0)
    game.undo(2)
    assert (comments, nags) == ({0: "a", 1: "b"}, {1: [1, 16]})
    assert game.movetext() == "{a} 1. 11-15! $16 {b}"
    game.comments, game.nags = {1: "e"}, {}
    assert (comments, game.movetext()) == ({1: "e"}, "1. 11-15 {e}")


@pytest.mark.parametrize(
    "duplicate",
    [
        copy.copy,
        copy.deepcopy,
        lambda game: game.at(3),
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: papan.Game.from_json(game.to_json()),
    ],
)
def test_a_duplicate_has_its_own(game, duplicate):
    game.first_move_number = 34
    other = duplicate(game)
    assert other == game
    other.nags[1].append(14)
    assert other != game
    assert game.nags[1] == [1]
    assert game.copy(history=False).movetext() == ""


def test_pdn_that_is_read_and_written_keeps_them(game, tmp_path):
    game.tags["White"] = "Ali"
    papan.write_pdn(tmp_path / "a.pdn", game)
    [read] = papan.read_pdn(tmp_path / "a.pdn")
    assert (read, read.movetext()) == (game, TEXT)
    assert papan.Game.from_pdn(read.to_pdn()) == read
    assert read.variations(1)[0].tags["White"] == "Ali"
    assert papan.Game.from_pdn(TEXT, rules=ENGLISH).comments == game.comments


def test_a_variation_takes_any_form(game):
    line = game.at(1)
    line.play("24-20 8-11")
    for other in [line, "24-20 8-11", line.history[1:], line.actions[1:]]:
        game.add_variation(1, other)
        assert game.variations(1)[1] == line
        game.remove_variation(1, -1)
    with pytest.raises(papan.IllegalMoveError, match="move 2 of the list"):
        game.add_variation(1, ["24-20", "24-20"])
    with pytest.raises(papan.Error, match="no variation 1"):
        game.remove_variation(1, 1)
    assert game.movetext() == TEXT


def test_a_long_text_keeps_them_too(game):
    game.play("{c} 25x18 {" + "d" * 100_000 + "} (26x17)")
    assert (game.comments[3], len(game.comments[4]), len(game.variations(3))) == ("c", 100_000, 1)
    assert game.comments[1] == "b"


@pytest.mark.parametrize(
    ("name", "key", "value", "cause"),
    [
        ("comments", 4, "x", "from 0 to 3, not 4"),
        ("comments", "1", "x", "not '1'"),
        ("comments", 1, 7, r"comments\[1\] must be str, not int"),
        ("comments", 1, "\ud800", "not valid Unicode"),
        ("nags", 1, "!", r"nags\[1\] must be a list of numbers"),
        ("nags", 1, [-1], "from 0 to 65535"),
    ],
)
def test_a_bad_entry_is_refused_and_never_dropped(game, name, key, value, cause):
    with pytest.raises(papan.RecordError, match=cause):
        setattr(game, name, {key: value})
    assert game.movetext() == TEXT
    getattr(game, name)[key] = value
    for call in [game.to_json, game.to_pdn, game.copy]:
        with pytest.raises(papan.RecordError, match=cause):
            call()


def test_a_cycle_through_them_is_collected():
    class Marker:
        pass

    game, marker = papan.Game("dam"), Marker()
    game.comments[0], game.nags[0], seen = (game, marker), game, weakref.ref(marker)
    del game, marker
    gc.collect()
    assert seen() is None


def test_a_duels_function_does_not_see_what_it_wrote_before():
    def player(game):
        assert "{" not in game.movetext()
        game.play("{seen}")
        return game.random_action()

    assert len(papan.duel("dam", player, None, games=2, max_moves=12)) == 2


def test_the_best_move_is_played_whole_by_the_way_that_was_found():
    game = papan.Game("dam", "W:Wc1:Bd2,d4,f4,f6,a7")
    found = papan.AlphaBeta(1).analyse(game)
    assert json.dumps(found.best) == str(found.line[0])
    with pytest.raises(papan.IllegalMoveError, match="all of the move's hops"):
        game.apply_whole(int(found.best))
    assert all(game.is_legal(move) for move in ["c1xe3xg5xe7", "c1xc5", *game.whole_moves()])
    game.apply_whole(pickle.loads(pickle.dumps(found)).best)
    assert game.whole_history == ["c1xe3xg5xe7"]
