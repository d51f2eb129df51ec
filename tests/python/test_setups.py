from dataclasses import replace

import pytest

import papan
from papan import Piece

MAN, KING = Piece(0, False), Piece(1, True)


def set_up(rules, player=0, **changes):
    return papan.Game.from_board(rules, replace(papan.Game(rules).board, **changes), player)


@pytest.mark.parametrize(
    "rules",
    ["congkak(holes=4,refill=near)", "dam", "dam_haji", "apit", "pacheh(max_throws=3)"],
)
def test_from_board_is_the_inverse_of_board(rules):
    game, rng = papan.Game(rules), papan.Rng(1)
    while game.num_moves < 100 and not game.is_over:
        game.apply(game.random_action(rng))
        assert papan.Game.from_board(rules, game.board, game.player) == game.copy(history=False)


@pytest.mark.parametrize(
    ("rules", "changes", "position"),
    [
        (
            "chongkak(holes=2)",
            {
                "holes": [[0, 1], [2, 2]],
                "closed": [[True, False], [False, False]],
                "stores": [1, 2],
            },
            "1:x,1/2:2,2 1 1",
        ),
        ("dam", {"pieces": {0: MAN, 63: KING}, "quiet_count": 3}, "B:Wa1:BKh8:H3"),
        ("dam_haji", {"pieces": {0: MAN, 143: KING}}, "B:W67:BK6"),
        ("apit", {"pieces": {1: MAN, 8: Piece(1, False)}}, "B:Wb1:Ba2"),
        (
            "pacheh(players=2)",
            {"steps": [[0, 0, 0, 0], [22, 0, 0, 0]], "throw": 25},
            "0,0,0,0/0,0,0,22 1 25 0",
        ),
    ],
)
def test_replace_edits_a_board(rules, changes, position):
    assert set_up(rules, 1, **changes).position == position


def test_from_board_takes_options_as_game_does():
    game = papan.Game("dam_haji", board_size=10)
    assert papan.Game.from_board("dam_haji", game.board, player=0, board_size=10) == game


def test_a_board_is_refused_in_the_same_words_as_its_text():
    with pytest.raises(papan.PositionError) as text:
        papan.Game("dam", "W:Wh8:BKa1")
    with pytest.raises(papan.PositionError) as board:
        set_up("dam", pieces={63: MAN, 0: KING})
    assert str(board.value) == str(text.value)


@pytest.mark.parametrize(
    ("rules", "changes", "cause"),
    [
        ("chongkak", {"stores": [1, 0]}, "128"),
        ("chongkak", {"stores": [-1, 1]}, "stores cannot have -1"),
        ("chongkak", {"stores": [0]}, "stores has a list of 1, where 2 are needed"),
        ("chongkak", {"holes": [[], []]}, "hole"),
        ("chongkak", {"holes": [range(10**9), []]}, "holes has too many items"),
        ("chongkak", {"closed": [[True] * 8, [False] * 8]}, "not an empty hole"),
        ("chongkak", {"round": 2**200}, "round cannot have a number of that size"),
        ("dam", {"pieces": {64: MAN}}, "64, which is not the index"),
        ("dam", {"pieces": {1: MAN}}, "b1"),
        ("dam", {"pieces": {0: Piece(2, False)}}, "player 2, who does not exist"),
        ("dam", {"jumper": 0}, "J and X"),
        ("dam", {"player": 2}, "player"),
        ("dam_haji", {"size": 10}, "size is 10, and these rules have 12"),
        ("dam_haji", {"size": 0}, "size is 0"),
        ("dam_haji", {"pieces": {144: MAN}}, "144, which is not the index"),
        ("apit", {"pieces": {0: KING}}, "no kings"),
        ("pacheh", {"steps": [[0, 0, 0]] * 4}, "a list of 3, where 4 are needed"),
        ("pacheh", {"steps": [[0, 0, 0, 0]]}, "these rules have 4"),
        ("pacheh", {"steps": [[0, 0, 0, 85]] * 4}, "85"),
        ("pacheh", {"throw": 5}, "5"),
    ],
)
def test_an_invalid_board_is_refused_with_its_cause(rules, changes, cause):
    with pytest.raises(papan.PositionError, match=cause):
        set_up(rules, **changes)


@pytest.mark.parametrize(
    ("rules", "changes"),
    [
        ("chongkak", {"holes": None}),
        ("chongkak", {"stores": [0.0, 0]}),
        ("dam", {"pieces": {0: "w"}}),
        ("dam", {"pieces": {"a1": MAN}}),
        ("dam", {"pieces": [MAN]}),
        ("dam", {"pieces": [5]}),
        ("dam", {"player": "white"}),
        ("pacheh", {"throw": "25"}),
    ],
)
def test_a_field_of_the_wrong_type_is_named(rules, changes):
    [name] = changes
    with pytest.raises(TypeError, match=f"^{name}"):
        set_up(rules, **changes)


def test_the_board_must_be_of_that_game():
    with pytest.raises(papan.PositionError, match="the board of dam is a DamBoard, not ApitBoard"):
        papan.Game.from_board("dam", papan.Game("apit").board, 0)
    with pytest.raises(TypeError, match="a DamBoard, not str"):
        papan.Game.from_board("dam", "W:Wa1:Bb2", 0)
