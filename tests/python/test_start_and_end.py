"""The simultaneous start, declined captures and declared results."""

import copy
import pickle

import pytest

import papan
import papan.openspiel
import papan.pettingzoo


def test_a_start_is_played_copied_and_drawn():
    start = papan.SimultaneousStart("kalah", seeds=4)
    assert (start.choosers, start.legal_moves(1)) == ([0, 1], list("abcdef"))
    ticks = start.pick("D", 0)
    assert [event.kind for event in ticks[0]] == ["lift", "lift", "drop", "drop"]
    assert (start.choosers, start.hands, start.board.stores) == ([0], [0, 0], [1, 1])
    assert "holds 3" in start.svg(0)
    assert str(start).endswith("Player 0 to pick")
    for twin in [copy.copy(start), pickle.loads(pickle.dumps(start))]:
        assert twin == start
        twin.pick("f", None)
        assert twin != start
        assert twin.game().tags == {"Picks": "d/a f/-"}
    with pytest.raises(papan.IllegalMoveError, match="a to f"):
        start.pick("z", None)
    with pytest.raises(papan.Error, match="0 or 1"):
        start.legal_moves(2)


@pytest.mark.parametrize("capture", ["huff", "optional"])
def test_every_tool_plays_with_declined_captures(capture):
    rules = f"dam_haji(board_size=8,capture={capture})"
    game = papan.simulate(rules, 20).game(0)
    assert any(move.startswith("huff") for move in game.history) == (capture == "huff")
    assert papan.Game.from_pdn(game.to_pdn()).position == game.position
    assert pickle.loads(pickle.dumps(game)) == game

    batch = papan.Batch(rules, size=16)
    for _ in range(100):
        batch.step(batch.random_actions())
    assert (batch.action_mask[0] == batch.game(0).action_mask()).all()
    for agent in [papan.Mcts(100), papan.AlphaBeta(nodes=500), papan.Computer(3)]:
        assert papan.duel(rules, agent, None, games=4, progress=False).score > 0.5

    state, env = papan.openspiel.load(rules).new_initial_state(), papan.pettingzoo.env(rules)
    env.reset()
    for action in game.actions:
        state.apply_action(action)
        env.step(action)
    assert state.returns() == list(env.rewards.values()) == game.returns


@pytest.mark.parametrize("rules", ["dam", "pacheh"])
def test_a_declared_game_has_no_moves(rules):
    game = papan.Game(rules)
    action = game.random_action()
    game.declare(1, "forfeit")
    assert (game.is_over, game.outcome, game.returns[1]) == (True, papan.Outcome(1, "forfeit"), 1)
    assert game.legal_actions() == game.legal_moves() == game.whole_moves() == []
    assert not any([game.is_chance, game.chance_outcomes(), game.is_legal(action)])
    assert not game.action_mask().any()
    assert not papan.observe([game])[1].any()
    agent = papan.Computer(1)
    for call in [
        lambda: game.apply(action),
        lambda: game.play([action]),
        lambda: game.after(action),
        game.random_action,
        lambda: agent.analyse(game),
        lambda: agent.play_turn(game),
        lambda: papan.simulate(game),
        lambda: game.declare(None, "agreement"),
    ]:
        with pytest.raises(papan.IllegalMoveError, match="by forfeit") as error:
            call()
        assert error.value.code == "game_over"
    assert pickle.loads(pickle.dumps(game)) == game.copy() == game.copy(history=False) == game
    assert game != game.at(0) == papan.Game(rules)
    game.resume()
    game.apply(action)


def test_a_declaration_replaces_a_result_that_says_otherwise():
    game = papan.Game.from_pdn('[GameType "20"] [Event "Final"] 1. 32-28 2-0')
    assert game.tags["Result"] == "2-0"
    game.declare(None, "agreement")
    assert "Result" not in game.tags
    assert '[Result "1-1"]' in game.to_pdn()
    game.undo()
    assert game.outcome is None


def test_a_game_saved_before_the_endgame_limit_plays_on_as_it_did():
    rules = "dam_haji(board_size=10,men_capture=any,choice=most,first=white,quiet_limit=50)"
    game = papan.Game(rules, "W:WK47:BK4:H40")
    assert (game.rules, game.is_over) == (rules, False)
    assert '[GameType "20"]' in game.to_pdn()
    assert papan.Game.from_pdn(game.to_pdn()) == game
