// The computer's players.
#ifndef PAPAN_AGENT_HPP
#define PAPAN_AGENT_HPP

#include <cstdint>
#include <memory>
#include <vector>

#include "game.hpp"

namespace papan {

// An opponent. The first budget to run out ends a search, and a budget of 0 is none.
class Agent {
  public:
    static Agent mcts(detail::Whole<std::uint64_t> simulations, double seconds = 0,
                      detail::Whole<std::uint64_t> seed = 1) {
        return Agent(
            detail::value<papan_agent *>(papan_agent_new_mcts, simulations, seconds, seed));
    }
    static Agent alpha_beta(detail::Whole<std::uint32_t> depth,
                            detail::Whole<std::uint64_t> nodes = 0, double seconds = 0,
                            detail::Whole<std::uint64_t> seed = 1) {
        return Agent(
            detail::value<papan_agent *>(papan_agent_new_alpha_beta, depth, nodes, seconds, seed));
    }

    Action choose(const Game &game) const {
        return detail::value<Action>(papan_agent_choose, get(), game.get(), nullptr, nullptr);
    }
    Action choose_with_progress(const Game &game, const Progress &progress) const {
        return detail::with_progress(progress, [&](papan_progress callback, void *context) {
            return detail::value<Action>(papan_agent_choose, get(), game.get(), callback, context);
        });
    }
    std::vector<double> values(const Game &game) const {
        return detail::list<double>(papan_agent_values, get(), game.get(), nullptr, nullptr);
    }
    std::vector<double> values_with_progress(const Game &game, const Progress &progress) const {
        return detail::with_progress(progress, [&](papan_progress callback, void *context) {
            return detail::list<double>(papan_agent_values, get(), game.get(), callback, context);
        });
    }
    const papan_agent *get() const noexcept { return handle_.get(); }

  private:
    explicit Agent(papan_agent *handle) : handle_(handle, papan_agent_free) {}

    // An agent never changes, so copies can share it.
    std::shared_ptr<papan_agent> handle_;
};

} // namespace papan

#endif // PAPAN_AGENT_HPP
