import pickle

import pytest

import papan


def refusal(call, *arguments):
    with pytest.raises(papan.IllegalMoveError) as caught:
        call(*arguments)
    return caught.value


@pytest.mark.parametrize(
    ("rules", "position", "move", "code"),
    [
        ("chongkak(holes=2)", "2:0,2/0:2,2 0 1", "a", "empty_hole"),
        ("chongkak(holes=2)", "0:x,2/2:2,2 0 2", 0, "closed_hole"),
        ("dam", None, "nonsense", "unreadable"),
        ("dam", None, 280, "no_such_action"),
        ("dam", None, -1, "no_such_action"),
        ("dam", "W:Wa1,h2:Bb2", "h2-g3", "must_capture"),
        ("dam", "B:Wa1:B", "a1-b2", "game_over"),
        ("apit", None, "a6-a5", "not_your_piece"),
        ("pacheh", None, "0-2", "must_throw"),
    ],
)
def test_every_way_to_play_a_move_gives_its_code(rules, position, move, code):
    game = papan.Game(rules, position)
    for call in game.apply, game.after, game.events, lambda move: game.play([move]):
        assert refusal(call, move).code == code


def test_undos_throws_and_move_lists_have_codes():
    game = papan.Game("dam")
    assert refusal(game.undo).code == refusal(game.undo_turn).code == "nothing_to_undo"
    assert refusal(game.throw).code == "must_move"
    assert refusal(game.play, "c3-d4 f6-e5 a3-b4").code == "must_capture"


def test_a_pickled_error_keeps_its_code_and_message():
    error = refusal(papan.Game("dam").play, ["f6-e5"])
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), copy.code, str(copy)) == (type(error), "not_your_piece", str(error))


def test_an_error_made_by_a_user_has_no_code():
    assert papan.IllegalMoveError("mine").code is None


@pytest.mark.parametrize(
    ("action", "code"), [(0, "empty_hole"), (2, "no_such_action"), (-1, "no_such_action")]
)
def test_a_batch_gives_the_code_with_the_slot(action, code):
    batch = papan.Batch("chongkak(holes=2,rounds=1)", size=2, position="2:0,2/0:2,2 0 1")
    error = refusal(batch.step, [1, action])
    assert error.code == code
    assert "slot 1" in str(error)


@pytest.mark.parametrize("agent", [papan.Mcts(10), papan.AlphaBeta(2)], ids=repr)
def test_an_agent_says_that_the_game_is_over(agent):
    game = papan.Game("dam", "B:Wa1:B")
    assert refusal(agent.choose, game).code == refusal(game.random_action).code == "game_over"


def test_an_agent_says_that_a_throw_is_due():
    assert refusal(papan.Mcts(10).choose, papan.Game("pacheh")).code == "must_throw"


@pytest.mark.parametrize("name", ["games", "seed", "threads", "max_moves", "first_game"])
def test_a_setting_of_simulate_that_is_no_integer_is_named(name):
    with pytest.raises(TypeError, match=f"^{name} must be an int, not float$"):
        papan.simulate("dam", **{name: 1e3})


def test_a_duel_and_self_play_name_games_that_is_no_integer():
    with pytest.raises(TypeError, match=r"^games must be an int, not str$"):
        papan.duel("dam", None, None, games="2")
    with pytest.raises(TypeError, match=r"^games must be an int, not str$"):
        papan.self_play("dam", papan.Puct(print), games="2")
