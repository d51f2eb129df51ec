import pandas

import papan


def test_simulated_games_become_a_row_each():
    results = papan.simulate("pacheh(players=3,preset=penang)", games=5)
    table = pandas.DataFrame(results.to_dict())
    assert list(table) == ["winner", "moves", "score_0", "score_1", "score_2"]
    games = map(results.game, range(5))
    assert table.to_numpy().tolist() == [[g.outcome.winner, g.num_moves, *g.scores] for g in games]
