import copy
import pickle

import pytest

import papan

# A king that can go round a ring of four men either way, back to where it began.
RING = "W:WKc1:Bb2,d2,b4,d4,h8"


def test_a_chain_is_one_whole_move_with_its_hops_and_captures():
    game = papan.Game("dam", "W:Wa1:Bb2,d4,h8")
    [chain] = game.whole_moves()
    assert chain.text == str(chain) == "a1xc3xe5"
    assert [place.name for place in chain.captured] == ["b2", "d4"]
    game.apply_whole(chain)
    assert (game.actions, game.history) == (chain.actions, ["a1xc3", "c3xe5"])
    assert game.position == "B:We5:Bh8"


@pytest.mark.parametrize("rules", ["chongkak", "dam", "dam_haji", "apit"])
def test_without_a_chain_the_whole_moves_are_the_legal_moves(rules):
    game = papan.Game(rules)
    assert [move.text for move in game.whole_moves()] == game.legal_moves()
    assert [move.actions for move in game.whole_moves()] == [[a] for a in game.legal_actions()]


def test_pacheh_has_whole_moves_only_after_the_throw():
    game = papan.Game("pacheh(players=2)", "0,0,0,10/0,0,0,48 0 - 0")
    assert game.whole_moves() == []
    game.apply("t4")
    assert [(move.text, move.captured) for move in game.whole_moves()] == [
        ("0-4", []),
        ("10-14", [papan.Place("step", 1, 48, "48")]),
    ]


def test_routes_with_one_result_are_one_whole_move():
    game = papan.Game("dam(king=short)", RING)
    assert [move.text for move in game.whole_moves()] == ["c1xa3xc5xe3xc1"]
    assert (game.perft(1), game.perft(1, whole=True)) == (2, 1)


def test_a_chain_is_played_by_the_route_written_or_found_from_its_ends():
    game = papan.Game("dam(king=short)", RING)
    game.apply_whole("c1xe3xc5xa3xc1")
    assert game.history == ["c1xe3", "e3xc5", "c5xa3", "a3xc1"]
    game = papan.Game("dam", "W:Wa1:Bb2,d4,h8")
    game.apply_whole("a1xe5")
    assert game.history == ["a1xc3", "c3xe5"]


@pytest.mark.parametrize("text", ["a1xc3", "a1xc3xe5xg7", "a1xc3xe5 h8-g7", ""])
def test_apply_whole_takes_exactly_one_whole_move(text):
    game = papan.Game("dam", "W:Wa1:Bb2,d4,h8")
    with pytest.raises(papan.IllegalMoveError):
        game.apply_whole(text)
    assert game.num_moves == 0


def test_apply_whole_takes_the_action_that_begins_one():
    game = papan.Game("dam", "W:Wa1:Bb2,d4,h8")
    game.apply_whole(game.to_action("a1xc3"))
    assert game.history == ["a1xc3", "c3xe5"]
    with pytest.raises(TypeError, match="not float"):
        game.apply_whole(0.5)


def test_must_capture_is_true_only_where_the_rules_compel_it():
    assert papan.Game("dam", "W:Wa1,h2:Bb2").must_capture
    assert papan.Game("dam_haji", "W:W44:B38").must_capture
    assert not papan.Game("dam").must_capture
    apit = papan.Game("apit", "W:Wa1,c3:Bb1,h8")
    assert any(move.captured for move in apit.whole_moves())
    assert not apit.must_capture


def test_a_whole_move_is_a_value() -> None:
    game = papan.Game("dam", "W:Wa1:Bb2,h8")
    [move] = game.whole_moves()
    place = papan.Place("square", None, 9, "b2")
    assert repr(move) == f"WholeMove(actions={move.actions}, text='a1xc3', captured=[{place}])"
    made = papan.WholeMove(move.actions, text="a1xc3", captured=[place])
    for same in [made, *game.whole_moves(), copy.deepcopy(move), pickle.loads(pickle.dumps(move))]:
        assert (same, hash(same)) == (move, hash(move))
        played = game.copy()
        played.apply_whole(same)
        assert played.history == ["a1xc3"]
    assert move not in ["a1xc3", papan.WholeMove(move.actions, "a1xc3", [])]
    move.actions.clear()
    assert move == made
    with pytest.raises(AttributeError):
        move.text = "a1-b2"


def test_a_whole_move_from_another_position_is_checked() -> None:
    game = papan.Game("dam")
    move = game.whole_moves()[0]
    game.apply_whole(move)
    with pytest.raises(papan.IllegalMoveError):
        game.apply_whole(move)


def test_a_pickle_that_holds_its_fields_as_a_dict_opens() -> None:
    saved = (
        b"\x80\x02cpapan\nWholeMove\nq\x00)\x81q\x01}q\x02(X\x07\x00\x00\x00action"
        b"sq\x03]q\x04K@aX\x04\x00\x00\x00textq\x05X\x05\x00\x00\x00a3-b4q\x06X\x08\x00\x00\x00cap"
        b"turedq\x07]q\x08ub."
    )
    assert pickle.loads(saved) == papan.Game("dam").whole_moves()[0]
