// Many games that are stepped together, for training.
#ifndef PAPAN_BATCH_HPP
#define PAPAN_BATCH_HPP

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "game.hpp"

namespace papan {

// A copy goes on exactly as the batch will.
class Batch {
  public:
    // With `threads` 0 it uses every core.
    Batch(const Game &start, detail::Unsigned<std::size_t> size,
          detail::Unsigned<std::uint64_t> seed, detail::Unsigned<std::uint64_t> max_moves,
          detail::Unsigned<std::uint32_t> threads = 0)
        : handle_(detail::value<papan_batch *>(papan_batch_new, start.get(), size, seed, max_moves,
                                               threads)) {}
    static Batch from_json(const std::string &json) {
        return Batch(detail::value<papan_batch *>(papan_batch_from_json, detail::c_str(json)));
    }
    Batch(const Batch &other)
        : handle_(detail::value<papan_batch *>(papan_batch_copy, other.get())) {}
    Batch(Batch &&) noexcept = default;
    Batch &operator=(Batch other) noexcept {
        handle_.swap(other.handle_);
        return *this;
    }

    void reset(detail::Unsigned<std::uint64_t> seed) { check(papan_batch_reset(get(), seed)); }
    void step(const std::vector<Action> &actions) {
        check(papan_batch_step(get(), actions.data(), actions.size()));
    }
    std::vector<Action> random_actions() {
        return detail::list<Action>(papan_batch_random_actions, get());
    }

    // Each gives one row for each slot, end to end. A flag is 0 or 1.
    std::vector<std::uint8_t> observations() const {
        return detail::list<std::uint8_t>(papan_batch_observations, get());
    }
    std::vector<std::uint8_t> action_masks() const {
        return detail::flags(papan_batch_action_masks, get());
    }
    std::vector<std::uint32_t> players() const {
        return detail::list<std::uint32_t>(papan_batch_players, get());
    }
    std::vector<float> rewards() const { return detail::list<float>(papan_batch_rewards, get()); }
    std::vector<std::uint8_t> terminated() const {
        return detail::flags(papan_batch_terminated, get());
    }
    std::vector<std::uint8_t> truncated() const {
        return detail::flags(papan_batch_truncated, get());
    }
    std::vector<std::uint8_t> final_observations() const {
        return detail::list<std::uint8_t>(papan_batch_final_observations, get());
    }
    std::vector<std::uint32_t> final_players() const {
        return detail::list<std::uint32_t>(papan_batch_final_players, get());
    }

    std::vector<std::size_t> observation_shape() const {
        return detail::list<std::size_t>(papan_batch_observation_shape, get());
    }
    Game game(std::size_t index) const {
        return Game::adopt(detail::value<papan_game *>(papan_batch_game, get(), index));
    }
    std::string to_json() const { return detail::text(papan_batch_to_json, get()); }

    papan_batch *get() noexcept { return handle_.get(); }
    const papan_batch *get() const noexcept { return handle_.get(); }

  private:
    explicit Batch(papan_batch *handle) noexcept : handle_(handle) {}

    detail::Handle<papan_batch, papan_batch_free> handle_;
};

} // namespace papan

#endif // PAPAN_BATCH_HPP
