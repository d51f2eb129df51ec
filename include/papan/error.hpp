// A status as an exception.
#ifndef PAPAN_ERROR_HPP
#define PAPAN_ERROR_HPP

#include <memory>
#include <stdexcept>
#include <string>

#include "../papan.h"

namespace papan {

class Error : public std::runtime_error {
  public:
    Error(papan_status status, const char *message, const char *code = "")
        : runtime_error(message), status_(status),
          code_(*code ? std::make_shared<const std::string>(code) : nullptr) {}
    papan_status status() const noexcept { return status_; }
    // The rule that a move, a throw or an undo broke, such as "must_capture", or else "".
    std::string code() const { return code_ ? *code_ : std::string(); }

  private:
    papan_status status_;
    // Shared, as copying an exception must not throw.
    std::shared_ptr<const std::string> code_;
};

inline void check(papan_status status) {
    if (status != PAPAN_OK) throw Error(status, papan_last_error(), papan_last_error_code());
}

} // namespace papan

#endif // PAPAN_ERROR_HPP
