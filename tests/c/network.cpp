// Search with a network, and self-play, through the wrapper and so through C.
#include <algorithm>
#include <numeric>
#include <papan.hpp>

#include "check.h"
#include "throws.h"

static void likes_hole_c(const papan_leaves &leaves) {
    CHECK(leaves.observation_size == 28 && leaves.num_actions == 6);
    std::fill_n(leaves.values, leaves.count * leaves.num_players, 0.0f);
    for (std::size_t row = 0; row < leaves.count; row++) {
        CHECK(leaves.action_masks[row * 6 + 2] == (leaves.observations[row * 28 + 2] > 0));
        leaves.priors[row * 6 + 2] = 1;
    }
}

static int32_t refuses(void *, const papan_leaves *) { return 1; }

int main() {
    const papan::Game kalah("kalah");
    const papan::Agent agent = papan::Agent::puct(likes_hole_c, 10);
    CHECK(agent.choose(kalah) == 2 && agent.analyse(kalah).visits.at(2) == 10);
    CHECK(papan::Duel(kalah, 4).run(agent, std::nullopt).games() == 4);

    papan::SelfPlay plan(kalah, 3);
    plan.set_noise(0);
    const papan::SelfPlayData data = plan.run(agent);
    const std::size_t rows = data.game_indices().size();
    CHECK(data.game_indices().back() == 2 && data.game(2).is_over() && data.policies().at(2) == 1);
    CHECK(data.observations().size() == 28 * rows && data.action_masks().size() == 6 * rows);
    CHECK(data.returns().size() == 2 * rows && data.returns()[0] == data.game(0).returns()[0]);

    // The simulation keeps the network alive.
    papan::Simulation simulation(kalah, 2, 1);
    simulation.set_agent(0, papan::Agent::puct(likes_hole_c, 10));
    CHECK(simulation.game(0).actions().at(0) == 2);

    CHECK(throws(PAPAN_BAD_ARGUMENT, "with a network", [&] { plan.run(papan::Agent::mcts(1)); }));
    CHECK(throws(PAPAN_BAD_ARGUMENT, "values must be from -1 to 1",
                 [&] { plan.run(papan::Agent::puct([](const papan_leaves &) {})); }));
    CHECK(throws(PAPAN_IO_ERROR, "no model", [&] {
        plan.run(papan::Agent::puct(
            [](const papan_leaves &) { throw papan::Error(PAPAN_IO_ERROR, "no model"); }));
    }));

    papan_agent *refusing;
    papan::Action action;
    OK(papan_agent_new_puct(refuses, nullptr, 1, 1.5, 1, 1, &refusing));
    FAILS(papan_agent_choose(refusing, kalah.get(), nullptr, nullptr, &action), PAPAN_STOPPED,
          "network");
    papan_agent_free(refusing);
}
