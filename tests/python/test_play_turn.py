import copy
import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import papan


def test_a_turn_is_a_whole_chain():
    game = papan.Game("dam", "W:Wa1:Bb2,d4")
    assert papan.Computer().play_turn(game) == game.actions
    assert game.history == ["a1xc3", "c3xe5"]
    with pytest.raises(papan.IllegalMoveError, match="over"):
        papan.Computer().play_turn(game)


def test_throws_come_from_the_rng_or_the_random_module():
    game, rng, agent = papan.Game("pacheh"), papan.Rng(7), papan.Computer(1)
    actions = agent.play_turn(game, rng)
    assert (actions, game.player) == (game.actions, 1)
    twin, same = papan.Game("pacheh"), papan.Rng(7)
    for action in actions:
        twin.apply(twin.random_action(same) if twin.is_chance else action)
    assert (twin, same) == (game, rng)
    turns = []
    for _ in range(2):
        random.seed(3)
        turns.append([agent.play_turn(papan.Game("pacheh")) for _ in range(5)])
    assert turns[0] == turns[1]


@pytest.mark.skipif(os.name != "posix", reason="it needs timers")
def test_ctrl_c_changes_nothing_and_the_handler_may_use_the_game():
    game, rng, seen = papan.Game("pacheh"), papan.Rng(7), []
    while game.num_moves < 40 or not game.is_chance:
        game.apply(game.random_action(rng))
    # The turn begins with a throw that leaves a choice.
    while len(game.after(game.random_action(copy.copy(rng))).legal_actions()) < 2:
        game.random_action(rng)
    before = game.copy(), copy.copy(rng)

    def handler(*_):
        seen.append((game.copy(), copy.copy(rng)))
        raise KeyboardInterrupt

    earlier = signal.signal(signal.SIGALRM, handler)
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            papan.Mcts(seconds=1000).play_turn(game, rng)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)
    assert seen == [before] == [(game, rng)]


def test_threads_that_share_a_game_and_an_rng_take_turns():
    agent, game, rng = papan.Mcts(2), papan.Game("pacheh"), papan.Rng(1)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: agent.play_turn(game, rng), range(12)))
    alone, own = papan.Game("pacheh"), papan.Rng(1)
    for _ in range(12):
        agent.play_turn(alone, own)
    assert (game, rng) == (alone, own)


def test_a_turn_ends_while_another_thread_draws_from_its_rng():
    game, rng, ended = (
        papan.Game("pacheh", "3,9,20,31/0,0,0,0 0 - 0", players=2),
        papan.Rng(1),
        threading.Event(),
    )

    def draw():
        other = papan.Game("dam")
        while not ended.is_set():
            other.random_action(rng)

    with ThreadPoolExecutor(2) as pool:
        pool.submit(draw)
        try:
            actions = pool.submit(papan.Mcts(seconds=0.1).play_turn, game, rng).result(timeout=30)
        finally:
            ended.set()
    assert (actions, game.player) == (game.actions, 1)
