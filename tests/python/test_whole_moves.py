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


def test_apply_whole_does_not_take_an_action():
    with pytest.raises(TypeError, match="a WholeMove or a str, not int"):
        papan.Game("dam").apply_whole(0)


def test_must_capture_is_true_only_where_the_rules_compel_it():
    assert papan.Game("dam", "W:Wa1,h2:Bb2").must_capture
    assert papan.Game("dam_haji", "W:W44:B38").must_capture
    assert not papan.Game("dam").must_capture
    apit = papan.Game("apit", "W:Wa1,c3:Bb1,h8")
    assert any(move.captured for move in apit.whole_moves())
    assert not apit.must_capture
