"""The golden files are a promise, and are never renewed."""

import pickle
from pathlib import Path

import pytest

import papan

GOLDEN = Path(__file__).parents[1] / "data/golden"
NAMES = ["chongkak", "dam", "apit", "pacheh", "dam_haji", "congklak"]


@pytest.mark.parametrize("name", NAMES)
def test_the_saved_game_its_pickle_and_its_playthrough_are_unchanged(name):
    game = papan.Game.load(GOLDEN / f"{name}.json")
    assert game.to_json() + "\n" == (GOLDEN / f"{name}.json").read_text("utf-8")
    assert pickle.loads((GOLDEN / f"{name}.pickle").read_bytes()) == game
    for line in (GOLDEN / f"{name}.txt").read_text().splitlines():
        seen = [game.observation(player).tobytes().hex() for player in range(game.num_players)]
        fields = [game.actions[-1], game.key, game.repetition_key, game.position, *seen]
        assert "|".join(map(str, fields)) == line
        game.undo()
    assert game.num_moves == 0


def test_the_other_pickles_open():
    assert pickle.loads((GOLDEN / "others.pickle").read_bytes()) == [
        papan.Rng(1900, stream=2),
        papan.Mcts(50, seed=2, seconds=1.5),
        papan.AlphaBeta(3, seed=2, nodes=99),
        papan.Outcome(1, "no_moves"),
    ]


def test_the_pickled_batch_holds_the_same_games():
    batch = pickle.loads((GOLDEN / "batch.pickle").read_bytes())
    assert batch.rules == papan.Game("pacheh(players=2)").rules
    games = [batch.game(slot) for slot in range(batch.size)]
    assert [(game.position, game.num_moves, game.history[-2]) for game in games] == [
        ("0,3,10,43/0,0,0,65 1 4 0", 25, "40-65"),
        ("0,0,32,49/0,0,7,8 0 3 0", 25, "24-49"),
        ("0,2,4,40/0,12,25,28 1 4 0", 25, "0-25"),
    ]


@pytest.mark.parametrize("line", (GOLDEN / "throws.txt").read_text().splitlines())
def test_the_seeded_throws_are_unchanged(line):
    rules, seed, stream, throws = line.split("|")
    rng = papan.Rng(int(seed), int(stream))
    assert " ".join(str(papan.Game(rules).throw(rng)) for _ in throws.split()) == throws


def test_the_pdn_holds_the_same_games():
    games = list(papan.read_pdn(GOLDEN / "games.pdn"))
    lines = [f"{game.rules}|{game.start}|{' '.join(game.history)}" for game in games]
    assert lines == (GOLDEN / "games.txt").read_text().splitlines()
    assert (games[1].tags["Event"], games[1].tags["Site"]) == ('The "Big" Match \\', "Минск")


def test_pickled_results_open_and_give_no_game_that_is_not_theirs():
    results = pickle.loads((GOLDEN / "results.pickle").read_bytes())
    assert results.moves.tolist() == [55, 54, 44]
    with pytest.raises(papan.Error, match="another release"):
        results.game(0)


def test_a_pickled_analysis_and_duel_gain_their_new_fields():
    found, results = pickle.loads((GOLDEN / "studies.pickle").read_bytes())
    game = papan.Game("dam(king=short)", "W:Wc3:Bb4,d4,f6,b8")
    game.play(found.line)
    assert found.moves == game.whole_history
    table, games = results.to_dict(), [results.game(0), results.game(1)]
    assert table["reason"].tolist() == [game.outcome.reason for game in games]
    assert table["score_1"].tolist() == [game.scores[1] for game in games]
