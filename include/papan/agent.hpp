// The computer's players.
#ifndef PAPAN_AGENT_HPP
#define PAPAN_AGENT_HPP

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "game.hpp"

namespace papan {

// What an agent saw in a position.
struct Analysis {
    std::optional<Action> best; // none at a chance node
    double value;
    std::vector<Action> line;
    std::uint64_t nodes;
    std::uint32_t depth;               // 0 unless the search is alpha-beta
    std::vector<std::uint64_t> visits; // for each legal action, if the search is Monte Carlo
    std::string text;
    std::string moves; // the line as texts, with a space between
};

// Fills the priors and the values of some leaves. If it throws, the caller gets that exception.
using Network = std::function<void(const papan_leaves &)>;

// An opponent. The first budget to run out ends a search, and a budget of 0 is none.
class Agent {
  public:
    static Agent mcts(detail::Unsigned<std::uint64_t> simulations, double seconds = 0,
                      detail::Unsigned<std::uint64_t> seed = 1) {
        return Agent(
            detail::value<papan_agent *>(papan_agent_new_mcts, simulations, seconds, seed));
    }
    static Agent alpha_beta(detail::Unsigned<std::uint32_t> depth,
                            detail::Unsigned<std::uint64_t> nodes = 0, double seconds = 0,
                            detail::Unsigned<std::uint64_t> seed = 1) {
        return Agent(
            detail::value<papan_agent *>(papan_agent_new_alpha_beta, depth, nodes, seconds, seed));
    }
    static Agent computer(detail::Unsigned<std::uint32_t> level = 3,
                          detail::Unsigned<std::uint64_t> seed = 1) {
        return Agent(detail::value<papan_agent *>(papan_agent_new_computer, level, seed));
    }

    static Agent puct(Network network, detail::Unsigned<std::uint64_t> simulations = 100,
                      double exploration = 1.5, detail::Unsigned<std::uint32_t> leaves = 1,
                      detail::Unsigned<std::uint64_t> seed = 1) {
        const auto kept = std::make_shared<Network>(std::move(network));
        Agent agent(detail::value<papan_agent *>(papan_agent_new_puct, *kept ? evaluate : nullptr,
                                                 kept.get(), simulations, exploration, leaves,
                                                 seed));
        agent.network_ = kept;
        return agent;
    }

    Action choose(const Game &game, const Progress &progress = {}) const {
        return detail::with_progress(progress, [&](papan_progress callback, void *context) {
            return detail::value<Action>(papan_agent_choose, get(), game.get(), callback, context);
        });
    }
    std::vector<double> values(const Game &game, const Progress &progress = {}) const {
        return detail::with_progress(progress, [&](papan_progress callback, void *context) {
            return detail::list<double>(papan_agent_values, get(), game.get(), callback, context);
        });
    }
    // If `progress` stops the search, the analysis is the best so far.
    Analysis analyse(const Game &game, const Progress &progress = {}) const {
        const auto handle =
            detail::with_progress(progress, [&](papan_progress callback, void *context) {
                return detail::Handle<papan_analysis, papan_analysis_free>(
                    detail::value<papan_analysis *>(papan_agent_analyse, get(), game.get(),
                                                    callback, context));
            });
        const papan_analysis *found = handle.get();
        Analysis analysis{std::nullopt,
                          detail::value<double>(papan_analysis_value, found),
                          detail::list<Action>(papan_analysis_line, found),
                          detail::value<std::uint64_t>(papan_analysis_nodes, found),
                          detail::value<std::uint32_t>(papan_analysis_depth, found),
                          detail::list<std::uint64_t>(papan_analysis_visits, found),
                          detail::text(papan_analysis_text, found),
                          detail::text(papan_analysis_moves, found)};
        if (!analysis.line.empty())
            analysis.best = detail::value<Action>(papan_analysis_best, found);
        return analysis;
    }
    // Returns how many moves and throws it played. They are the last of game.actions().
    std::size_t play_turn(Game &game, Rng &rng, const Progress &progress = {}) const {
        return detail::with_progress(progress, [&](papan_progress callback, void *context) {
            return detail::value<std::size_t>(papan_agent_play_turn, get(), game.get(), rng.get(),
                                              callback, context);
        });
    }
    const papan_agent *get() const noexcept { return handle_.get(); }

  private:
    explicit Agent(papan_agent *handle) : handle_(handle, papan_agent_free) {}

    static std::int32_t evaluate(void *network, const papan_leaves *leaves) noexcept {
        try {
            (*static_cast<Network *>(network))(*leaves);
            return 0;
        } catch (...) {
            detail::thrown_by_network = std::current_exception();
            return 1;
        }
    }

    // An agent never changes, so copies can share it.
    std::shared_ptr<papan_agent> handle_;
    std::shared_ptr<Network> network_;
};

} // namespace papan

#endif // PAPAN_AGENT_HPP
