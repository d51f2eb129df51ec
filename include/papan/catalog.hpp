// What the running library offers: its version, and its games with their options and presets.
#ifndef PAPAN_CATALOG_HPP
#define PAPAN_CATALOG_HPP

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "detail.hpp"

namespace papan {

inline std::string version() { return papan_version(); }

struct ChoiceInfo {
    std::string name;
    std::string description;
};

// It takes one of its choices or, if it has none, a number in its range.
struct OptionInfo {
    std::string name;
    std::string description;
    std::string default_value;
    std::string follows; // the option whose value this one takes unless it is given, or ""
    std::vector<ChoiceInfo> choices;
    std::uint32_t minimum = 0;
    std::uint32_t maximum = 0;
};

struct PresetInfo {
    std::string name;
    std::string description;
    std::string rules;
};

struct GameInfo {
    std::string name;
    std::vector<OptionInfo> options;
    std::vector<PresetInfo> presets; // the first is the defaults
};

namespace detail {

inline OptionInfo option_info(std::size_t game, std::size_t option) {
    const auto info = value<papan_option_info>(papan_catalog_option, game, option);
    std::vector<ChoiceInfo> choices;
    for (std::size_t i = 0; i < info.num_choices; i++) {
        choices.push_back({value<const char *>(papan_catalog_choice, game, option, i),
                           value<const char *>(papan_catalog_choice_description, game, option, i)});
    }
    return {info.name, info.description, info.default_value, info.follows,
            choices,   info.minimum,     info.maximum};
}

inline PresetInfo preset_info(std::size_t game, std::size_t preset) {
    const auto info = value<papan_preset_info>(papan_catalog_preset, game, preset);
    return {info.name, value<const char *>(papan_catalog_preset_description, game, preset),
            info.rules};
}

} // namespace detail

inline std::vector<GameInfo> catalog() {
    std::vector<GameInfo> games(detail::value<std::size_t>(papan_catalog_num_games));
    for (std::size_t game = 0; game < games.size(); game++) {
        const auto info = detail::value<papan_game_info>(papan_catalog_game, game);
        games[game].name = info.name;
        for (std::size_t i = 0; i < info.num_options; i++) {
            games[game].options.push_back(detail::option_info(game, i));
        }
        for (std::size_t i = 0; i < info.num_presets; i++) {
            games[game].presets.push_back(detail::preset_info(game, i));
        }
    }
    return games;
}

} // namespace papan

#endif // PAPAN_CATALOG_HPP
