// A network's games against itself, and the data that they give.
#ifndef PAPAN_SELF_PLAY_HPP
#define PAPAN_SELF_PLAY_HPP

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "agent.hpp"
#include "game.hpp"

namespace papan {

// Each list has a row for each choice in a finished game, end to end.
class SelfPlayData {
  public:
    std::vector<std::uint8_t> observations() const {
        return detail::list<std::uint8_t>(papan_self_play_data_observations, get());
    }
    std::vector<std::uint8_t> action_masks() const {
        return detail::flags(papan_self_play_data_action_masks, get());
    }
    std::vector<float> policies() const {
        return detail::list<float>(papan_self_play_data_policies, get());
    }
    std::vector<float> returns() const {
        return detail::list<float>(papan_self_play_data_returns, get());
    }
    std::vector<std::uint64_t> game_indices() const {
        return detail::list<std::uint64_t>(papan_self_play_data_game_indices, get());
    }
    Game game(std::size_t index) const {
        return Game::adopt(detail::value<papan_game *>(papan_self_play_data_game, get(), index));
    }
    const papan_self_play_data *get() const noexcept { return handle_.get(); }

  private:
    friend class SelfPlay;
    explicit SelfPlayData(papan_self_play_data *handle)
        : handle_(handle, papan_self_play_data_free) {}

    // The data never change, so copies can share them.
    std::shared_ptr<papan_self_play_data> handle_;
};

// A plan, whose settings are checked by run. It can be moved, but not copied.
class SelfPlay {
  public:
    explicit SelfPlay(const Game &start, detail::Unsigned<std::size_t> games = 100,
                      detail::Unsigned<std::uint64_t> seed = 1)
        : handle_(detail::value<papan_self_play *>(papan_self_play_new, start.get(), games, seed)) {
    }

    void set_parallel(detail::Unsigned<std::size_t> parallel) {
        check(papan_self_play_set_parallel(get(), parallel));
    }
    void set_noise(double noise) { check(papan_self_play_set_noise(get(), noise)); }
    void set_temperature_moves(detail::Unsigned<std::uint64_t> temperature_moves) {
        check(papan_self_play_set_temperature_moves(get(), temperature_moves));
    }
    void set_max_moves(detail::Unsigned<std::uint64_t> max_moves) {
        check(papan_self_play_set_max_moves(get(), max_moves));
    }

    SelfPlayData run(const Agent &agent, const Progress &progress = {}) const {
        return detail::with_progress(progress, [&](papan_progress callback, void *context) {
            return SelfPlayData(detail::value<papan_self_play_data *>(
                papan_self_play_run, get(), agent.get(), callback, context));
        });
    }

    papan_self_play *get() noexcept { return handle_.get(); }
    const papan_self_play *get() const noexcept { return handle_.get(); }

  private:
    detail::Handle<papan_self_play, papan_self_play_free> handle_;
};

} // namespace papan

#endif // PAPAN_SELF_PLAY_HPP
