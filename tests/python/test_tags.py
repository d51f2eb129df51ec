"""A result belongs to the moves that it came with."""

import copy
import io
import pickle
from collections.abc import Callable

import pytest

import papan

WON = '[Site "Ipoh"] [Result "1-0"] [PlyCount "3"] [FEN "W:Wa1:Bd4"] 1. a1-b2 d4-c3 2. b2xd4 *'
RESULT = {"Result": "1-0", "PlyCount": "3"}


def won() -> papan.Game:
    return next(papan.read_pdn(io.StringIO(WON), "dam"))


def result(game: papan.Game) -> dict[str, str]:
    return {name: game.tags[name] for name in RESULT if name in game.tags}


@pytest.mark.parametrize("has_dict", [False, True])
def test_other_moves_are_written_without_the_result(has_dict: bool) -> None:
    game, file = won(), io.StringIO()
    if has_dict:
        game.tags["Round"] = "1"
    game.undo(2)
    game.play("d4-e3 b2-a3")
    papan.write_pdn(file, game)
    assert '[Result "*"]' in file.getvalue()
    assert "PlyCount" not in file.getvalue()
    assert game.tags["Site"] == "Ipoh"


@pytest.mark.parametrize(
    "play",
    [
        lambda game: game.apply(game.legal_actions()[0]),
        lambda game: game.apply(game.legal_moves()[0]),
        lambda game: game.apply_whole(game.whole_moves()[0]),
        lambda game: game.apply_whole(game.legal_moves()[0]),
        lambda game: game.play(game.legal_moves()[0]),
        lambda game: game.play(game.legal_moves()[:1]),
        papan.Computer(level=1).play_turn,
    ],
)
def test_a_dict_that_is_held_follows_the_moves(play: Callable[[papan.Game], object]) -> None:
    game = papan.Game("dam")
    tags = game.tags
    game.apply("c3-d4")
    tags.update(Result="1-0", Termination="Black resigns")
    play(game)
    assert tags == {}
    game.undo_turn()
    assert tags == {"Result": "1-0", "Termination": "Black resigns"}
    game.undo()
    assert tags == {}


def test_a_throw_is_a_move_too() -> None:
    game = papan.Game("pacheh")
    game.play("t4 0-4")
    game.tags["Result"] = "1-0"
    game.throw()
    assert game.tags == {}


@pytest.mark.parametrize("has_dict", [False, True])
def test_only_a_copy_with_the_same_moves_has_the_result(has_dict: bool) -> None:
    game = won()
    if has_dict:
        game.tags = dict(game.tags)
    for other in [game.at(0), game.at(-1), game.at(1).after("d4-e3"), game.copy(history=False)]:
        assert (result(other), other.tags["Site"]) == ({}, "Ipoh")
    back = game.at(-1).after("b2xd4")
    for same in [back, game.at(3), copy.copy(game), pickle.loads(pickle.dumps(game))]:
        assert (result(same), same) == (RESULT, game)
        same.undo()
        assert result(same) == {}
    assert result(game) == RESULT


def test_a_result_that_is_set_first_stays_while_the_moves_are_entered() -> None:
    game = papan.Game("dam")
    game.tags["Result"] = "0-1"
    game.play("c3-d4 f6-e5")
    game.undo()
    game.apply("f6-g5")
    assert papan.Game.from_json(game.to_json()).tags == {"Result": "0-1"}


def test_one_games_moves_do_not_change_anothers_tags() -> None:
    game, other = won(), won()
    other.tags = game.tags
    other.undo()
    assert (result(game), result(other)) == (RESULT, {})
