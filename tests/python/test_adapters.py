"""What the two adapters have in common."""

import random

import pytest

import papan

[CHONGKAK] = [info for info in papan.games() if info.name == "chongkak"]
NAMES = ["chongkak", "Main Chongkak", "congkak", "congklak", "sungka", "kalah"]
NAMES += [f"chongkak(preset={preset})" for preset in CHONGKAK.presets]


@pytest.fixture(params=["openspiel", "pettingzoo"])
def start_of(request):
    if request.param == "openspiel":
        return lambda rules, **options: papan.openspiel.load(rules, **options).start
    return lambda rules, **options: papan.pettingzoo.env(rules, **options).unwrapped.game


@pytest.mark.parametrize("rules", NAMES)
def test_chongkak_is_one_round_by_default(start_of, rules):
    assert start_of(rules) == papan.Game(rules, rounds=1)


@pytest.mark.parametrize("rounds", [0, 3])
def test_rounds_that_are_given_are_kept(start_of, rounds):
    wanted = papan.Game("congkak", rounds=rounds)
    assert start_of("congkak", rounds=rounds) == wanted
    assert start_of(f"congkak( Rounds = {rounds} )") == wanted
    assert start_of(wanted) == wanted


def test_the_one_round_is_that_of_the_position(start_of):
    text = "1:x,3,4/2:3,2,3 1 2"
    assert start_of("chongkak(holes=3)", position=text) == papan.Game(
        "chongkak(holes=3,rounds=2)", text
    )


def test_random_play_of_plain_chongkak_has_a_winner():
    choose = random.Random(1).choice
    state, env = (
        papan.openspiel.load("chongkak").new_initial_state(),
        papan.pettingzoo.env("chongkak"),
    )
    env.reset()
    while not state.is_terminal():
        action = choose(state.legal_actions())
        state.apply_action(action)
        env.step(action)
    assert sorted(state.returns()) == [-1, 1]
    assert list(env.rewards.values()) == state.returns()
