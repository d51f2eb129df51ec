"""Measure the agents' strength with duels, and print the tables of docs/search.md.

    python python/benches/matches.py levels
    python python/benches/matches.py rules --seconds 0.005
    python python/benches/matches.py outside --seconds 0.05
    python python/benches/matches.py baseline --folder FOLDER [--their-seconds 0.1]
    python python/benches/matches.py kings

`outside` needs py-draughts. FOLDER holds another build of papan (pip install --target).
"""

import argparse
import os
import random
import subprocess
import sys
from itertools import pairwise
from typing import Any

import papan

# Reads a game's actions from each line, and answers with AlphaBeta's.
SERVER = """
import sys, papan
for seed, line in enumerate(sys.stdin):
    game = papan.Game(sys.argv[1])
    game.play([*map(int, line.split())])
    print(papan.AlphaBeta(seed=seed, seconds=float(sys.argv[2])).choose(game), flush=True)
"""


def report(label: str, rules: str, agent: Any, opponent: Any, games: int, opening: int = 4) -> None:
    found = papan.duel(rules, agent, opponent, games, opening_moves=opening, progress=False)
    low, high = found.interval
    counts = f"{found.wins} | {found.draws + found.unfinished} | {found.losses}"
    print(
        f"| {label} | `{rules}` | {counts} | {found.score:.0%} ({low:.0%} to {high:.0%}) |",
        flush=True,
    )


def banker(game: papan.Game) -> int:
    """Plays the move that puts the most counters in its store."""

    def banked(action: int) -> int:
        store = papan.Place("store", game.player, 0, "store")
        return sum(event.count for event in game.events(action) if event.target == store)

    return max(game.legal_actions(), key=banked)


def racer(game: papan.Game) -> int:
    """Hits if it can, else reaches safety, else advances its leader."""
    board = game.board
    assert isinstance(board, papan.PachehBoard)

    def merit(action: int) -> tuple[bool, bool, int]:
        target = game.meaning(action).target
        is_safe = target is not None and board.routes[game.player][target.index] in board.x_squares
        return any(event.kind == "hit" for event in game.events(action)), is_safe, action

    return max(game.legal_actions(), key=merit)


def levels(options: argparse.Namespace) -> None:
    players = [None, *(papan.Computer(level) for level in range(1, 7))]
    for rules in options.rules or [
        "dam",
        "dam_haji",
        "apit",
        "kalah",
        "chongkak(preset=malaysian)",
    ]:
        for level, (lower, higher) in enumerate(pairwise(players), 1):
            if level in options.levels:
                report(f"level {level}", rules, higher, lower, options.games, options.opening)


def rules(options: argparse.Namespace) -> None:
    agent = papan.Mcts(seconds=options.seconds)
    for rules, player, games in [
        ("congkak(rounds=5)", banker, 1),
        ("pacheh(players=2)", racer, 10),
    ]:
        if not options.rules or rules in options.rules:
            report(
                f"Mcts against the {player.__name__}", rules, agent, player, games * options.games
            )


def outside(options: argparse.Namespace) -> None:
    import draughts

    engine = draughts.TurboEngine(depth_limit=64, time_limit=options.seconds)

    def choose(game: papan.Game) -> str:
        move = engine.get_best_move(draughts.StandardBoard.from_fen(game.position.split(":H")[0]))
        return "x".join(str(square + 1) for square in move.square_list)

    agent = papan.AlphaBeta(seconds=options.seconds)
    report(
        "py-draughts TurboEngine", "dam_haji(preset=international)", agent, choose, options.games
    )


def against_baseline(rules: str, options: argparse.Namespace) -> None:
    command = [sys.executable, "-c", SERVER, rules, str(options.their_seconds or options.seconds)]
    paths, pipe = os.environ | {"PYTHONPATH": options.folder}, subprocess.PIPE
    with subprocess.Popen(command, env=paths, stdin=pipe, stdout=pipe, text=True) as server:

        def choose(game: papan.Game) -> int:
            assert server.stdout
            print(" ".join(map(str, game.actions)), file=server.stdin, flush=True)
            return int(server.stdout.readline())

        agent = papan.AlphaBeta(seconds=options.seconds)
        report("the baseline", rules, agent, choose, options.games, options.opening)


def baseline(options: argparse.Namespace) -> None:
    default = ["dam_haji(preset=international)", "dam_haji", "dam", "dam(preset=english)"]
    for rules in options.rules or default:
        against_baseline(rules, options)


def kings(options: argparse.Namespace) -> None:
    """How often more short kings beat fewer, from random squares where neither side can capture."""
    agent, rules, rng = papan.AlphaBeta(nodes=20_000), "dam(preset=english)", random.Random(1)
    for more in (2, 3):
        wins: list[bool] = []
        while len(wins) < options.games:
            pieces = [f"K{square}" for square in rng.sample(range(1, 33), 2 * more - 1)]
            board = f"W{','.join(pieces[:more])}:B{','.join(pieces[more:])}"
            game, other = (papan.Game(rules, f"{mover}:{board}") for mover in "WB")
            if not (game.is_over or game.must_capture or other.must_capture):
                player = game.player
                while not game.is_over:
                    game.apply(agent.choose(game))
                wins.append(game.returns[player] == 1)
        print(f"{more} kings against {more - 1}: {sum(wins)} of {len(wins)} won")


def main() -> None:
    parts = {part.__name__: part for part in [levels, rules, outside, baseline, kings]}
    parser = argparse.ArgumentParser(description="Measure the agents' strength with duels.")
    parser.add_argument("part", choices=parts)
    parser.add_argument("--games", type=int, default=200, help="pacheh plays ten times as many")
    parser.add_argument("--seconds", type=float, default=0.005, help="for each move")
    parser.add_argument("--their-seconds", type=float, help="if the baseline's differ")
    parser.add_argument("--folder", help="where the baseline is")
    parser.add_argument(
        "--opening", type=int, default=4, help="random moves, in levels and baseline"
    )
    parser.add_argument("--rules", nargs="+", help="only these")
    parser.add_argument("--levels", nargs="+", type=int, default=range(1, 7))
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()
