"""Ctrl-C stops a call that is long or that waits, and nothing has changed."""

import itertools
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import papan

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it needs timers and named pipes")
SHUFFLE = "a1-b2 h8-g7 b2-a1 g7-h8 "


def kings():
    return papan.Game("dam(king=short,quiet_limit=0)", "W:WKa1:BKh8")


@contextmanager
def interrupted(first=lambda: None):
    """Sends Ctrl-C in a moment, and expects it. Its handler calls `first`."""

    def handler(*_):
        first()
        raise KeyboardInterrupt

    earlier = signal.signal(signal.SIGALRM, handler)
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


@pytest.mark.parametrize("is_held_open", [False, True])
@pytest.mark.parametrize(
    "call",
    [
        lambda game, pipe: papan.Game.load(pipe),
        lambda game, pipe: list(papan.read_pdn(pipe)),
        lambda game, pipe: game.save(pipe),
        lambda game, pipe: papan.write_pdn(pipe, game),
    ],
)
def test_a_wait_on_a_pipe_stops(call, is_held_open, tmp_path):
    game, pipe = kings(), tmp_path / "pipe"
    game.tags["Notes"] = "x" * 200_000
    os.mkfifo(pipe)
    held = os.open(pipe if is_held_open else os.devnull, os.O_RDWR)
    with interrupted():
        call(game, pipe)
    os.close(held)


def test_a_long_move_list_stops_and_the_handler_may_use_the_game():
    game, moves = kings(), SHUFFLE * 1_000_000
    with interrupted(lambda: game.apply("a1-b2")):
        game.play(moves)
    assert game.history == ["a1-b2"]


def test_a_long_saved_game_stops_before_its_bad_end(tmp_path):
    moves = '"a1-b2","h8-g7","b2-a1","g7-h8",' * 1_000_000
    record, path = kings().to_json().replace("[]", f'[{moves}"bad"]'), tmp_path / "game.json"
    path.write_text(record)
    for call in [lambda: papan.Game.from_json(record), lambda: papan.Game.load(path)]:
        faults = []
        with interrupted():
            try:
                call()
            except BaseException as error:
                faults.append(type(error))
                raise
        assert faults == [KeyboardInterrupt]


def test_a_handler_cannot_reenter_a_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    held = os.open(pipe, os.O_RDWR)
    games = papan.read_pdn(pipe)

    def reenter():
        with pytest.raises(RuntimeError, match="in the middle of reading"):
            next(games)

    with interrupted(reenter):
        next(games)
    os.close(held)


def test_a_stopped_read_does_not_pass_for_the_end_of_the_file(tmp_path: Path) -> None:
    os.mkfifo(pipe := tmp_path / "pipe")
    with pipe.open("r+b", buffering=0) as held:
        games = papan.read_pdn(pipe, "dam")
        held.write(b"1. c3-d4 ")
        with interrupted():
            next(games)
    for _ in range(2):
        with pytest.raises(RuntimeError, match="was stopped"):
            next(games)


def test_observe_stops():
    with interrupted():
        papan.observe(itertools.repeat(kings()))


def test_the_first_array_runs_no_import_that_ctrl_c_could_break():
    program = """
import builtins, papan
game = papan.Game("dam")
def stop(*_): raise KeyboardInterrupt
builtins.__import__ = stop
print(papan.observe([game])[0].shape)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert done.stdout.strip() == b"(1, 8, 8, 8)"


MANY_CHAINS = (
    "W:WK1,K7,K23,K31,K42,K66,K67,K70:"
    "B9,10,12,13,14,16,17,20,25,26,28,29,33,36,37,39,46,48,49,50,52,53,61,62,63,64,65,K72"
)


@pytest.mark.parametrize("choice", ["most", "free"])
@pytest.mark.parametrize(
    "call",
    [
        lambda game: papan.simulate(game, games=10**7, threads=1),
        lambda game: papan.simulate(game, games=10**7, threads=2),
        lambda game: game.perft(20),
        lambda game: game.perft(20, whole=True),
    ],
)
def test_work_on_very_many_chains_stops(call, choice):
    game = papan.Game("dam_haji", MANY_CHAINS, choice=choice)
    with interrupted():
        call(game)
