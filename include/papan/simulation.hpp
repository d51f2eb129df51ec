// Many games from one position, and their results.
#ifndef PAPAN_SIMULATION_HPP
#define PAPAN_SIMULATION_HPP

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "agent.hpp"
#include "game.hpp"

namespace papan {

class Results {
  public:
    // For each game, the player who won, or PAPAN_DRAW or PAPAN_UNFINISHED.
    std::vector<std::int8_t> winners() const {
        return detail::list<std::int8_t>(papan_results_winners, get());
    }
    std::vector<std::uint64_t> moves() const {
        return detail::list<std::uint64_t>(papan_results_moves, get());
    }
    // Game by game, with an entry for each player.
    std::vector<std::uint32_t> scores() const {
        return detail::list<std::uint32_t>(papan_results_scores, get());
    }
    // For the share of games with this winner, which may be PAPAN_DRAW or PAPAN_UNFINISHED.
    std::pair<double, double> interval(std::int32_t winner) const {
        std::pair<double, double> ends;
        check(papan_results_interval(get(), winner, &ends.first, &ends.second));
        return ends;
    }
    std::string summary() const { return detail::text(papan_results_summary, get()); }
    const papan_results *get() const noexcept { return handle_.get(); }

  private:
    friend class Simulation;
    explicit Results(papan_results *handle) : handle_(handle, papan_results_free) {}

    // Results never change, so copies can share them.
    std::shared_ptr<papan_results> handle_;
};

// A plan to play many games. It can be moved, but not copied.
class Simulation {
  public:
    Simulation(const Game &start, detail::Unsigned<std::size_t> games,
               detail::Unsigned<std::uint64_t> seed)
        : handle_(
              detail::value<papan_simulation *>(papan_simulation_new, start.get(), games, seed)) {}

    void set_max_moves(detail::Unsigned<std::uint64_t> max_moves) {
        check(papan_simulation_set_max_moves(get(), max_moves));
    }
    void set_threads(detail::Unsigned<std::uint32_t> threads) {
        check(papan_simulation_set_threads(get(), threads));
    }
    void set_first_game(detail::Unsigned<std::uint64_t> first_game) {
        check(papan_simulation_set_first_game(get(), first_game));
    }
    // With no agent, the player plays at random.
    void set_agent(std::uint32_t player, const std::optional<Agent> &agent) {
        // C would take an agent that has been moved from for none.
        if (agent && !agent->get()) throw Error(PAPAN_NULL_POINTER, "agent is NULL");
        std::optional<Agent> &kept = agents_[player];
        check(papan_simulation_set_agent(get(), player, agent ? agent->get() : nullptr));
        kept = agent;
    }

    Results run(const Progress &progress = {}) const {
        return detail::with_progress(progress, [&](papan_progress callback, void *context) {
            return Results(
                detail::value<papan_results *>(papan_simulation_run, get(), callback, context));
        });
    }
    // Plays one of the games again, with its history.
    Game game(std::size_t index, const Progress &progress = {}) const {
        return detail::with_progress(progress, [&](papan_progress callback, void *context) {
            return Game::adopt(detail::value<papan_game *>(papan_simulation_game, get(), index,
                                                           callback, context));
        });
    }

    papan_simulation *get() noexcept { return handle_.get(); }
    const papan_simulation *get() const noexcept { return handle_.get(); }

  private:
    detail::Handle<papan_simulation, papan_simulation_free> handle_;
    // Their networks must last as long as the handle.
    std::map<std::uint32_t, std::optional<Agent>> agents_;
};

} // namespace papan

#endif // PAPAN_SIMULATION_HPP
