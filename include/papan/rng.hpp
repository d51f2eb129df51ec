// A seeded generator.
#ifndef PAPAN_RNG_HPP
#define PAPAN_RNG_HPP

#include <cstdint>

#include "detail.hpp"

namespace papan {

class Rng {
  public:
    explicit Rng(detail::Unsigned<std::uint64_t> seed, detail::Unsigned<std::uint64_t> stream = 0)
        : handle_(detail::value<papan_rng *>(papan_rng_new_stream, seed, stream)) {}
    Rng(const Rng &other) : handle_(detail::value<papan_rng *>(papan_rng_new, other.state())) {}
    Rng(Rng &&) noexcept = default;
    Rng &operator=(Rng other) noexcept {
        handle_.swap(other.handle_);
        return *this;
    }

    std::uint64_t state() const {
        return detail::value<std::uint64_t>(papan_rng_state, handle_.get());
    }
    papan_rng *get() noexcept { return handle_.get(); }

  private:
    detail::Handle<papan_rng, papan_rng_free> handle_;
};

} // namespace papan

#endif // PAPAN_RNG_HPP
