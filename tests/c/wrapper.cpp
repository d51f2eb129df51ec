// The C++ wrapper, and separate handles on several threads.
#include <fstream>
#include <papan.hpp>
#include <sstream>
#include <thread>

#include "check.h"

template <class Call> static bool throws(papan_status status, const char *cause, Call call) {
    try {
        call();
    } catch (const papan::Error &error) {
        return error.status() == status && strstr(error.what(), cause);
    }
    return false;
}

static void a_game_is_a_value() {
    papan::Game game("dam");
    game.play("1. c3-d4 f6-e5");
    game.set_tag("Site", "Melaka");
    papan::Game copy = game, other("apit");
    copy.apply_move("d4xf6");
    CHECK(copy != game && game.legal_moves() == std::vector<std::string>{"d4xf6"});
    other = copy;
    const papan::Game &same = other;
    other = same;
    CHECK(other == copy && other.tags().at("Site") == "Melaka" && other.last_move() == "d4xf6");

    papan::Game moved = std::move(copy);
    CHECK(throws(PAPAN_NULL_POINTER, "game is NULL", [&] { copy.undo(); }));
    copy = game;
    moved.undo();
    CHECK(copy == moved && papan::Game::from_json(moved.to_json()) == game);
    moved.restart(moved);
    moved.remove_tag("Site");
    CHECK(moved.start() == game.position() && moved.tags().empty() && moved.actions().empty());
    CHECK(game.without_history().num_moves() == 0);
}

static void errors_are_exceptions() {
    papan::Game game("apit");
    CHECK(throws(PAPAN_BAD_RULES, "did you mean dam", [] { papan::Game("damm").undo(); }));
    CHECK(throws(PAPAN_ILLEGAL_MOVE, "a3 is not empty", [&] { game.apply_move("a1-a3"); }));
    CHECK(throws(PAPAN_BAD_ARGUMENT, "NUL", [&] { game.play(std::string("a3-a4\0x", 7)); }));
    CHECK(throws(PAPAN_BAD_ARGUMENT, "player", [&] { game.score(2); }));
    CHECK(throws(PAPAN_WRONG_GAME, "not dam", [&] { game.dam_board(); }));
    CHECK(game.num_moves() == 0 && !game.outcome());
}

static void a_fraction_is_not_a_count() {
    using papan::Agent;
    const papan::Game game("dam");
    auto refused = [](auto call) { return throws(PAPAN_BAD_ARGUMENT, "whole number", call); };
    for (double bad : {0.5, 1000.5, -1.0, 0x1p64, HUGE_VAL, std::nan("")}) {
        CHECK(refused([&] { Agent::mcts(bad); }) && refused([&] { Agent::mcts(1, 0, bad); }));
        CHECK(refused([&] { Agent::alpha_beta(bad); }));
        CHECK(refused([&] { Agent::alpha_beta(4, bad); }));
        CHECK(refused([&] { Agent::alpha_beta(4, 0, 0, bad); }));
        CHECK(refused([&] { game.perft(bad); }) && refused([&] { game.replay(bad); }));
        CHECK(refused([&] { papan::Rng{bad}; }) && refused([&] { papan::Rng(1, bad); }));
    }
    CHECK(refused([] { Agent::mcts(0.5f); }) && refused([] { Agent::alpha_beta(0x1p32); }));
    CHECK(Agent::mcts(1e3).values(game) == Agent::mcts(1000).values(game));
    CHECK(Agent::mcts(1e4).get() && Agent::mcts({}, 0.5).get() && game.perft(2.0) == 49);
    CHECK(papan::Rng(UINT64_MAX).state() != papan::Rng(UINT64_MAX - 1).state());
}

static void an_observation_has_bounds() {
    const auto bounds = papan::Game("apit(quiet_limit=30)").observation_bounds();
    CHECK(bounds.size() == 256 && bounds[0] == 1 && bounds[3] == 30);
}

static void pacheh_is_thrown_and_played() {
    papan::Game game("pacheh(players=2)");
    papan::Rng rng(1), twin = rng;
    CHECK(game.legal_actions().empty() && game.chance_outcomes().at(7).second == 1.0 / 128);
    const papan::Action thrown = game.random_action(twin);
    const std::uint32_t value = game.meaning(thrown).throw_value;
    CHECK(game.throw_shells(rng) == value && game.pacheh_board().throw_value == value);
    CHECK(game.events(0).size() == value + 1 && game.pacheh_route(3).size() == 85);
    CHECK(game.observation(1).size() == 357 && game.perft(1) == 1 && game.option("players") == "2");
    while (!game.is_over()) game.apply(game.random_action(rng));
    const papan::Outcome outcome = *game.outcome();
    CHECK(outcome.reason == "all_home" && game.scores().at(*outcome.winner) == 4);
    CHECK(game.replay(2).find(game.svg()) != std::string::npos);
    CHECK(game.returns().at(*outcome.winner) == 1);
}

static void replay_seeded_game(const std::string &line) {
    std::string rules, seed;
    std::istringstream fields(line);
    std::getline(std::getline(fields, rules, '|'), seed, '|');
    papan::Game game(rules);
    papan::Rng rng(std::stoull(seed));
    while (!game.is_over()) {
        game.apply(game.random_action(rng));
        // Each thread has its own last error.
        CHECK(throws(PAPAN_BAD_RULES, seed.c_str(), [&] { game.option(seed); }));
    }
    CHECK(line == rules + "|" + seed + "|" + game.position() + "|" + std::to_string(game.key()) +
                      "|" + game.history());
}

static void seeds_give_the_same_games_as_in_rust_and_python_on_many_threads() {
    std::ifstream file(DATA "seeded_games.txt");
    std::vector<std::thread> threads;
    for (std::string line; std::getline(file, line);)
        threads.emplace_back(replay_seeded_game, line);
    CHECK(threads.size() == 22);
    for (auto &thread : threads) thread.join();
}

int main() {
    a_game_is_a_value();
    errors_are_exceptions();
    a_fraction_is_not_a_count();
    an_observation_has_bounds();
    pacheh_is_thrown_and_played();
    seeds_give_the_same_games_as_in_rust_and_python_on_many_threads();
}
