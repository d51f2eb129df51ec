// A status as an exception.
#ifndef PAPAN_ERROR_HPP
#define PAPAN_ERROR_HPP

#include <cstdint>
#include <exception>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "../papan.h"

namespace papan {

class Error : public std::runtime_error {
  public:
    Error(papan_status status, const char *message, const char *code = "", std::uint64_t game = 0,
          std::uint64_t line = 0)
        : runtime_error(message), status_(status),
          code_(*code ? std::make_shared<const std::string>(code) : nullptr), game_(game),
          line_(line) {}
    papan_status status() const noexcept { return status_; }
    // The rule that a move, a throw or an undo broke, such as "must_capture", or else "".
    std::string code() const { return code_ ? *code_ : std::string(); }
    // In a PDN file, the game and the line of the fault, from 1, or else 0.
    std::uint64_t game() const noexcept { return game_; }
    std::uint64_t line() const noexcept { return line_; }

  private:
    papan_status status_;
    // Shared, as copying an exception must not throw.
    std::shared_ptr<const std::string> code_;
    std::uint64_t game_, line_;
};

namespace detail {
// An exception must not cross C, so a network's is held here until the call returns.
inline thread_local std::exception_ptr thrown_by_network;
} // namespace detail

inline void check(papan_status status) {
    if (status == PAPAN_OK) return;
    if (status == PAPAN_STOPPED && detail::thrown_by_network)
        std::rethrow_exception(std::exchange(detail::thrown_by_network, nullptr));
    throw Error(status, papan_last_error(), papan_last_error_code(), papan_last_error_game(),
                papan_last_error_line());
}

} // namespace papan

#endif // PAPAN_ERROR_HPP
