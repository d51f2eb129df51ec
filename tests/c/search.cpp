// The agents and the solver.
#include <papan.hpp>

#include "check.h"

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

int main() {
    both_agents_take_the_double_jump();
    an_agent_plays_in_a_simulation();
    a_round_is_solved_or_bounded();
}
