import pickle

import pytest

import papan


def test_alpha_beta_gives_its_line_and_depth():
    game = papan.Game("dam", "W:Wa1:Bb2,d4")
    found = papan.AlphaBeta(depth=4).analyse(game)
    assert (found.best, found.value, found.visits) == (game.to_action("a1xc3"), 999.98, None)
    assert found.nodes >= found.depth >= 1
    assert str(found) == repr(found)
    assert "Line: a1xc3xe5" in str(found)
    assert found.moves == ["a1xc3xe5"]
    assert pickle.loads(pickle.dumps(found)) == found
    game.play(found.line)
    assert game.history == ["a1xc3", "c3xe5"]
    with pytest.raises(papan.IllegalMoveError, match="over"):
        papan.AlphaBeta().analyse(game)


def test_mcts_gives_its_visits():
    game, agent = papan.Game("dam"), papan.Mcts(50)
    found = agent.analyse(game)
    assert list(found.visits) == game.legal_actions()
    assert sum(found.visits.values()) == found.nodes == 50
    assert (found.best, found.depth) == (agent.choose(game), None)


def test_a_chance_node_has_a_value_and_no_move():
    found = papan.Mcts(5).analyse(papan.Game("pacheh"))
    assert (found.best, found.line, found.moves, found.visits) == (None, [], [], None)
    assert -1 <= found.value <= 1


@pytest.mark.parametrize("level", [1, 3])
def test_a_low_level_does_not_misjudge_the_position_itself(level):
    for seed in range(10):
        assert abs(papan.Computer(level, seed).analyse(papan.Game("dam_haji")).value) < 0.1
