// Actions, whole moves and the names of events.
#ifndef PAPAN_MOVES_HPP
#define PAPAN_MOVES_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "detail.hpp"

namespace papan {

using Action = std::uint16_t;

// The legal actions, ascending. It uses the heap only if a later library has very many.
class Actions {
  public:
    explicit Actions(const papan_game *game) {
        papan_status status = papan_game_legal_actions(game, few_.data(), few_.size(), &size_);
        if (status != PAPAN_BUFFER_TOO_SMALL) {
            check(status);
        } else {
            many_ = detail::list<Action>(papan_game_legal_actions, game);
        }
    }

    const Action *begin() const noexcept { return many_.empty() ? few_.data() : many_.data(); }
    const Action *end() const noexcept { return begin() + size_; }
    std::size_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }
    Action operator[](std::size_t index) const noexcept { return begin()[index]; }

  private:
    std::array<Action, 256> few_;
    std::vector<Action> many_;
    std::size_t size_ = 0;
};

// A chain of captures to its end, or any other move.
struct WholeMove {
    std::vector<Action> actions;
    std::string text;                  // such as "c3xe5xg7"
    std::vector<papan_place> captured; // in the order that they are taken
};

inline std::string event_name(std::uint32_t kind) { return detail::text(papan_event_name, kind); }

} // namespace papan

#endif // PAPAN_MOVES_HPP
