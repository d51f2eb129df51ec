// The solver for a round of chongkak.
#ifndef PAPAN_SOLVE_HPP
#define PAPAN_SOLVE_HPP

#include <cstddef>
#include <cstdint>
#include <vector>

#include "game.hpp"

namespace papan {

struct Solution {
    // The bounds on the margin. When they are equal, that is the margin under best play.
    std::int32_t lower = 0;
    std::int32_t upper = 0;
    std::vector<Action> line; // empty if the solver did not finish
};

namespace detail {

// `prove` is given the callback and its context, and makes the C handle.
template <class Prove> Solution solution(const Progress &progress, Prove prove) {
    const auto handle = with_progress(progress, [&](papan_progress callback, void *context) {
        return Handle<papan_solution, papan_solution_free>(
            value<papan_solution *>(prove, callback, context));
    });
    Solution solution;
    check(papan_solution_bounds(handle.get(), &solution.lower, &solution.upper));
    solution.line = list<Action>(papan_solution_line, handle.get());
    return solution;
}

} // namespace detail

// A budget of 0 is none, and 0 megabytes is 256. Work that is stopped gives the bounds so far.
inline Solution solve(const Game &game, detail::Whole<std::size_t> megabytes = 0,
                      detail::Whole<std::uint64_t> nodes = 0, double seconds = 0,
                      const Progress &progress = {}) {
    return detail::solution(progress, [&](auto... rest) {
        return papan_game_solve(game.get(), megabytes, nodes, seconds, rest...);
    });
}

// With 0 threads it uses every core.
inline Solution solve_with_threads(const Game &game, detail::Whole<std::uint32_t> threads,
                                   detail::Whole<std::size_t> megabytes = 0,
                                   detail::Whole<std::uint64_t> nodes = 0, double seconds = 0,
                                   const Progress &progress = {}) {
    return detail::solution(progress, [&](auto... rest) {
        return papan_game_solve_with_threads(game.get(), megabytes, nodes, seconds, threads,
                                             rest...);
    });
}

} // namespace papan

#endif // PAPAN_SOLVE_HPP
