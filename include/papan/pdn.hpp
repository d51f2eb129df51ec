// Games of draughts in PDN.
#ifndef PAPAN_PDN_HPP
#define PAPAN_PDN_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game.hpp"

namespace papan {

// Reads one game at a time. With no rules, each game's come from its tags. It can be moved, but not
// copied.
class PdnReader {
  public:
    static PdnReader open(const std::string &path,
                          const std::optional<std::string> &rules = std::nullopt) {
        return make(papan_pdn_reader_open, detail::c_str(path), detail::c_str_or_null(rules));
    }
    static PdnReader from_bytes(std::string_view bytes,
                                const std::optional<std::string> &rules = std::nullopt) {
        return make(papan_pdn_reader_new, reinterpret_cast<const std::uint8_t *>(bytes.data()),
                    bytes.size(), detail::c_str_or_null(rules));
    }

    // Names an encoding other than UTF-8, such as "cp1252", before the first game is read.
    PdnReader &set_encoding(const std::string &encoding) {
        check(papan_pdn_reader_set_encoding(get(), detail::c_str(encoding)));
        return *this;
    }

    // The next game, or none at the end. A bad game throws, and the next call gives the game after.
    std::optional<Game> next() {
        papan_game *game = detail::value<papan_game *>(papan_pdn_reader_next, get());
        if (!game) return std::nullopt;
        return Game::adopt(game);
    }
    papan_pdn_reader *get() noexcept { return handle_.get(); }

  private:
    explicit PdnReader(papan_pdn_reader *handle) noexcept : handle_(handle) {}

    template <class... Args> static PdnReader make(Args... args) {
        return PdnReader(detail::value<papan_pdn_reader *>(args...));
    }

    detail::Handle<papan_pdn_reader, papan_pdn_reader_free> handle_;
};

inline void write_pdn(const std::string &path, const std::vector<Game> &games) {
    std::vector<const papan_game *> handles;
    for (const Game &game : games) handles.push_back(game.get());
    check(papan_pdn_write(detail::c_str(path), handles.data(), handles.size()));
}

} // namespace papan

#endif // PAPAN_PDN_HPP
