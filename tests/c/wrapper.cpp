// The C++ wrapper, and separate handles on several threads.
#include <fstream>
#include <papan.hpp>
#include <sstream>
#include <thread>

#include "check.h"
#include "throws.h"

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

template <class Call> static std::string code_of(Call call) {
    try {
        call();
    } catch (const papan::Error &error) {
        // The exception has its own copy, which a later failure leaves alone.
        CHECK(papan_game_undo(nullptr) == PAPAN_NULL_POINTER);
        return error.code();
    }
    return "nothing thrown";
}

static void a_refusal_has_its_code() {
    papan::Game game("dam", "W:Wa1,g1:Bb2");
    const papan::Action drag =
        game.action_between({PAPAN_PLACE_SQUARE, -1, 6}, {PAPAN_PLACE_SQUARE, -1, 15});
    CHECK(game.must_capture() && code_of([&] { game.apply(drag); }) == "must_capture");
    CHECK(code_of([&] { game.undo(); }) == "nothing_to_undo");
    CHECK(code_of([&] { game.option("colour"); }).empty());
}

// An overload of any of these would stop such code from compiling.
static void a_member_has_one_address() {
    using papan::Game;
    Game game("dam");
    std::mem_fn (&Game::play)(game, "c3-d4");
    std::mem_fn (&Game::undo)(game);
    CHECK(game.perft(2) == 49);
    const papan::Agent agent = papan::Agent::alpha_beta(1);
    CHECK(game.is_legal(std::mem_fn(&papan::Agent::choose)(agent, game, papan::Progress{})));
    CHECK(std::mem_fn(&papan::Agent::values)(agent, game, papan::Progress{}).size() == 7);
}

static void a_chain_is_one_whole_move() {
    papan::Game game("dam", "W:Wc3:Bb4,d4,f6");
    const std::vector<papan::WholeMove> moves = game.whole_moves();
    CHECK(moves.size() == 2 && moves[0].text == "c3xa5" && moves[1].text == "c3xe5xg7");
    CHECK(moves[1].captured.size() == 2 && moves[1].captured[1].index == 45);
    game.apply_whole(moves[1]);
    CHECK(game.actions() == moves[1].actions && game.last_action() == moves[1].actions.at(1));
    CHECK(game.undo_turn() == 2 && !game.last_action());
    game.apply_whole("c3xa5");
    CHECK(game.history() == "c3xa5" && papan::Game("dam").perft_whole(3) == 302);
    CHECK(papan::event_name(game.at(0).events(moves[0].actions[0]).at(0).kind) == "move");
}

static void the_history_is_walked() {
    papan::Game game("apit"), other = game;
    game.play("a3-a4 a6-a5 a4-a3 a5-a6");
    other.play_actions(game.actions());
    CHECK(other == game && game.repetitions() == 2 && game.at(3).repetitions() == 1);
    CHECK(game.at(3).after(*game.last_action()) == game);
    CHECK(throws(PAPAN_BAD_ARGUMENT, "player", [&] { game.undo_turn(UINT32_MAX); }));
    other.undo_moves(2);
    CHECK(game.undo_turn(0) == 2 && game == other && game.history() == "a3-a4 a6-a5");
}

template <class Read> static bool is_set_up_again(const char *rules, const char *moves, Read read) {
    papan::Game game(rules);
    game.play(moves);
    return papan::Game::from_board(rules, (game.*read)(), game.player()) == game.without_history();
}

static void a_game_starts_from_any_board() {
    using papan::Game;
    CHECK(is_set_up_again("chongkak", "c", &Game::chongkak_board));
    CHECK(is_set_up_again("dam", "c3-d4", &Game::dam_board));
    CHECK(is_set_up_again("dam_haji", "44-38", &Game::dam_haji_board));
    CHECK(is_set_up_again("apit", "a3-a4", &Game::apit_board));
    CHECK(is_set_up_again("pacheh", "t2 0-2 t3", &Game::pacheh_board));
}

static void a_picture_is_flipped_and_marked() {
    const papan::Game game("dam");
    CHECK(game.svg(false) == game.svg() && game.svg(true) != game.svg());
    CHECK(game.svg(false, {"c3-d4"}).size() > game.svg().size());
}

static void a_batch_is_stepped_copied_and_resumed() {
    const papan::Game game("dam", "W:Wa1:Bb2");
    papan::Batch batch(game, 2, 1, 100);
    using Bytes = std::vector<std::uint8_t>;
    const Bytes masks = batch.action_masks(), seen = batch.observations();
    CHECK(Bytes(masks.begin() + 280, masks.end()) == game.action_mask());
    CHECK(Bytes(seen.begin() + 512, seen.end()) == game.observation(0));
    CHECK(batch.observation_shape() == game.observation_shape());
    batch.step(batch.random_actions());
    CHECK(batch.terminated() == Bytes(2, 1) && batch.truncated() == Bytes(2, 0));
    CHECK(batch.rewards() == (std::vector<float>{1, -1, 1, -1}) && batch.game(1) == game);
    CHECK(batch.players().at(1) == 0 && batch.final_players().at(1) == 1);
    CHECK(batch.final_observations().size() == 1024 && batch.final_observations() != seen);

    batch = papan::Batch(papan::Game("dam"), 40, 1, 100, 1);
    const std::vector<papan::Action> first = batch.random_actions();
    batch.step(first);
    papan::Batch copy = batch, resumed = papan::Batch::from_json(batch.to_json());
    const std::vector<papan::Action> second = batch.random_actions();
    CHECK(copy.random_actions() == second && resumed.random_actions() == second);
    batch.reset(1);
    // More than 16 slots take two calls, and asking for the size must not draw.
    std::vector<papan::Action> direct(40);
    std::size_t count;
    OK(papan_batch_random_actions(batch.get(), direct.data(), direct.size(), &count));
    CHECK(direct == first && first != second);
}

static void pdn_is_read_and_written() {
    using papan::PdnReader;
    PdnReader reader = PdnReader::from_bytes("1. c3-c4 *\n\n1. c3-d4 *", "dam");
    CHECK(throws(PAPAN_BAD_RECORD, "game 1", [&] { reader.next(); }));
    const papan::Game game = reader.next().value();
    CHECK(game.history() == "c3-d4" && !reader.next());
    papan::write_pdn("wrapper.pdn", {game, papan::Game("dam_haji")});
    reader = PdnReader::open("wrapper.pdn");
    CHECK(reader.next().value().history() == "c3-d4" && reader.next().value().name() == "dam_haji");

    const char *cyrillic = "[Site \"\xd3\"] *";
    std::ofstream("wrapper.pdn") << cyrillic;
    reader = PdnReader::open("wrapper.pdn", "dam");
    CHECK(reader.set_encoding("cp1251").next().value().tag("Site") == "\xd0\xa3");
    try {
        PdnReader::from_bytes(std::string("\n\n") + cyrillic, "dam").next();
        CHECK(false);
    } catch (const papan::Error &error) {
        CHECK(error.game() == 1 && error.line() == 3);
    }
}

static void the_catalog_describes_choices_and_presets() {
    const std::vector<papan::GameInfo> games = papan::catalog();
    for (const papan::GameInfo &game : games) {
        for (const papan::PresetInfo &preset : game.presets) {
            CHECK(papan::Game(game.name + "(preset=" + preset.name + ")").rules() == preset.rules);
            CHECK(!preset.description.empty());
        }
        for (const papan::OptionInfo &option : game.options) {
            CHECK(papan::Game(game.name).option(option.name) == option.default_value);
            for (const papan::ChoiceInfo &choice : option.choices)
                CHECK(!choice.description.empty());
        }
    }
    const papan::OptionInfo &seeds = games.at(0).options.at(1);
    CHECK(games.size() == 5 && seeds.follows == "holes" && seeds.minimum == 1 &&
          seeds.maximum == 12);
    CHECK(games[1].options.at(0).choices.at(1).name == "flying");
    CHECK(papan::version() == PAPAN_VERSION);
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
        CHECK(refused([&] { game.at(bad); }) && refused([&] { game.perft_whole(bad); }));
        CHECK(refused([&] { papan::Batch(game, bad, 1, 9); }));
        CHECK(refused([&] { papan::Simulation(game, bad, 1); }));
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
    a_refusal_has_its_code();
    a_member_has_one_address();
    a_chain_is_one_whole_move();
    the_history_is_walked();
    a_game_starts_from_any_board();
    a_picture_is_flipped_and_marked();
    a_batch_is_stepped_copied_and_resumed();
    pdn_is_read_and_written();
    the_catalog_describes_choices_and_presets();
    a_fraction_is_not_a_count();
    an_observation_has_bounds();
    pacheh_is_thrown_and_played();
    seeds_give_the_same_games_as_in_rust_and_python_on_many_threads();
}
