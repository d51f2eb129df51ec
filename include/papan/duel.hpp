// A fair match between two players, and its results.
#ifndef PAPAN_DUEL_HPP
#define PAPAN_DUEL_HPP

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "agent.hpp"
#include "game.hpp"

namespace papan {

// One side of a duel: an Agent, std::nullopt for random play, or a function from a const Game & to
// an Action. The function is copied, so pass std::ref to keep its state. If it throws, the duel
// stops and the caller gets that exception.
class Strategy {
  public:
    Strategy(std::nullopt_t) noexcept {}
    Strategy(Agent agent) : agent_(std::move(agent)) {
        // C would take an agent that has been moved from for none.
        if (!agent_->get()) throw Error(PAPAN_NULL_POINTER, "agent is NULL");
    }
    template <class Function,
              std::enable_if_t<std::is_invocable_r_v<Action, Function &, const Game &>, int> = 0>
    Strategy(Function function) : function_(std::move(function)) {
        if (!function_) throw Error(PAPAN_NULL_POINTER, "function is NULL");
    }

  private:
    friend class Duel;

    papan_strategy to_c() noexcept {
        return {agent_ ? agent_->get() : nullptr, function_ ? next_action : nullptr, this};
    }
    // An exception must not cross C, so it is held until the duel returns.
    static std::int32_t next_action(void *context, const papan_game *game, Action *out) noexcept {
        Strategy &self = *static_cast<Strategy *>(context);
        // The handle is only lent, and a union does not destroy its member.
        union Lent {
            const Game game;
            ~Lent() {}
        } lent{Game::adopt(const_cast<papan_game *>(game))};
        try {
            *out = self.function_(lent.game);
            return 0;
        } catch (...) {
            self.thrown_ = std::current_exception();
            return 1;
        }
    }

    std::optional<Agent> agent_;
    std::function<Action(const Game &)> function_;
    std::exception_ptr thrown_;
};

// All of it is for the duel's agent, which in game i is player i % num_players.
class DuelResults {
  public:
    std::size_t games() const {
        return detail::value<std::size_t>(papan_duel_results_games, get());
    }
    std::size_t wins() const { return detail::value<std::size_t>(papan_duel_results_wins, get()); }
    std::size_t draws() const {
        return detail::value<std::size_t>(papan_duel_results_draws, get());
    }
    std::size_t losses() const {
        return detail::value<std::size_t>(papan_duel_results_losses, get());
    }
    std::size_t unfinished() const {
        return detail::value<std::size_t>(papan_duel_results_unfinished, get());
    }
    std::size_t distinct() const {
        return detail::value<std::size_t>(papan_duel_results_distinct, get());
    }
    double score() const { return detail::value<double>(papan_duel_results_score, get()); }
    double elo() const { return detail::value<double>(papan_duel_results_elo, get()); }
    std::pair<double, double> interval() const {
        std::pair<double, double> ends;
        check(papan_duel_results_interval(get(), &ends.first, &ends.second));
        return ends;
    }
    // For each game, the player who won, or PAPAN_DRAW or PAPAN_UNFINISHED.
    std::vector<std::int8_t> winners() const {
        return detail::list<std::int8_t>(papan_duel_results_winners, get());
    }
    std::vector<double> points() const {
        return detail::list<double>(papan_duel_results_points, get());
    }
    std::vector<std::uint64_t> moves() const {
        return detail::list<std::uint64_t>(papan_duel_results_moves, get());
    }
    // For each game, the reason of its Outcome, or "unfinished".
    std::vector<std::string> reasons() const {
        std::vector<std::string> names;
        for (auto reason : detail::list<std::uint32_t>(papan_duel_results_reasons, get())) {
            names.push_back(reason == PAPAN_REASON_NONE ? "unfinished"
                                                        : detail::text(papan_reason_name, reason));
        }
        return names;
    }
    // Game by game, with an entry for each player.
    std::vector<std::uint32_t> scores() const {
        return detail::list<std::uint32_t>(papan_duel_results_scores, get());
    }
    Game game(std::size_t index) const {
        return Game::adopt(detail::value<papan_game *>(papan_duel_results_game, get(), index));
    }
    std::string summary() const { return detail::text(papan_duel_results_summary, get()); }
    const papan_duel_results *get() const noexcept { return handle_.get(); }

  private:
    friend class Duel;
    explicit DuelResults(papan_duel_results *handle) : handle_(handle, papan_duel_results_free) {}

    // Results never change, so copies can share them.
    std::shared_ptr<papan_duel_results> handle_;
};

// A plan for a match, whose settings are checked by run. It can be moved, but not copied.
class Duel {
  public:
    explicit Duel(const Game &start, detail::Unsigned<std::size_t> games = 200,
                  detail::Unsigned<std::uint64_t> seed = 1)
        : handle_(detail::value<papan_duel *>(papan_duel_new, start.get(), games, seed)) {}

    void set_opening_moves(detail::Unsigned<std::uint32_t> opening_moves) {
        check(papan_duel_set_opening_moves(get(), opening_moves));
    }
    void set_max_moves(detail::Unsigned<std::uint64_t> max_moves) {
        check(papan_duel_set_max_moves(get(), max_moves));
    }
    void set_threads(detail::Unsigned<std::uint32_t> threads) {
        check(papan_duel_set_threads(get(), threads));
    }

    DuelResults run(Strategy agent, Strategy opponent, const Progress &progress = {}) const {
        const papan_strategy sides[] = {agent.to_c(), opponent.to_c()};
        try {
            return detail::with_progress(progress, [&](papan_progress callback, void *context) {
                return DuelResults(detail::value<papan_duel_results *>(
                    papan_duel_run, get(), &sides[0], &sides[1], callback, context));
            });
        } catch (const Error &) {
            if (!agent.thrown_ && !opponent.thrown_) throw;
        }
        std::rethrow_exception(agent.thrown_ ? agent.thrown_ : opponent.thrown_);
    }

    papan_duel *get() noexcept { return handle_.get(); }
    const papan_duel *get() const noexcept { return handle_.get(); }

  private:
    detail::Handle<papan_duel, papan_duel_free> handle_;
};

} // namespace papan

#endif // PAPAN_DUEL_HPP
