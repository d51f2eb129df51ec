"""Threads, finalisers and forks may share papan's objects. A call works, or waits."""

import faulthandler
import operator
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import papan


@pytest.fixture(autouse=True)
def switch_often_and_end_a_deadlock():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    faulthandler.dump_traceback_later(120, exit=True, file=sys.__stderr__)
    yield
    faulthandler.cancel_dump_traceback_later()
    sys.setswitchinterval(interval)


def together(*calls, times):
    """Repeats each call on a thread of its own, and gives all that each returned."""
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: [call() for _ in range(times)], calls))


def test_a_game_moves_while_it_is_read_and_saved(tmp_path):
    game, path = papan.Game("dam"), tmp_path / "game.json"
    together(
        lambda: [(game.apply("c3-d4"), game.undo()) for _ in range(50)],
        lambda: game.save(path),
        lambda: (game.board, game.meaning(0), game.observation(), game.replay(2)),
        lambda: setattr(game, "tags", {"Site": "Melaka"}),
        times=50,
    )
    assert papan.Game.load(path).history in [[], ["c3-d4"]]
    assert game.history == []


def test_long_move_lists_are_each_played_whole():
    game = papan.Game("dam(king=short,quiet_limit=0)", "W:WKa1:BKh8")
    moves = "a1-b2 h8-g7 b2-a1 g7-h8 " * 3000
    together(*[lambda: game.play(moves)] * 2, times=2)
    assert game.history == moves.split() * 4


def test_games_and_rngs_are_compared_both_ways_round():
    for a, b in [(papan.Game("dam"), papan.Game("dam")), (papan.Rng(1), papan.Rng(1))]:
        comparisons = [partial(operator.eq, *pair) for pair in [(a, b), (b, a), (a, a)]]
        answers = together(*comparisons, times=5000)
        assert all(map(all, answers))


def test_a_shared_rng_gives_each_draw_once():
    game, shared, alone = papan.Game("apit"), papan.Rng(1), papan.Rng(1)
    draws = together(*[lambda: game.random_action(shared)] * 4, times=5000)
    wanted = sorted(game.random_action(alone) for _ in range(20_000))
    assert (sorted(draw for part in draws for draw in part), shared) == (wanted, alone)


def test_a_batch_is_read_while_it_steps():
    batch = papan.Batch("dam", size=256)
    together(
        lambda: batch.step(batch.random_actions()),
        lambda: (batch.observation, batch.action_mask, batch.game(0)),
        times=40,
    )
    observations, masks = papan.observe(map(batch.game, range(256)))
    assert (batch.observation == observations).all()
    assert (batch.action_mask == masks).all()


def test_an_argument_or_a_finaliser_may_use_the_same_object():
    batch, game = papan.Batch("dam", size=3), papan.Game("chongkak")
    batch.step(batch.action_mask[slot].argmax() for slot in range(3))
    assert batch.game(2).num_moves == 1

    class Meddler:
        def __index__(self):
            return game.legal_actions()[0]

        def __del__(self):
            game.tags["Moves"] = str(game.num_moves)

    game.tags["old"] = meddler = Meddler()
    game.apply(meddler)
    del meddler
    game.tags = {}
    assert game.tags == {"Moves": "1"}


def test_threads_share_out_the_games_of_a_file(tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text("".join(f'[Round "{n}"]\n1. c3-d4 *\n' for n in range(200)))
    games = papan.read_pdn(path, "dam")
    parts = together(*[lambda: int(next(games).tags["Round"])] * 4, times=50)
    assert sorted(n for part in parts for n in part) == list(range(200))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs named pipes")
def test_one_thread_feeds_a_pipe_that_another_reads(tmp_path):
    game, pipe = papan.Game("dam"), tmp_path / "pipe"
    game.play("c3-d4")
    game.tags["Notes"] = "x" * 200_000
    os.mkfifo(pipe)
    assert together(lambda: game.save(pipe), lambda: papan.Game.load(pipe), times=1)[1] == [game]
    _, [games] = together(
        lambda: papan.write_pdn(pipe, [game] * 2), lambda: list(papan.read_pdn(pipe)), times=1
    )
    assert [again.history for again in games] == [["c3-d4"]] * 2


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_during_a_step_gets_a_whole_batch():
    # The games are cut off together before any can end, so all always have the same player.
    batch, done = papan.Batch("apit", size=20_000, max_moves=10), threading.Event()

    def step():
        while not done.is_set():
            batch.step(batch.random_actions())

    with ThreadPoolExecutor(1) as threads:
        stepping = threads.submit(step)
        try:
            for _ in range(5):
                if (child := os.fork()) == 0:
                    os._exit(len(set(batch.player.tolist())))
                assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 1
        finally:
            done.set()
        stepping.result()


def test_a_step_releases_the_gil():
    batch, has_run = papan.Batch("apit", size=20_000), threading.Event()
    gate = threading.Lock()
    gate.acquire()
    other = threading.Thread(target=lambda: gate.acquire() and has_run.set())
    other.start()
    steps = [batch.random_actions() for _ in range(100)]
    # From here, the other thread can run only when a call lets go of the GIL.
    sys.setswitchinterval(100)
    gate.release()
    for actions in steps:
        batch.step(actions)
        batch.reset()
        if ran := has_run.is_set():
            break
    other.join()
    assert ran


DAEMONS = """
import io, sys, threading, time, papan

class Slow:
    def __index__(self): time.sleep(0.001); return 0
    def write(self, text): time.sleep(0.001)
    def __del__(self, sleep=time.sleep): sleep(0.1)  # The others want the GIL during the exit.

def repeat():
    while True:
        started.set()
        {}

game, slow, started = papan.Game("dam"), Slow(), threading.Event()
sys.modules["last"] = Slow()
for _ in range(3):
    threading.Thread(target=repeat, daemon=True).start()
started.wait()
time.sleep(0.05)
"""


@pytest.mark.parametrize(
    "call",
    [
        "game.board",
        "game.is_legal(slow)",
        "game.save(slow)",
        "game.perft(4)",
        "papan.observe(game for _ in iter(lambda: time.sleep(0.001), 1))",
        "papan.duel('dam', lambda game: time.sleep(0.001) or game.legal_actions()[0], None)",
    ],
)
def test_a_daemon_thread_inside_a_call_lets_the_interpreter_exit(call: str) -> None:
    command = [sys.executable, "-c", DAEMONS.format(call)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
