// Long work: the agents, simulations and the solver, and the callbacks that stop them.
#include <papan.hpp>

#include "check.h"
#include "throws.h"

static int32_t stop(void *, uint64_t done, uint64_t) { return done > 0; }

static void both_agents_take_the_double_jump() {
    const papan::Game game("dam", "W:Wc3:Bb4,d4,f6"), apit("apit");
    for (const papan::Agent &agent : {papan::Agent::mcts(500), papan::Agent::alpha_beta(4)}) {
        const std::vector<double> values = agent.values(game);
        CHECK(game.to_move(agent.choose(game)) == "c3xe5" && values.at(1) > values.at(0));
        papan::Action action;
        FAILS(papan_agent_choose(agent.get(), apit.get(), stop, nullptr, &action), PAPAN_STOPPED,
              "stopped");
    }
}

static void an_agent_plays_in_a_simulation() {
    papan_simulation *simulation;
    papan_results *results;
    OK(papan_simulation_new(papan::Game("dam").get(), 3, 1, &simulation));
    OK(papan_simulation_set_agent(simulation, 1, papan::Agent::alpha_beta(4).get()));
    FAILS(papan_simulation_set_agent(simulation, 0, papan::Agent::mcts(0, 1).get()),
          PAPAN_BAD_ARGUMENT, "seconds");
    FAILS(papan_simulation_set_agent(simulation, 2, nullptr), PAPAN_BAD_ARGUMENT, "no player 2");
    OK(papan_simulation_run(simulation, nullptr, nullptr, &results));
    CHECK(papan::detail::list<int8_t>(papan_results_winners, results) == std::vector<int8_t>(3, 1));
    papan_results_free(results);
    papan_simulation_free(simulation);
}

static void a_round_is_solved_or_bounded() {
    papan::Game game("chongkak(holes=4,rounds=1)");
    papan_solution *solution;
    int32_t lower, upper;
    OK(papan_game_solve(game.get(), 0, 0, 0, nullptr, nullptr, &solution));
    OK(papan_solution_bounds(solution, &lower, &upper));
    for (auto action : papan::detail::list<papan::Action>(papan_solution_line, solution))
        game.apply(action);
    CHECK(lower == 8 && upper == 8 && game.is_over() && game.score(0) == 20);
    papan_solution_free(solution);

    OK(papan_game_solve(papan::Game("chongkak").get(), 1, 0, 0, stop, nullptr, &solution));
    OK(papan_solution_bounds(solution, &lower, &upper));
    CHECK(lower < upper);
    papan_solution_free(solution);
}

static void the_wrapper_simulates() {
    papan::Simulation simulation(papan::Game("dam"), 3, 1);
    simulation.set_threads(2);
    simulation.set_agent(1, papan::Agent::alpha_beta(4));
    const papan::Results results = simulation.run();
    const papan::Game last = simulation.game(2);
    CHECK(results.winners() == std::vector<int8_t>(3, 1));
    CHECK(results.moves().at(2) == last.num_moves() && results.scores().at(5) == last.score(1));
    CHECK(results.summary().find("Player 1 wins") != std::string::npos);
    simulation.set_first_game(2);
    CHECK(simulation.game(0) == last);
    simulation.set_agent(1, std::nullopt);
    CHECK(simulation.game(0) != last);
    simulation.set_max_moves(2);
    CHECK(simulation.run().winners() == std::vector<int8_t>(3, PAPAN_UNFINISHED));
}

static void the_wrapper_solves() {
    papan::Game game("chongkak(holes=4,rounds=1)");
    const papan::Solution solved = papan::solve(game, 1);
    game.play_actions(solved.line);
    CHECK(solved.lower == 8 && solved.upper == 8 && game.is_over() && game.score(0) == 20);
    const papan::Solution bounded = papan::solve(papan::Game("chongkak"), 1, 1000);
    CHECK(bounded.lower < bounded.upper && bounded.line.empty());
}

// `work` would go on for hours.
template <class Work> static bool rethrows(Work work) {
    int calls = 0;
    try {
        work([&](uint64_t, uint64_t) -> bool { throw ++calls; });
    } catch (int thrown) {
        return thrown == 1 && calls == 1;
    }
    return false;
}

template <class Work> static bool stops_and_rethrows(Work work) {
    int calls = 0;
    auto stopped = [&] { work([&](uint64_t, uint64_t) { return ++calls == 2; }); };
    return throws(PAPAN_STOPPED, "stopped", stopped) && calls == 2 && rethrows(work);
}

static void a_callback_stops_the_work_or_throws_out_of_it() {
    using papan::Progress;
    const papan::Game dam("dam"), chongkak("chongkak");
    const papan::Agent agent = papan::Agent::alpha_beta(40);
    papan::Simulation simulation(chongkak, 2, 1);
    simulation.set_max_moves(UINT64_MAX);
    CHECK(stops_and_rethrows([&](const Progress &call) { dam.perft_with_progress(30, call); }));
    CHECK(stops_and_rethrows([&](const Progress &call) { dam.perft_whole(30, call); }));
    CHECK(stops_and_rethrows([&](const Progress &call) { agent.choose_with_progress(dam, call); }));
    CHECK(stops_and_rethrows([&](const Progress &call) { agent.values_with_progress(dam, call); }));
    CHECK(stops_and_rethrows([&](const Progress &call) { simulation.run(call); }));
    CHECK(stops_and_rethrows([&](const Progress &call) { simulation.game(0, call); }));
    // A solver that is stopped succeeds, so its solution must be freed on the way out.
    CHECK(rethrows([&](const Progress &call) { papan::solve(chongkak, 1, 0, 0, call); }));
    CHECK(dam.perft_with_progress(5, [](uint64_t, uint64_t) { return false; }) == 7361);
}

int main() {
    both_agents_take_the_double_jump();
    an_agent_plays_in_a_simulation();
    a_round_is_solved_or_bounded();
    the_wrapper_simulates();
    the_wrapper_solves();
    a_callback_stops_the_work_or_throws_out_of_it();
}
