// The start of a round of chongkak in which both players sow at once.
#ifndef PAPAN_SIMULTANEOUS_START_HPP
#define PAPAN_SIMULTANEOUS_START_HPP

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game.hpp"

namespace papan {

class SimultaneousStart {
  public:
    explicit SimultaneousStart(const Game &game)
        : handle_(detail::value<papan_simultaneous_start *>(papan_simultaneous_start_new,
                                                            game.get())) {}
    SimultaneousStart(const SimultaneousStart &other)
        : handle_(detail::value<papan_simultaneous_start *>(papan_simultaneous_start_copy,
                                                            other.get())) {}
    SimultaneousStart(SimultaneousStart &&) noexcept = default;
    SimultaneousStart &operator=(SimultaneousStart &&) noexcept = default;
    SimultaneousStart &operator=(const SimultaneousStart &other) {
        return *this = SimultaneousStart(other);
    }

    papan_simultaneous_start *get() noexcept { return handle_.get(); }
    const papan_simultaneous_start *get() const noexcept { return handle_.get(); }

    std::vector<std::uint32_t> choosers() const {
        return detail::list<std::uint32_t>(papan_simultaneous_start_choosers, get());
    }
    std::vector<Action> legal_actions(std::uint32_t player) const {
        return detail::list<Action>(papan_simultaneous_start_legal_actions, get(), player);
    }

    // Takes a hole for each player who is choosing, and returns the events of each tick.
    std::vector<std::vector<papan_event>> pick(std::optional<Action> first,
                                               std::optional<Action> second) {
        std::vector<std::vector<papan_event>> ticks(
            detail::value<std::size_t>(papan_simultaneous_start_pick, get(),
                                       first ? *first : PAPAN_NONE, second ? *second : PAPAN_NONE));
        for (std::size_t i = 0; i < ticks.size(); i++)
            ticks[i] = detail::list<papan_event>(papan_simultaneous_start_events, get(), i);
        return ticks;
    }

    papan_chongkak_board board() const {
        return detail::value<papan_chongkak_board>(papan_simultaneous_start_board, get());
    }
    std::vector<std::uint32_t> hands() const {
        return detail::list<std::uint32_t>(papan_simultaneous_start_hands, get());
    }
    std::string svg(std::int32_t tick = PAPAN_NONE, bool flipped = false) const {
        return detail::text(papan_simultaneous_start_svg, get(), tick, flipped);
    }
    Game game() const {
        return Game::adopt(detail::value<papan_game *>(papan_simultaneous_start_game, get()));
    }

  private:
    detail::Handle<papan_simultaneous_start, papan_simultaneous_start_free> handle_;
};

} // namespace papan

#endif // PAPAN_SIMULTANEOUS_START_HPP
