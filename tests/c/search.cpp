// Long work: the agents, simulations, duels and the solver, and the callbacks that stop them.
#include <algorithm>
#include <numeric>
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

static void an_analysis_has_what_its_search_saw() {
    const papan::Game chain("dam", "W:Wa1:Bb2,d4"), dam("dam"), pacheh("pacheh");
    const papan::Analysis deep = papan::Agent::alpha_beta(4).analyse(chain);
    CHECK(deep.best == chain.to_action("a1xc3") && deep.line.size() == 2 && deep.value > 999);
    CHECK(deep.depth > 0 && deep.visits.empty());
    CHECK(deep.text.find("a1xc3xe5") != std::string::npos && deep.moves == "a1xc3xe5");

    const papan::Agent mcts = papan::Agent::mcts(50);
    const papan::Analysis wide = mcts.analyse(dam);
    CHECK(wide.best == mcts.choose(dam) && wide.depth == 0 && wide.nodes == 50);
    CHECK(wide.visits.size() == dam.legal_actions().size());
    CHECK(std::accumulate(wide.visits.begin(), wide.visits.end(), uint64_t{0}) == 50);

    papan_analysis *analysis;
    papan::Action action;
    CHECK(!mcts.analyse(pacheh).best);
    OK(papan_agent_analyse(mcts.get(), pacheh.get(), nullptr, nullptr, &analysis));
    FAILS(papan_analysis_best(analysis, &action), PAPAN_ILLEGAL_MOVE, "a throw is due");
    papan_analysis_free(analysis);

    const auto at_once = [](uint64_t, uint64_t) { return true; };
    CHECK(dam.is_legal(papan::Agent::alpha_beta(40).analyse(dam, at_once).best.value()));
}

static void an_agent_takes_a_repetition_as_a_draw() {
    papan::Game game("dam(preset=english)", "W:WK15,K29:BK32");
    game.play("29-25 32-28 25-29 28-32");
    const papan::Agent agent = papan::Agent::alpha_beta(1);
    const std::vector<double> values = agent.values(game);
    CHECK(std::count(values.begin(), values.end(), 0) == 1);
}

static void the_computer_plays_a_whole_turn() {
    papan::Game chain("dam", "W:Wa1:Bb2,d4"), pacheh("pacheh");
    papan::Rng rng(7);
    const papan::Agent computer = papan::Agent::computer(1);
    CHECK(computer.play_turn(chain, rng) == 2 && chain.is_over());
    CHECK(throws(PAPAN_ILLEGAL_MOVE, "over", [&] { computer.play_turn(chain, rng); }));
    const std::size_t played = computer.play_turn(pacheh, rng);
    CHECK(played == pacheh.num_moves() && pacheh.player() == 1);
    CHECK(rng.state() != papan::Rng(7).state());
}

static void a_duels_results_agree_with_its_games() {
    papan::Duel duel(papan::Game("dam"), 3);
    duel.set_threads(2);
    duel.set_opening_moves(2);
    const papan::DuelResults results = duel.run(papan::Agent::alpha_beta(4), std::nullopt);
    CHECK(results.games() == 4 && results.wins() == 4 && results.distinct() == 4);
    CHECK(results.draws() == 0 && results.losses() == 0 && results.unfinished() == 0);
    CHECK(results.score() > 0.99 && results.elo() > 1000);
    CHECK(results.interval().first < results.interval().second);
    CHECK(results.winners() == std::vector<int8_t>({0, 1, 0, 1}));
    CHECK(results.points() == std::vector<double>(4, 1));
    CHECK(results.moves().at(3) == results.game(3).num_moves());
    CHECK(results.game(0).at(2) == results.game(1).at(2));
    CHECK(results.reasons().size() == 4 &&
          results.reasons().at(3) == results.game(3).outcome()->reason);
    CHECK(results.scores().size() == 8 && results.scores().at(7) == results.game(3).score(1));
    CHECK(results.summary().find("won 4") != std::string::npos);
    duel.set_max_moves(0);
    CHECK(throws(PAPAN_BAD_ARGUMENT, "max_moves", [&] { duel.run(std::nullopt, std::nullopt); }));
}

static void a_function_plays_in_a_duel_or_throws_out_of_it() {
    papan::Duel duel(papan::Game("dam"), 2);
    duel.set_opening_moves(0);
    duel.set_max_moves(2);
    std::vector<papan::Game> seen;
    const papan::DuelResults results = duel.run(std::nullopt, [&](const papan::Game &game) {
        seen.push_back(game);
        return game.legal_actions()[0];
    });
    CHECK(results.unfinished() == 2 && seen.size() == 2);
    CHECK(seen[0] == results.game(0).at(1) && seen[1] == results.game(1).at(0));

    const auto illegal = [](const papan::Game &) { return papan::Action{65535}; };
    const auto fails = [](const papan::Game &) -> papan::Action {
        throw papan::Error(PAPAN_IO_ERROR, "mine");
    };
    CHECK(throws(PAPAN_ILLEGAL_MOVE, "game 0, the agent", [&] { duel.run(illegal, fails); }));
    CHECK(throws(PAPAN_IO_ERROR, "mine", [&] { duel.run(fails, illegal); }));
    CHECK(throws(PAPAN_IO_ERROR, "mine", [&] { duel.run(std::nullopt, fails); }));
    papan::Action (*none)(const papan::Game &) = nullptr;
    CHECK(throws(PAPAN_NULL_POINTER, "function", [&] { duel.run(none, std::nullopt); }));
}

static void a_strategy_in_c_is_checked() {
    const papan::Duel duel(papan::Game("dam"), 2);
    const papan::Agent agent = papan::Agent::computer();
    int32_t answer = 1;
    const papan_next_action silent = [](void *context, const papan_game *, uint16_t *) {
        return *static_cast<int32_t *>(context);
    };
    papan_strategy strategy{nullptr, silent, &answer};
    papan_duel_results *results = nullptr;
    const auto run = [&] {
        return papan_duel_run(duel.get(), &strategy, nullptr, nullptr, nullptr, &results);
    };
    FAILS(run(), PAPAN_STOPPED, "the player stopped");
    answer = 0;
    FAILS(run(), PAPAN_ILLEGAL_MOVE, "the agent to move at");
    strategy.agent = agent.get();
    FAILS(run(), PAPAN_BAD_ARGUMENT, "both an agent and a function");
    CHECK(!results);
}

static void a_round_is_solved_or_bounded() {
    CHECK(papan::solve(papan::Game("chongkak(holes=5)"), 0, 0, 0, 2).lower == 20);
    papan::Game game("chongkak(holes=4,rounds=1)");
    papan_solution *solution;
    int32_t lower, upper;
    OK(papan_game_solve(game.get(), 0, 0, 0, 1, nullptr, nullptr, nullptr, &solution));
    OK(papan_solution_bounds(solution, &lower, &upper));
    for (auto action : papan::detail::list<papan::Action>(papan_solution_line, solution))
        game.apply(action);
    CHECK(lower == 8 && upper == 8 && game.is_over() && game.score(0) == 20);
    papan_solution_free(solution);

    OK(papan_game_solve(papan::Game("chongkak").get(), 1, 0, 0, 1, nullptr, stop, nullptr,
                        &solution));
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
    CHECK(results.interval(1).second == 1 && results.interval(PAPAN_DRAW).first == 0);
    CHECK(throws(PAPAN_BAD_ARGUMENT, "no player 2", [&] { results.interval(2); }));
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
    const papan::Solution worse = papan::solve(game, 1, 0, 0, 1, {}, game.to_action("a"));
    CHECK(worse.upper < 8 && worse.line.at(0) == game.to_action("a"));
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
    CHECK(stops_and_rethrows([&](const Progress &call) { dam.perft(30, call); }));
    CHECK(stops_and_rethrows([&](const Progress &call) { dam.perft_whole(30, call); }));
    CHECK(stops_and_rethrows([&](const Progress &call) { agent.choose(dam, call); }));
    CHECK(stops_and_rethrows([&](const Progress &call) { agent.values(dam, call); }));
    CHECK(stops_and_rethrows([&](const Progress &call) { simulation.run(call); }));
    CHECK(stops_and_rethrows([&](const Progress &call) { simulation.game(0, call); }));
    CHECK(stops_and_rethrows(
        [&](const Progress &call) { papan::Duel(dam).run(agent, agent, call); }));
    papan::Game game = dam;
    papan::Rng rng(1);
    CHECK(stops_and_rethrows([&](const Progress &call) { agent.play_turn(game, rng, call); }));
    CHECK(game == dam);
    CHECK(rethrows([&](const Progress &call) { agent.analyse(dam, call); }));
    // A solver that is stopped succeeds, so its solution must be freed on the way out.
    CHECK(rethrows([&](const Progress &call) { papan::solve(chongkak, 1, 0, 0, 1, call); }));
    CHECK(dam.perft(5, [](uint64_t, uint64_t) { return false; }) == 7361);
}

int main() {
    both_agents_take_the_double_jump();
    an_agent_plays_in_a_simulation();
    an_analysis_has_what_its_search_saw();
    an_agent_takes_a_repetition_as_a_draw();
    the_computer_plays_a_whole_turn();
    a_duels_results_agree_with_its_games();
    a_function_plays_in_a_duel_or_throws_out_of_it();
    a_strategy_in_c_is_checked();
    a_round_is_solved_or_bounded();
    the_wrapper_simulates();
    the_wrapper_solves();
    a_callback_stops_the_work_or_throws_out_of_it();
}
