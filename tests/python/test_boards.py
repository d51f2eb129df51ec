import pickle

import pytest

import papan
from papan import Event, Meaning, Piece, Place


def test_chongkak_is_read_and_watched():
    game = papan.Game("chongkak(holes=3)", "1:x,3,3/2:3,3,3 1 2")
    closed = [[True, False, False], [False] * 3]
    assert game.board == papan.ChongkakBoard([[0, 3, 3], [3, 3, 3]], closed, [1, 2], 2)
    hole = Place("hole", 1, 2, "c")
    assert game.meaning(2) == game.meaning("c") == Meaning(hole, None, None)
    events = game.events("c")
    assert events == game.events(2) == pickle.loads(pickle.dumps(events))
    assert events[0] == Event("lift", 1, hole, None, 3)
    assert events[3] == Event("drop", 1, None, Place("store", 1, 0, "store"), 1)
    assert events[4:] == [Event("extra_move", 1, None, None, 0)]
    assert game.actions == []


def test_dam_and_apit_are_read_by_square():
    game = papan.Game("dam", "W:Wa1:Bb2,Kd4")
    assert game.meaning("a1xc3").target == Place("square", None, 18, "c3")
    game.apply("a1xc3")
    pieces = {9: Piece(1, False), 18: Piece(0, False), 27: Piece(1, True)}
    assert game.board == papan.DamBoard(pieces, jumper=18, taken=[9], quiet_count=0)
    board = papan.Game("apit", "B:Wb1:Bh8:H7").board
    assert board == papan.ApitBoard({1: Piece(0, False), 63: Piece(1, False)}, quiet_count=7)


def test_dam_haji_is_read_by_index_and_named_by_number():
    game = papan.Game("dam_haji(board_size=10)", "W:W46:B41,K32")
    assert game.meaning("46x37").target == Place("numbered_square", None, 22, "37")
    game.apply("46x37")
    pieces = {11: Piece(1, False), 22: Piece(0, False), 33: Piece(1, True)}
    assert game.board == papan.DamHajiBoard(10, pieces, jumper=22, taken=[11], quiet_count=0)


def test_a_player_who_is_passed_over_shows_in_the_events():
    events = papan.Game("sungka(holes=2)", "3:1,0/2:1,1 0 1").events("a")
    assert [(event.kind, event.player) for event in events[-2:]] == [("pass", 0), ("turn", 1)]


def test_pacheh_is_read_on_its_grid():
    game = papan.Game("pacheh(preset=penang,players=2)", "0,0,0,3/0,0,1,24 0 2 0")
    board = game.board
    assert (board.steps, board.seats) == ([[0, 0, 0, 3], [0, 0, 1, 24]], [0, 2])
    assert board.cells[1] == [board.routes[1][step] for step in board.steps[1]]
    assert board.cells[1] == [(2, 4), (2, 4), (1, 4), (2, 2)]
    assert sorted(board.x_squares) == [(0, 2), (2, 0), (2, 2), (2, 4), (4, 2)]
    assert (board.size, board.throw, board.throws_played) == (5, 2, 0)
    assert game.meaning(3).target == Place("step", 0, 5, "5")
    assert game.meaning(game.num_actions) == Meaning(None, None, 8)


def test_an_illegal_move_has_no_events():
    with pytest.raises(papan.IllegalMoveError, match="b2 is not empty"):
        papan.Game("dam").events("a1-b2")


def test_a_settings_screen_can_be_built_from_the_list_of_games():
    names = [info.name for info in papan.games()]
    assert names == ["chongkak", "dam", "apit", "pacheh", "dam_haji"]
    for info in papan.games():
        game = papan.Game(info.name)
        assert (game.name, game.options) == (info.name, {o.name: o.default for o in info.options})
        for preset, settings in info.presets.items():
            assert papan.Game(info.name, **settings) == papan.Game(info.name, preset=preset)
        for option in info.options:
            assert option.description
            for value in option.choices or [option.minimum, option.maximum]:
                assert papan.Game(info.name, **{option.name: value}).options[option.name] == value
