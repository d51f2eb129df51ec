// Calls every function of the header with one bad argument at a time: NULL, bad UTF-8, a short
// buffer, or a number out of range. Each must give a status and a message, and change nothing.
#include <algorithm>
#include <papan.hpp>
#include <set>
#include <sstream>

#include "check.h"

using Names = std::vector<std::string>;

// Sets `found` to the last of the candidates that converts to its type.
template <class T, class... Candidates> void assign_matching(T &found, Candidates... candidates) {
    ((std::is_convertible_v<Candidates, T> ? memcpy(&found, &candidates, sizeof found) : nullptr),
     ...);
}

// The bytes of an argument of any type. With them the loops below are compiled once, and not for
// each function.
struct Argument {
    template <class T> Argument(T value) {
        static_assert(sizeof value <= sizeof bytes);
        memcpy(bytes, &value, sizeof value);
    }
    template <class T> T as() const {
        T value;
        memcpy(&value, bytes, sizeof value);
        return value;
    }

    unsigned char bytes[16] = {};
};

static std::int32_t knows_nothing(void *, const papan_leaves *leaves) {
    std::fill_n(leaves->values, leaves->count * leaves->num_players, 0.0f);
    return 0;
}

// Good values for every kind of parameter, and the handles that a call might change or make.
struct Fixture {
    papan::Game game;
    papan::Rng rng{1};
    papan::SimultaneousStart start{papan::Game("chongkak(holes=3)")};
    papan_batch *batch;
    papan_simulation *simulation;
    papan_results *results;
    papan_agent *agent;
    papan_analysis *analysis;
    papan_duel *duel;
    papan_duel_results *duel_results;
    papan_strategy strategy{};
    papan::SelfPlay self_play{papan::Game("chongkak(holes=2,rounds=1)"), 1};
    papan_self_play_data *data;
    papan_solution *solution;
    papan_pdn_reader *reader;
    papan_whole_moves *whole_moves;
    const papan_game *games[1];
    const char *arrows[1];
    std::string rules, move, history, json, batch_json;
    papan_meaning meaning;
    papan_chongkak_board chongkak{};
    papan_dam_board dam{};
    papan_dam_haji_board dam_haji{};
    papan_apit_board apit{};
    papan_pacheh_board pacheh{};
    std::vector<papan::Action> actions;
    std::vector<std::uint64_t> scratch = std::vector<std::uint64_t>(1 << 15);

    papan_game *new_game = nullptr;
    papan_rng *new_rng = nullptr;
    papan_simultaneous_start *new_start = nullptr;
    papan_batch *new_batch = nullptr;
    papan_simulation *new_simulation = nullptr;
    papan_results *new_results = nullptr;
    papan_agent *new_agent = nullptr;
    papan_analysis *new_analysis = nullptr;
    papan_duel *new_duel = nullptr;
    papan_duel_results *new_duel_results = nullptr;
    papan_self_play *new_self_play = nullptr;
    papan_self_play_data *new_data = nullptr;
    papan_solution *new_solution = nullptr;
    papan_pdn_reader *new_reader = nullptr;
    papan_whole_moves *new_whole_moves = nullptr;

    Fixture(const char *rules_text, const char *moves) : game(rules_text), rules(rules_text) {
        game.play(moves);
        start.pick(2, 2);
        // One fixture's start is over, so that it has a game.
        while (game.name() == "apit" && !start.choosers().empty()) {
            auto hole = [&](std::uint32_t player) {
                const auto legal = start.legal_actions(player);
                return legal.empty() ? std::nullopt : std::optional(legal[0]);
            };
            start.pick(hole(0), hole(1));
        }
        game.set_tag("rounds", "1");
        game.set_nags(0, {1});
        game.set_comment(0, "a");
        game.add_variation(0, game);
        move = game.to_move(game.random_action(rng));
        arrows[0] = move.c_str();
        meaning = game.meaning(game.to_action(move));
        history = game.history();
        json = game.to_json();
        // The game has one of these boards, and the rest stay empty.
        papan_game_chongkak_board(game.get(), &chongkak);
        papan_game_dam_board(game.get(), &dam);
        papan_game_dam_haji_board(game.get(), &dam_haji);
        papan_game_apit_board(game.get(), &apit);
        papan_game_pacheh_board(game.get(), &pacheh);
        OK(papan_game_whole_moves(game.get(), &whole_moves));
        OK(papan_batch_new(game.get(), 1, 1, 100, 1, &batch));
        actions = papan::detail::list<papan::Action>(papan_batch_random_actions, batch);
        batch_json = papan::detail::text(papan_batch_to_json, batch);
        OK(papan_simulation_new(game.get(), 1, 1, &simulation));
        OK(papan_simulation_run(simulation, nullptr, nullptr, &results));
        games[0] = game.get();
        game.save("bad_calls.json");
        OK(papan_pdn_reader_new(reinterpret_cast<const uint8_t *>("*"), 1, "dam", &reader));
        OK(papan_agent_new_puct(knows_nothing, nullptr, 1, 1, 1, 1, &agent));
        OK(papan_self_play_run(self_play.get(), agent, nullptr, nullptr, &data));
        OK(papan_agent_analyse(agent, game.get(), nullptr, nullptr, &analysis));
        OK(papan_duel_new(game.get(), 1, 1, &duel));
        OK(papan_duel_set_max_moves(duel, 1));
        OK(papan_duel_set_threads(duel, 1));
        OK(papan_duel_run(duel, nullptr, nullptr, nullptr, nullptr, &duel_results));
        OK(papan_game_solve(papan::Game("chongkak(holes=2)").get(), 1, 0, 0, 1, nullptr, nullptr,
                            nullptr, &solution));
    }

    ~Fixture() {
        for (auto handle : {batch, new_batch}) papan_batch_free(handle);
        for (auto handle : {simulation, new_simulation}) papan_simulation_free(handle);
        for (auto handle : {results, new_results}) papan_results_free(handle);
        for (auto handle : {agent, new_agent}) papan_agent_free(handle);
        for (auto handle : {analysis, new_analysis}) papan_analysis_free(handle);
        for (auto handle : {duel, new_duel}) papan_duel_free(handle);
        for (auto handle : {duel_results, new_duel_results}) papan_duel_results_free(handle);
        for (auto handle : {solution, new_solution}) papan_solution_free(handle);
        for (auto handle : {reader, new_reader}) papan_pdn_reader_free(handle);
        for (auto handle : {whole_moves, new_whole_moves}) papan_whole_moves_free(handle);
        for (auto handle : {data, new_data}) papan_self_play_data_free(handle);
        papan_self_play_free(new_self_play);
        papan_game_free(new_game);
        papan_rng_free(new_rng);
        papan_simultaneous_start_free(new_start);
    }

    std::string state() {
        auto in_slot =
            papan::Game::adopt(papan::detail::value<papan_game *>(papan_batch_game, batch, 0u));
        bool made = new_game || new_rng || new_batch || new_simulation || new_results ||
                    new_agent || new_analysis || new_duel || new_duel_results || new_solution ||
                    new_reader || new_whole_moves || new_start || new_self_play || new_data;
        return game.to_json() + in_slot.to_json() + start.svg() +
               papan::detail::text(papan_batch_to_json, batch) + std::to_string(rng.state() + made);
    }

    const char *text(const std::string &name) {
        if (name == "rules") return rules.c_str();
        if (name == "path") return "bad_calls.json";
        if (name == "encoding") return "cp1252";
        if (name == "json") return json.c_str();
        if (name == "batch_json") return batch_json.c_str();
        if (name == "pdn") return "[GameType \"21\"] *";
        if (name == "variation") return history.c_str();
        if (name == "text" || name == "moves") return move.c_str();
        return name.find("_or_null") == std::string::npos ? "rounds" : nullptr;
    }

    std::size_t number(const std::string &name) {
        if (name == "action") return game.to_action(move);
        if (name == "capacity") return 65536;
        if (name == "reason") return PAPAN_REASON_TIME;
        if (name == "option" || name == "max_frames") return 2;
        return std::set<std::string>{"index", "game", "player", "n"}.count(name) ? 0 : 1;
    }

    template <class T> T good(const std::string &name) {
        if constexpr (std::is_arithmetic_v<T>) {
            return static_cast<T>(number(name));
        } else if constexpr (std::is_same_v<T, papan_place>) {
            return name == "source" ? meaning.source : meaning.target;
        } else if constexpr (std::is_same_v<T, const char *>) {
            return text(name);
        } else if constexpr (std::is_same_v<T, const papan::Action *>) {
            return actions.data();
        } else if constexpr (std::is_same_v<T, papan_evaluate>) {
            return knows_nothing;
        } else if constexpr (std::is_same_v<T, papan_progress> || std::is_same_v<T, void *>) {
            return nullptr;
        } else {
            // Any other pointer is to room for a result, in a part of the scratch of its own.
            T found = reinterpret_cast<T>(&scratch[name == "out" ? 8192 : 512 * name.size()]);
            assign_matching(found, &new_game, &new_rng, &new_batch, &new_simulation, &new_results,
                            &new_agent, &new_analysis, &new_duel, &new_duel_results, &new_solution,
                            &new_reader, &new_whole_moves, &new_start, &new_self_play, &new_data);
            assign_matching(found, game.get(), rng.get(), batch, simulation, results, agent,
                            analysis, duel, duel_results, solution, reader, whole_moves,
                            start.get(), self_play.get(), data, &games[0],
                            &std::as_const(arrows)[0]);
            if constexpr (std::is_const_v<std::remove_pointer_t<T>>)
                assign_matching(found, &chongkak, &dam, &dam_haji, &apit, &pacheh, &strategy);
            return found;
        }
    }
};

using BadValues = std::vector<std::pair<Argument, papan_status>>;

// The bad values of an argument, each with the status that it must give.
template <class T> BadValues bad_values(const std::string &name) {
    BadValues values;
    auto add = [&](T bad, papan_status wanted) { values.push_back({bad, wanted}); };
    if constexpr (std::is_pointer_v<T>) {
        if (name.find("_or_null") == std::string::npos) add(nullptr, PAPAN_NULL_POINTER);
        if constexpr (std::is_same_v<T, const char *>) add("d\xe4m", PAPAN_BAD_UTF8);
        if constexpr (std::is_same_v<T, const char *const *>) {
            static const char *const texts[] = {nullptr, "d\xe4m"};
            add(&texts[0], PAPAN_NULL_POINTER);
            add(&texts[1], PAPAN_BAD_UTF8);
        } else if constexpr (std::is_same_v<T, const papan::Action *>) {
            static const papan::Action action = 65535;
            if (name != "nags") add(&action, PAPAN_ILLEGAL_MOVE);
        }
    } else if constexpr (std::is_same_v<T, papan_place>) {
        add(papan_place{99, 0, 0}, PAPAN_BAD_ARGUMENT);
        add(papan_place{PAPAN_PLACE_SQUARE, -1, 64}, PAPAN_BAD_ARGUMENT);
    } else if (std::set<std::string>{"index", "game", "option", "choice", "preset", "num_moves",
                                     "num_arrows", "level", "reason", "winner", "tick",
                                     "first_hole", "leaves"}
                   .count(name)) {
        add(std::numeric_limits<T>::max(), PAPAN_BAD_ARGUMENT);
    } else if (name == "action") {
        add(static_cast<T>(65535), PAPAN_ILLEGAL_MOVE);
    } else if (name == "capacity") {
        add(T{0}, PAPAN_BUFFER_TOO_SMALL);
    }
    return values;
}

struct Parameter {
    Argument (*good)(Fixture &, const std::string &);
    BadValues (*bad_values)(const std::string &);
};

template <class T> Argument good(Fixture &fixture, const std::string &name) {
    return fixture.good<T>(name);
}

struct Function {
    std::string label;
    std::vector<Parameter> parameters;
    papan_status (*call)(const Argument *);
};

// Returns whether the function could be tried here: that is, it succeeds with good arguments.
static bool try_in(const char *rules, const char *moves, const Function &function,
                   const Names &names) {
    auto good_arguments = [&](Fixture &fixture) {
        std::vector<Argument> arguments;
        for (std::size_t i = 0; i < names.size(); i++)
            arguments.push_back(function.parameters.at(i).good(fixture, names[i]));
        return arguments;
    };
    {
        Fixture fixture(rules, moves);
        if (function.call(good_arguments(fixture).data()) != PAPAN_OK) return false;
        // An empty list fits in any buffer.
        const bool fills = std::count(names.begin(), names.end(), "capacity") != 0;
        if (fills && *fixture.good<std::size_t *>(names.back()) == 0) return false;
    }
    for (std::size_t i = 0; i < names.size(); i++) {
        for (auto [bad, wanted] : function.parameters[i].bad_values(names[i])) {
            if (function.label == "papan_game_is_legal" && wanted == PAPAN_ILLEGAL_MOVE) continue;
            Fixture fixture(rules, moves);
            const std::string before = fixture.state();
            std::vector<Argument> arguments = good_arguments(fixture);
            arguments[i] = bad;
            CHECK(papan_reason_name(99, nullptr, 0, nullptr) != PAPAN_OK);
            const std::string stale = papan_last_error();
            const papan_status status = function.call(arguments.data());
            if (status != wanted || papan_last_error() == stale || fixture.state() != before) {
                fprintf(stderr, "%s with a bad %s gave %d\n", function.label.c_str(),
                        names[i].c_str(), status);
                exit(EXIT_FAILURE);
            }
        }
    }
    return true;
}

static void try_function(const Function &function, const char *parameters) {
    Names names;
    std::istringstream list(parameters);
    for (std::string item; std::getline(list, item, ',');) {
        names.push_back(item.substr(item.find_last_of(" *") + 1));
    }
    const std::pair<const char *, const char *> games[] = {{"chongkak(holes=3,rounds=1)", "a"},
                                                           {"dam", "c3-d4 f6-e5"},
                                                           {"apit", "a3-a4"},
                                                           {"pacheh", "t2 0-2"},
                                                           {"dam_haji", "44-38"}};
    for (auto [rules, moves] : games) {
        if (try_in(rules, moves, function, names)) return;
    }
    fprintf(stderr, "%s never succeeded: %s\n", function.label.c_str(), papan_last_error());
    exit(EXIT_FAILURE);
}

template <auto function, class... Args, std::size_t... I>
papan_status call(const Argument *arguments, std::index_sequence<I...>) {
    return function(arguments[I].template as<Args>()...);
}

template <auto function, class... Args>
Function describe(const char *label, papan_status (*)(Args...)) {
    return {label, {Parameter{good<Args>, bad_values<Args>}...}, [](const Argument *arguments) {
                return call<function, Args...>(arguments, std::index_sequence_for<Args...>{});
            }};
}

static void calls_at_the_wrong_time_change_nothing() {
    papan::Game game("dam", "W:Wa1:Bb2");
    papan_chongkak_board holes;
    const papan::Action only = game.legal_actions()[0];
    FAILS(papan_game_undo(game.get()), PAPAN_NOTHING_TO_UNDO, "no move to undo");
    FAILS(papan_game_chongkak_board(game.get(), &holes), PAPAN_WRONG_GAME, "dam, not chongkak");
    game.apply(only);
    FAILS(papan_game_apply(game.get(), only), PAPAN_ILLEGAL_MOVE, "the game is over");
    CHECK(game.history() == "a1xc3");
}

int main() {
    int tried = 0;
#define TRY(function, parameters)                                                                  \
    try_function(describe<function>(#function, function), parameters), tried++;
#include "functions.inc"
    CHECK(tried > 120);
    calls_at_the_wrong_time_change_nothing();
}
