"""Time papan beside other libraries, most of which play related games and not these.

    pip install . open_spiel pgx mctx dame-rs py-draughts
    python python/benches/peers.py [--baseline FOLDER]

FOLDER holds another build of papan (pip install --target), which is then the only peer.

Each pair takes turns at short runs, and the ratio is the median over those pairs of runs, so that
a noisy machine slows both alike.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import choice, randrange
from typing import Any

import numpy as np

import papan

# Does some work, and returns how many moves, steps or leaves that was.
Work = Callable[[], int]
GAMES = ["chongkak(rounds=20)", "dam", "apit", "pacheh"]
ENGLISH, INTERNATIONAL = "dam(preset=english)", "dam_haji(preset=international)"
PRESETS = ["chongkak(preset=malaysian)", "kalah", "dam_haji", INTERNATIONAL]
WHOLE = [(INTERNATIONAL, 10), ("dam_haji", 8)]
BATCH_SIZE, LARGE_BATCH_SIZE = 1024, 8192
TREES, SIMULATIONS = 256, 100
# Two versions of a module cannot share a process.
SERVER = """
import sys, peers
work = getattr(peers, sys.argv[1])(sys.argv[2], int(sys.argv[3]))
for _ in sys.stdin:
    print(peers.rate(work), flush=True)
"""


def rate(work: Work) -> float:
    started, count = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - started) < 0.2:
        count += work()
    return count / elapsed


def compare(name: str, ours: Work, peer: str, theirs: Work, runs: int = 15) -> None:
    report(name, peer, [(rate(ours), rate(theirs)) for _ in range(runs)])


def report(name: str, peer: str, pairs: list[tuple[float, float]]) -> None:
    our_rate, their_rate = (statistics.median(rates) / 1e6 for rates in zip(*pairs, strict=True))
    ratio = statistics.median(first / second for first, second in pairs)
    print(f"| {name} | {our_rate:.3g} | {peer} | {their_rate:.3g} | {ratio:#.3g} |", flush=True)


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


def our_batch(rules: str, size: int = BATCH_SIZE, threads: int = 1) -> Work:
    batch = papan.Batch(rules, size=size, threads=threads)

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
    games = int(16e6 / papan.simulate(rules, 100).moves.mean())
    return lambda: int(papan.simulate(rules, games, threads=threads, progress=False).moves.sum())


def our_perft(rules: str, depth: int) -> Work:
    return lambda: papan.Game(rules).perft(depth)


def our_whole_perft(rules: str, depth: int) -> Work:
    return lambda: papan.Game(rules).perft(depth, whole=True)


def our_self_play(rules: str) -> Work:
    priors = np.ones((TREES, papan.Game(rules).num_actions), np.float32)
    values, leaves = np.zeros(TREES, np.float32), 0

    def evaluate(observations: Any, masks: Any) -> tuple[Any, Any]:
        nonlocal leaves
        leaves += len(masks)
        return priors[: len(masks)], values[: len(masks)]

    def play() -> int:
        # A simulation that ends in a proof asks for no leaf, and so is not counted.
        before = leaves
        papan.self_play(rules, papan.Puct(evaluate, SIMULATIONS), TREES, progress=False)
        return leaves - before

    return play


def our_mcts(rules: str) -> Work:
    played = papan.simulate(rules, 2)
    games = [played.game(index).at(n) for index in [0, 1] for n in range(played.moves[index])]
    agent = papan.Mcts()
    return lambda: sum(agent.analyse(game).nodes for game in games)


def mctx_search() -> Work:
    import jax
    import mctx
    import pgx

    env, key = pgx.make("connect_four"), jax.random.PRNGKey(1)
    logits, zeros = jax.numpy.zeros((TREES, env.num_actions)), jax.numpy.zeros(TREES)

    def expand(_: None, key: jax.Array, actions: jax.Array, state: pgx.State) -> tuple[Any, Any]:
        after = jax.vmap(env.step)(state, actions)
        reward = after.rewards[np.arange(TREES), state.current_player]
        legal = jax.numpy.where(after.legal_action_mask, logits, -1e9)
        discount = jax.numpy.where(after.terminated, 0.0, -1.0)
        found = mctx.RecurrentFnOutput(
            reward=reward, discount=discount, prior_logits=legal, value=zeros
        )
        return found, after

    @jax.jit
    def search(state: pgx.State) -> jax.Array:
        root = mctx.RootFnOutput(prior_logits=logits, value=zeros, embedding=state)
        return mctx.muzero_policy(None, key, root, expand, SIMULATIONS).action

    start = jax.vmap(env.init)(jax.random.split(key, TREES))
    jax.block_until_ready(search(start))  # The first call compiles.
    return lambda: len(jax.block_until_ready(search(start))) * SIMULATIONS


def openspiel_search(name: str, is_native: bool) -> Work:
    """Its C++ search plays a rollout, and only its Python one can call a network."""
    import pyspiel
    from open_spiel.python.algorithms import mcts

    class Free(mcts.RandomRolloutEvaluator):
        def evaluate(self, state: pyspiel.State) -> list[float]:
            return [0.0, 0.0]

    game = pyspiel.load_game(name)
    if is_native:
        rollout = pyspiel.RandomRolloutEvaluator(1, 1)
        bot = pyspiel.MCTSBot(game, rollout, 1.5, SIMULATIONS, 1000, True, 1, False)
    else:
        bot = mcts.MCTSBot(game, 1.5, SIMULATIONS, Free())
    return lambda: bot.mcts_search(game.new_initial_state()).explore_count


def search() -> None:
    connect_four = mctx_search()
    for rules, name in [("kalah", "mancala"), ("dam", "checkers")]:
        for peer, theirs in [
            ("papan's Mcts", our_mcts(rules)),
            ("mctx on pgx connect_four", connect_four),
            (f"OpenSpiel's C++ MCTS, {name}", openspiel_search(name, True)),
            (f"OpenSpiel's Python MCTS, {name}", openspiel_search(name, False)),
        ]:
            compare(f"self_play, {rules}", our_self_play(rules), peer, theirs, runs=5)


def loops() -> None:
    for rules, peer in zip(GAMES, ["mancala", "checkers", "checkers", "maedn"], strict=True):
        compare(f"Python loop, {rules}", our_loop(rules), f"OpenSpiel {peer}", openspiel_loop(peer))


def international() -> None:
    start, theirs = papan.Game(INTERNATIONAL), py_draughts_loop()
    for name, loop in [("actions", our_hop_loop), ("whole moves", our_whole_move_loop)]:
        compare(f"Python loop by {name}, international", loop(start), "py-draughts", theirs)


def batches() -> None:
    othello = pgx_batch()
    for rules in GAMES:
        compare(f"Batch, {rules}", our_batch(rules), "pgx othello", othello)


def perft() -> None:
    import dame

    english = our_perft(ENGLISH, 11)
    compare("perft 11, English", english, "dame-rs", lambda: dame.perft(dame.Board(), 11), runs=3)
    for rules, depth in WHOLE:
        whole = our_whole_perft(rules, depth)
        compare(f"whole perft {depth}, {rules}", whole, "papan's English perft", english, runs=5)


def presets() -> None:
    for rules in PRESETS:
        peer = "dam" if rules.startswith("dam") else GAMES[0]
        ours, theirs = our_simulation(rules, 1), our_simulation(peer, 1)
        compare(f"simulate, {rules}", ours, f"papan's {peer}", theirs, runs=5)


def threads() -> None:
    for rules in GAMES:
        two, one = our_simulation(rules, 2), our_simulation(rules, 1)
        compare(f"simulate on 2 threads, {rules}", two, "papan on 1 thread", one)
    for rules in GAMES:
        for size in [BATCH_SIZE, LARGE_BATCH_SIZE]:
            two, one = our_batch(rules, size, 2), our_batch(rules, size, 1)
            compare(f"Batch of {size} on 2 threads, {rules}", two, "papan on 1 thread", one)


def baseline(folder: str) -> None:
    paths = os.environ | {"PYTHONPATH": os.pathsep.join([folder, str(Path(__file__).parent)])}
    pipe = subprocess.PIPE
    works = [("Batch", our_batch, rules, BATCH_SIZE) for rules in GAMES + PRESETS]
    works += [("simulate", our_simulation, rules, 1) for rules in GAMES + PRESETS]
    works += [("perft 11", our_perft, ENGLISH, 11)]
    works += [(f"whole perft {depth}", our_whole_perft, rules, depth) for rules, depth in WHOLE]
    for name, make, rules, number in works:
        command = [sys.executable, "-c", SERVER, make.__name__, rules, str(number)]
        ours, pairs = make(rules, number), []
        with subprocess.Popen(command, env=paths, stdin=pipe, stdout=pipe, text=True) as server:
            assert server.stdin
            assert server.stdout
            for _ in range(15):
                print(file=server.stdin, flush=True)
                theirs = float(server.stdout.readline())
                pairs.append((rate(ours), theirs))
        report(f"{name}, {rules}", "the baseline", pairs)


def main() -> None:
    works = [loops, international, batches, perft, presets, search, threads]
    parts = {part.__name__: part for part in works}
    parser = argparse.ArgumentParser(description="Time papan beside other libraries.")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--baseline", metavar="FOLDER", help="time only another build of papan")
    options = parser.parse_args()
    print("| Work | Millions a second | Peer | Millions a second | Ratio |\n|---|---|---|---|---|")
    if options.baseline:
        return baseline(options.baseline)
    for name in [options.only] if options.only else parts:
        parts[name]()


if __name__ == "__main__":
    main()
