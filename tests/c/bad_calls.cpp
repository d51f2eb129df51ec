// Calls every function of the header with one bad argument at a time: NULL, bad UTF-8, a short
// buffer, or an action out of range. Each must give a status and a message, and change nothing.
#include <papan.hpp>
#include <set>
#include <sstream>
#include <tuple>

#include "check.h"

using Names = std::vector<std::string>;

// Good values for every kind of parameter, and the handles that a call might change or make.
struct World {
    papan::Game game;
    papan::Rng rng{1};
    papan_batch *batch;
    papan_simulation *simulation;
    papan_results *results;
    papan_agent *agent;
    papan_solution *solution;
    papan_pdn_reader *reader;
    const papan_game *games[1];
    std::string move, json;
    std::vector<papan::Action> actions;
    std::vector<std::uint64_t> scratch = std::vector<std::uint64_t>(1 << 15);

    papan_game *new_game = nullptr;
    papan_rng *new_rng = nullptr;
    papan_batch *new_batch = nullptr;
    papan_simulation *new_simulation = nullptr;
    papan_results *new_results = nullptr;
    papan_agent *new_agent = nullptr;
    papan_solution *new_solution = nullptr;
    papan_pdn_reader *new_reader = nullptr;

    World(const char *rules, const char *moves) : game(rules) {
        game.play(moves);
        game.set_tag("rounds", "1");
        move = game.to_move(game.random_action(rng));
        json = game.to_json();
        OK(papan_batch_new(game.get(), 1, 1, 100, 1, &batch));
        actions = papan::detail::list<papan::Action>(papan_batch_random_actions, batch);
        OK(papan_simulation_new(game.get(), 1, 1, &simulation));
        OK(papan_simulation_run(simulation, nullptr, nullptr, &results));
        games[0] = game.get();
        game.save("bad_calls.json");
        OK(papan_pdn_reader_new(reinterpret_cast<const uint8_t *>("*"), 1, "dam", &reader));
        OK(papan_agent_new_mcts(1, 0, 1, &agent));
        OK(papan_game_solve(papan::Game("chongkak(holes=2)").get(), 1, 0, 0, nullptr, nullptr,
                            &solution));
    }

    ~World() {
        for (auto handle : {batch, new_batch}) papan_batch_free(handle);
        for (auto handle : {simulation, new_simulation}) papan_simulation_free(handle);
        for (auto handle : {results, new_results}) papan_results_free(handle);
        for (auto handle : {agent, new_agent}) papan_agent_free(handle);
        for (auto handle : {solution, new_solution}) papan_solution_free(handle);
        for (auto handle : {reader, new_reader}) papan_pdn_reader_free(handle);
        papan_game_free(new_game);
        papan_rng_free(new_rng);
    }

    std::string state() {
        auto in_slot =
            papan::Game::adopt(papan::detail::value<papan_game *>(papan_batch_game, batch, 0u));
        bool made = new_game || new_rng || new_batch || new_simulation || new_results ||
                    new_agent || new_solution || new_reader;
        return game.to_json() + in_slot.to_json() + std::to_string(rng.state() + made);
    }

    const char *text(const std::string &name) {
        if (name == "rules") return "dam";
        if (name == "path") return "bad_calls.json";
        if (name == "json") return json.c_str();
        if (name == "text" || name == "moves") return move.c_str();
        return name.find("_or_null") == std::string::npos ? "rounds" : nullptr;
    }

    std::size_t number(const std::string &name) {
        if (name == "action") return game.to_action(move);
        if (name == "capacity") return 65536;
        if (name == "option" || name == "max_frames") return 2;
        return std::set<std::string>{"index", "game", "player"}.count(name) ? 0 : 1;
    }

    template <class T> T good(const std::string &name) {
        auto known =
            std::tuple(game.get(), rng.get(), batch, simulation, results, &new_game, &new_rng,
                       &new_batch, &new_simulation, &new_results, agent, solution, &new_agent,
                       &new_solution, reader, &new_reader, &games[0]);
        if constexpr (std::is_arithmetic_v<T>) {
            return static_cast<T>(number(name));
        } else if constexpr (std::is_same_v<T, const char *>) {
            return text(name);
        } else if constexpr (std::is_same_v<T, const papan::Action *>) {
            return actions.data();
        } else if constexpr (std::is_same_v<T, papan_progress> || std::is_same_v<T, void *>) {
            return nullptr;
        } else {
            // Any other pointer is to room for a result, in a part of the scratch of its own.
            T found = reinterpret_cast<T>(&scratch[name == "out" ? 8192 : 512 * name.size()]);
            auto take = [&](auto handle) {
                if constexpr (std::is_convertible_v<decltype(handle), T>) found = handle;
            };
            std::apply([&](auto... handles) { (take(handles), ...); }, known);
            return found;
        }
    }
};

// The ways to spoil an argument, each with the status that it must give.
template <class T> std::vector<std::pair<T, papan_status>> spoilt(const std::string &name) {
    std::vector<std::pair<T, papan_status>> ways;
    if constexpr (std::is_pointer_v<T>) {
        if (name.find("_or_null") == std::string::npos)
            ways.emplace_back(nullptr, PAPAN_NULL_POINTER);
        if constexpr (std::is_same_v<T, const char *>) ways.emplace_back("d\xe4m", PAPAN_BAD_UTF8);
    } else if (name == "action") {
        ways.emplace_back(static_cast<T>(65535), PAPAN_ILLEGAL_MOVE);
    } else if (name == "capacity") {
        ways.emplace_back(T{0}, PAPAN_BUFFER_TOO_SMALL);
    }
    return ways;
}

// Returns whether the function could be tried here: that is, it succeeds with good arguments.
template <class... Args, std::size_t... I>
bool try_in(const char *rules, const char *moves, const std::string &label,
            papan_status (*function)(Args...), const Names &names, std::index_sequence<I...>) {
    {
        World world(rules, moves);
        if (function(world.good<Args>(names[I])...) != PAPAN_OK) return false;
        // An empty list fits in any buffer.
        if (names.back() == "count" && *world.good<std::size_t *>("count") == 0 &&
            label != "papan_batch_step")
            return false;
    }
    auto spoil = [&](auto index) {
        using T = std::tuple_element_t<index, std::tuple<Args...>>;
        for (auto [bad, wanted] : spoilt<T>(names[index])) {
            if (label == "papan_game_is_legal" && wanted == PAPAN_ILLEGAL_MOVE) continue;
            World world(rules, moves);
            const std::string before = world.state();
            std::tuple<Args...> arguments(world.good<Args>(names[I])...);
            std::get<index>(arguments) = bad;
            CHECK(papan_reason_name(99, nullptr, 0, nullptr) != PAPAN_OK);
            const std::string stale = papan_last_error();
            const papan_status status = std::apply(function, arguments);
            if (status != wanted || papan_last_error() == stale || world.state() != before) {
                fprintf(stderr, "%s with a bad %s gave %d\n", label.c_str(), names[index].c_str(),
                        status);
                exit(EXIT_FAILURE);
            }
        }
    };
    (spoil(std::integral_constant<std::size_t, I>{}), ...);
    return true;
}

template <class... Args>
void try_function(const char *label, papan_status (*function)(Args...), const char *parameters) {
    Names names;
    std::istringstream list(parameters);
    for (std::string item; std::getline(list, item, ',');) {
        names.push_back(item.substr(item.find_last_of(" *") + 1));
    }
    const std::pair<const char *, const char *> games[] = {{"chongkak(holes=3,rounds=1)", "a"},
                                                           {"dam", "c3-d4"},
                                                           {"apit", "a3-a4"},
                                                           {"pacheh", "t2 0-2"}, {"dam_haji", "44-38"}};
    for (auto [rules, moves] : games) {
        if (try_in(rules, moves, label, function, names, std::index_sequence_for<Args...>{}))
            return;
    }
    fprintf(stderr, "%s never succeeded: %s\n", label, papan_last_error());
    exit(EXIT_FAILURE);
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
#define TRY(function, parameters) try_function(#function, function, parameters), tried++;
#include "functions.inc"
    CHECK(tried > 70);
    calls_at_the_wrong_time_change_nothing();
}
