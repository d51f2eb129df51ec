// The solver for a round of chongkak.
#ifndef PAPAN_SOLVE_HPP
#define PAPAN_SOLVE_HPP

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "game.hpp"

namespace papan {

struct Solution {
    // The bounds on the margin. When they are equal, that is the margin under best play.
    std::int32_t lower = 0;
    std::int32_t upper = 0;
    std::vector<Action> line; // empty if the solver did not finish
};

// A budget of 0 is none, 0 megabytes is 256, and 0 threads is one for each core. Work that is
// stopped gives the bounds so far. With a `move`, the margin is that of playing it.
inline Solution solve(const Game &game, detail::Unsigned<std::size_t> megabytes = 0,
                      detail::Unsigned<std::uint64_t> nodes = 0, double seconds = 0,
                      detail::Unsigned<std::uint32_t> threads = 1, const Progress &progress = {},
                      std::optional<Action> move = std::nullopt) {
    const auto handle = detail::with_progress(progress, [&](papan_progress callback,
                                                            void *context) {
        return detail::Handle<papan_solution, papan_solution_free>(
            detail::value<papan_solution *>(papan_game_solve, game.get(), megabytes, nodes, seconds,
                                            threads, move ? &*move : nullptr, callback, context));
    });
    Solution solution;
    check(papan_solution_bounds(handle.get(), &solution.lower, &solution.upper));
    solution.line = detail::list<Action>(papan_solution_line, handle.get());
    return solution;
}

} // namespace papan

#endif // PAPAN_SOLVE_HPP
