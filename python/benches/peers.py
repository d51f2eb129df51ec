"""Time papan beside other libraries, most of which play related games and not these.

    pip install . open_spiel pgx dame-rs py-draughts
    python python/benches/peers.py

Each pair takes turns at short runs, and the ratio is the median over those pairs of runs, so that
a noisy machine slows both alike.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from random import choice, randrange

import papan

# Does some work, and returns how many moves, steps or leaves that was.
Work = Callable[[], int]
GAMES = ["chongkak(rounds=20)", "dam", "apit", "pacheh"]
BATCH_SIZE = 1024


def rate(work: Work, seconds: float) -> float:
    started, count = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < seconds:
        count += work()
    return count / elapsed


def compare(name: str, ours: Work, peer: str, theirs: Work, runs: int = 15) -> None:
    pairs = [(rate(ours, 0.2), rate(theirs, 0.2)) for _ in range(runs)]
    our_rate, their_rate = (statistics.median(rates) / 1e6 for rates in zip(*pairs, strict=True))
    ratio = statistics.median(first / second for first, second in pairs)
    print(f"| {name} | {our_rate:.3g} | {peer} | {their_rate:.3g} | {ratio:.1f} |", flush=True)


def our_loop(rules: str) -> Work:
    start, rng = papan.Game(rules), papan.Rng(1)
    has_chance = start.is_chance

    def play() -> int:
        game, moves = start.copy(), 0
        while not game.is_over:
            if has_chance and game.is_chance:
                game.throw(rng)
            else:
                game.apply(choice(game.legal_actions()))
                moves += 1
        return moves

    return play


def openspiel_loop(name: str) -> Work:
    import pyspiel

    game = pyspiel.load_game(name)
    has_chance = game.max_chance_outcomes() > 0

    def play() -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            if has_chance and state.is_chance_node():
                # Its die is fair, so the cheapest way to throw is also a right one.
                state.apply_action(randrange(6))
            else:
                state.apply_action(choice(state.legal_actions()))
                moves += 1
        return moves

    return play


def our_hop_loop(start: papan.Game) -> Work:
    def play() -> int:
        game, moves = start.copy(), 0
        while actions := game.legal_actions():
            game.apply(choice(actions))
            moves += not game.is_mid_chain  # A chain counts once, as in py-draughts.
        return moves

    return play


def our_whole_move_loop(start: papan.Game) -> Work:
    def play() -> int:
        game, moves = start.copy(), 0
        while legal := game.whole_moves():
            game.apply_whole(choice(legal))
            moves += 1
        return moves

    return play


def py_draughts_loop() -> Work:
    from draughts import StandardBoard

    start = StandardBoard()

    def play() -> int:
        board, moves = start.copy(), 0
        # Its `game_over` would list the moves twice, and test for draws that papan does not have.
        while not board.is_25_moves_rule and (legal := board.legal_moves):
            board.push(choice(legal))
            moves += 1
        return moves

    return play


def our_batch(rules: str) -> Work:
    batch = papan.Batch(rules, size=BATCH_SIZE)

    def step() -> int:
        batch.step(batch.random_actions())
        return min(len(batch.observation), len(batch.action_mask), len(batch.rewards))

    return step


def pgx_batch() -> Work:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make("othello")
    step_all = jax.vmap(auto_reset(env.step, env.init))

    @jax.jit
    def random_step(state: pgx.State, key: jax.Array) -> tuple[pgx.State, jax.Array]:
        key, choosing, resetting = jax.random.split(key, 3)
        actions = jax.random.categorical(choosing, jax.numpy.log(state.legal_action_mask))
        return step_all(state, actions, jax.random.split(resetting, BATCH_SIZE)), key

    key = jax.random.PRNGKey(1)
    carried = jax.vmap(env.init)(jax.random.split(key, BATCH_SIZE)), key

    def step() -> int:
        nonlocal carried
        carried = jax.block_until_ready(random_step(*carried))
        return BATCH_SIZE

    step()  # The first call compiles.
    return step


def our_simulation(rules: str, threads: int) -> Work:
    games = int(8e6 / papan.simulate(rules, 100).moves.mean())
    return lambda: int(papan.simulate(rules, games, threads=threads).moves.sum())


def loops() -> None:
    for rules, peer in zip(GAMES, ["mancala", "checkers", "checkers", "maedn"], strict=True):
        compare(f"Python loop, {rules}", our_loop(rules), f"OpenSpiel {peer}", openspiel_loop(peer))


def international() -> None:
    start, theirs = papan.Game("dam_haji(preset=international)"), py_draughts_loop()
    for name, loop in [("actions", our_hop_loop), ("whole moves", our_whole_move_loop)]:
        compare(f"Python loop by {name}, international", loop(start), "py-draughts", theirs)


def batches() -> None:
    othello = pgx_batch()
    for rules in GAMES:
        compare(f"Batch, {rules}", our_batch(rules), "pgx othello", othello)


def perft() -> None:
    import dame

    game = papan.Game("dam(preset=english)")
    ours, theirs = (lambda: game.perft(11)), (lambda: dame.perft(dame.Board(), 11))
    compare("perft 11, English dam", ours, "dame-rs", theirs, runs=3)


def threads() -> None:
    for rules in GAMES:
        two, one = our_simulation(rules, 2), our_simulation(rules, 1)
        compare(f"simulate on 2 threads, {rules}", two, "papan on 1 thread", one)


def main() -> None:
    parts = {part.__name__: part for part in [loops, international, batches, perft, threads]}
    parser = argparse.ArgumentParser(description="Time papan beside other libraries.")
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    print("| Work | Millions a second | Peer | Millions a second | Ratio |\n|---|---|---|---|---|")
    for name in [only] if only else parts:
        parts[name]()


if __name__ == "__main__":
    main()
