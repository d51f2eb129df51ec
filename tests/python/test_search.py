import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest

import papan


@pytest.mark.parametrize(
    "agent",
    [papan.Mcts(simulations=500, seed=3), papan.AlphaBeta(depth=4), papan.Computer(4, seed=2)],
)
def test_an_agent_chooses_values_and_pickles(agent):
    game = papan.Game("dam", "W:Wc3:Bb4,d4,f6")
    values = agent.values(game)
    assert list(values) == game.legal_actions()
    assert agent.choose(game) == max(values, key=values.get) == game.to_action("c3xe5")
    for twin in [pickle.loads(pickle.dumps(agent)), copy.deepcopy(agent)]:
        assert (twin, twin.values(game)) == (agent, values)
    assert game.num_moves == 0


@pytest.mark.parametrize(
    "work",
    [
        lambda game: papan.Mcts(seconds=1000).choose(game),
        lambda game: papan.AlphaBeta(depth=100).values(game),
        lambda game: papan.AlphaBeta(depth=100).analyse(game),
        lambda game: papan.simulate(game, agents=[papan.AlphaBeta(depth=100), None]),
    ],
)
def test_a_search_stops_on_ctrl_c(work, ctrl_c):
    with pytest.raises(KeyboardInterrupt):
        work(papan.Game("apit"))


def test_agents_play_in_bulk_and_in_other_processes():
    settings = {"games": 4, "agents": [papan.Mcts(20), papan.AlphaBeta(3)], "rounds": 1}
    results = papan.simulate("chongkak", **settings)
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as executor:
        shared = papan.simulate("chongkak", executor=executor, **settings)
    assert shared.scores.tolist() == results.scores.tolist()
    assert results.game(3).scores == results.scores[3].tolist()


@pytest.mark.parametrize("options", [{}, {"threads": 2}, {"threads": None}])
def test_a_round_is_solved_and_its_line_reaches_the_margin(options):
    game = papan.Game("chongkak", holes=4)
    solution = papan.solve(game, **options)
    assert solution.lower == solution.upper == solution.margin == 8
    for action in solution.line:
        game.apply(action)
    assert (game.board.round, game.scores) == (2, [20, 12])


def test_a_move_is_solved_by_its_text_or_its_action():
    game = papan.Game("chongkak", holes=4)
    solutions = [papan.solve(game, move=move) for move in game.legal_moves()]
    assert solutions == [papan.solve(game, move=action) for action in game.legal_actions()]
    assert [solution.line[0] for solution in solutions] == game.legal_actions()
    assert solutions[0].margin < max(solution.margin for solution in solutions) == 8


def test_an_agent_sees_the_repetitions_of_its_game():
    game, agent = (
        papan.Game("dam(preset=english)", "W:WK15,K29:BK32"),
        papan.AlphaBeta(nodes=20_000),
    )
    game.play("29-25 32-28 25-29 28-32")
    assert agent.values(game)[game.to_action("29-25")] == 0 < agent.analyse(game).value
    while not game.is_over:
        agent.play_turn(game)
    assert game.outcome.winner == 0


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_the_solver_with_its_bounds(ctrl_c, monkeypatch, capsys, threads):
    monkeypatch.setattr(papan._progress, "SECONDS_BEFORE_BAR", 0)
    with pytest.raises(KeyboardInterrupt) as caught:
        papan.solve(papan.Game("chongkak"), threads=threads)
    assert -128 <= caught.value.lower < caught.value.upper <= 128
    assert " nodes" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: papan.Mcts(simulations=0), papan.Error, "simulations must be from 1"),
        (lambda: papan.AlphaBeta(depth=10**6), papan.Error, "depth must be from 1 to 255"),
        (lambda: papan.Computer(7), papan.Error, "level must be from 1 to 6"),
        (lambda: papan.AlphaBeta(seconds=-1), papan.Error, "seconds must be above 0"),
        (lambda: papan.AlphaBeta().choose(papan.Game("pacheh")), papan.Error, "use Mcts"),
        (lambda: papan.Mcts().choose(papan.Game("pacheh")), papan.IllegalMoveError, "throw"),
        (lambda: papan.solve(papan.Game("dam")), papan.Error, "only chongkak"),
        (lambda: papan.solve(papan.Game("kalah"), move="z"), papan.Error, "z"),
        (lambda: papan.solve(papan.Game("kalah"), move=9), papan.IllegalMoveError, "9"),
        (lambda: papan.solve(papan.Game("kalah"), threads=0), papan.Error, "threads must be"),
        (lambda: papan.simulate("dam", agents=[papan.Mcts(seconds=1)] * 2), papan.Error, "seconds"),
        (lambda: papan.simulate("dam", agents=[None, "mcts"]), TypeError, "not str"),
    ],
)
def test_bad_input_is_refused(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
