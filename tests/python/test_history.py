import numpy as np
import pytest

import papan

OPENING = ["c3-d4", "f6-e5", "d4xf6", "g7xe5"]


def played(moves=OPENING):
    game = papan.Game("dam")
    for move in moves:
        game.apply(move)
    return game


def test_undo_takes_back_a_number_of_moves():
    game = played()
    game.undo(0)
    assert game == played()
    game.undo(3)
    assert game == played(OPENING[:1])


@pytest.mark.parametrize(("n", "cause"), [(5, "5 moves of the 4"), (-1, "must be at least 0")])
def test_undo_takes_back_all_or_none(n, cause):
    game = played()
    with pytest.raises(papan.Error, match=cause):
        game.undo(n)
    assert game == played()


def test_undo_turn_takes_back_a_chain_and_for_a_player_the_replies():
    game = papan.Game("dam", "W:Wa1:Bb2,d4,h8")
    game.play("a1xc3xe5 h8-g7")
    assert game.copy().undo_turn(0) == 3
    assert (game.undo_turn(), game.num_moves) == (1, 2)
    assert (game.undo_turn(), game.num_moves) == (2, 0)


def test_a_turn_of_pacheh_has_its_throws_and_extra_throws():
    game = papan.Game("pacheh(players=2)")
    game.play("t2 0-2 t25 0-25 t3 25-28")
    assert (game.undo_turn(), game.history) == (4, ["t2", "0-2"])


@pytest.mark.parametrize(("player", "cause"), [(1, "no turn to undo"), (2, "from 0 to 1")])
def test_undo_turn_needs_a_player_who_has_moved(player, cause):
    game = played(OPENING[:1])
    with pytest.raises(papan.Error, match=cause):
        game.undo_turn(player)
    assert game.num_moves == 1


def test_after_is_a_new_game_one_move_on():
    game = played(OPENING[:3])
    assert game.after("g7xe5") == game.after(game.to_action("g7xe5")) == played()
    with pytest.raises(papan.IllegalMoveError):
        game.after("a7-b6")
    assert game == played(OPENING[:3])


@pytest.mark.parametrize("n", range(-4, 5))
def test_at_counts_as_a_slice_does(n):
    assert played().at(n) == played(OPENING[:n])


@pytest.mark.parametrize("n", [-5, 5, 2**200])
def test_at_refuses_a_move_that_was_not_played(n):
    with pytest.raises(papan.Error, match="the number of moves must be from -4 to 4"):
        played().at(n)


def test_after_and_at_copy_the_tags():
    game = played()
    game.tags["Site"] = "Ipoh"
    for other in game.after("a3-b4"), game.at(1):
        assert other.tags.pop("Site") == game.tags["Site"] == "Ipoh"


@pytest.mark.parametrize("kind", [list, tuple, np.array, iter, lambda moves: (m for m in moves)])
def test_play_takes_actions_or_texts_in_any_ordered_form(kind):
    for moves in played().actions, OPENING:
        game = papan.Game("dam")
        game.play(kind(moves))
        assert game == played()


def test_play_takes_a_mixture_with_whole_moves():
    game = papan.Game("dam", "W:Wa1:Bb2,d4,h8")
    step = papan.Game("dam", "W:We5:Bg7").to_action("e5-d6")
    game.play([game.whole_moves()[0], "h8-g7", step])
    assert game.history == ["a1xc3", "c3xe5", "h8-g7", "e5-d6"]


@pytest.mark.parametrize(
    ("bad", "error"),
    [("a3-b4", papan.IllegalMoveError), (-1, papan.IllegalMoveError), (1.0, TypeError)],
)
def test_play_names_the_bad_move_of_a_list_and_plays_none(bad, error):
    game = papan.Game("dam")
    with pytest.raises(error, match=r"^move 3 of the list: "):
        game.play([*OPENING[:2], bad])
    assert game.num_moves == 0


def test_a_generator_that_fails_plays_nothing():
    game = papan.Game("dam")
    with pytest.raises(IndexError):
        game.play(OPENING[n] for n in range(5))
    assert game.num_moves == 0


@pytest.mark.parametrize("moves", [{0, 1}, {0: 1}, b"ab", 3, None])
def test_play_refuses_what_is_not_a_list_of_moves(moves):
    with pytest.raises(TypeError):
        papan.Game("chongkak").play(moves)


def test_repetitions_count_this_time_and_follow_undo():
    game = papan.Game("apit")
    for count in 1, 2, 3:
        assert game.repetitions == count
        game.play("a3-a4 a6-a5 a4-a3 a5-a6")
    game.undo(5)
    assert game.repetitions == 2


def test_is_legal_answers_for_any_action_or_text():
    game = papan.Game("dam")
    assert [action for action in range(-1, 300) if game.is_legal(action)] == game.legal_actions()
    assert game.is_legal("c3-d4")
    assert papan.Game("pacheh").is_legal("t25")
    assert not any(map(game.is_legal, ["c3-c4", "f6-e5", "nonsense", "", 2**200]))
    with pytest.raises(TypeError, match="not NoneType"):
        game.is_legal(None)
