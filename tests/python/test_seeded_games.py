from pathlib import Path

import pytest

import papan

LINES = (Path(__file__).parents[1] / "data/seeded_games.txt").read_text().splitlines()


@pytest.mark.parametrize("line", LINES)
def test_a_seed_gives_the_same_game_as_in_rust_and_c(line):
    rules, seed, _ = line.split("|", 2)
    game, rng = papan.Game(rules), papan.Rng(int(seed))
    while not game.is_over:
        game.apply(game.random_action(rng))
    assert f"{rules}|{seed}|{game.position}|{game.key}|{' '.join(game.history)}" == line
    assert papan.simulate(rules, 1, int(seed)).game(0) == game
