// The callback that long work reports to.
#ifndef PAPAN_PROGRESS_HPP
#define PAPAN_PROGRESS_HPP

#include <cstdint>
#include <exception>
#include <functional>

#include "error.hpp"

namespace papan {

// Called many times a second, on the thread that started the work. `total` is 0 when it is not
// known. Return true to stop. An exception stops the work too, and is then thrown to the caller.
using Progress = std::function<bool(std::uint64_t done, std::uint64_t total)>;

namespace detail {

// Gives `work` the C callback and context for `progress`. An exception must not cross C, so it is
// held until `work` returns. The result must own its handles, as it may be dropped.
template <class Work> auto with_progress(const Progress &progress, Work work) {
    struct Context {
        const Progress &progress;
        std::exception_ptr thrown;
    } context{progress, nullptr};
    const papan_progress callback = [](void *pointer, std::uint64_t done,
                                       std::uint64_t total) noexcept -> std::int32_t {
        Context &state = *static_cast<Context *>(pointer);
        try {
            return state.thrown || state.progress(done, total);
        } catch (...) {
            state.thrown = std::current_exception();
            return 1;
        }
    };
    try {
        auto result = work(progress ? callback : nullptr, &context);
        if (!context.thrown) return result;
    } catch (const Error &) {
        if (!context.thrown) throw;
    }
    std::rethrow_exception(context.thrown);
}

} // namespace detail

} // namespace papan

#endif // PAPAN_PROGRESS_HPP
