// How the wrapper passes arguments to C and takes its results. None of this is public.
#ifndef PAPAN_DETAIL_HPP
#define PAPAN_DETAIL_HPP

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "error.hpp"

namespace papan::detail {

template <class T, void (*Free)(T *)> struct Deleter {
    void operator()(T *handle) const noexcept { Free(handle); }
};
template <class T, void (*Free)(T *)> using Handle = std::unique_ptr<T, Deleter<T, Free>>;

template <class T, class Function, class... Args> T value(Function function, Args... args) {
    T out{};
    check(function(args..., &out));
    return out;
}

template <class List, class Function, class... Args>
List fill(std::size_t room_for_nul, Function function, Args... args) {
    List out(16, typename List::value_type{});
    std::size_t count = 0;
    papan_status status = function(args..., out.data(), out.size(), &count);
    if (status == PAPAN_BUFFER_TOO_SMALL) {
        out.resize(count + room_for_nul);
        status = function(args..., out.data(), out.size(), &count);
    }
    check(status);
    out.resize(count);
    return out;
}

template <class T, class... Args> std::vector<T> list(Args... args) {
    return fill<std::vector<T>>(0, args...);
}

template <class... Args> std::string text(Args... args) { return fill<std::string>(1, args...); }

// A list of bools as bytes, since std::vector<bool> has no array for C to fill.
template <class Function, class Owner>
std::vector<std::uint8_t> flags(Function function, const Owner *handle) {
    static_assert(sizeof(bool) == 1);
    return list<std::uint8_t>([=](std::uint8_t *out, std::size_t capacity, std::size_t *count) {
        return function(handle, reinterpret_cast<bool *>(out), capacity, count);
    });
}

// C would stop reading at a NUL, and so take the text for another.
inline const char *c_str(const std::string &text) {
    if (text.find('\0') != std::string::npos) throw Error(PAPAN_BAD_ARGUMENT, "a text holds a NUL");
    return text.c_str();
}

inline const char *c_str_or_null(const std::optional<std::string> &text) {
    return text ? c_str(*text) : nullptr;
}

// A count or a seed. It takes 1e4, but throws on 0.5, which C++ would silently turn into 0.
template <class T> struct Unsigned {
    Unsigned() = default;
    template <class Number, std::enable_if_t<std::is_convertible_v<const Number &, T>, int> = 0>
    Unsigned(const Number &number) {
        if constexpr (std::is_floating_point_v<Number>) {
            const Number end = std::ldexp(Number{1}, std::numeric_limits<T>::digits);
            if (!(number >= 0 && number < end) || std::floor(number) < number) {
                const std::string cause = "a count or a seed must be a whole number from 0 to " +
                                          std::to_string(std::numeric_limits<T>::max()) + ", not " +
                                          std::to_string(number);
                throw Error(PAPAN_BAD_ARGUMENT, cause.c_str());
            }
        }
        value = static_cast<T>(number);
    }
    operator T() const noexcept { return value; }

    T value = 0;
};

} // namespace papan::detail

#endif // PAPAN_DETAIL_HPP
