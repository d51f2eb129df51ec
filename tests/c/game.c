/* Playing, asking about and saving a game. */
#include "check.h"

static void a_chain_is_played_to_the_end_of_the_game(void) {
    papan_game *game = game_after("dam(preset=flying)", "W:Wa1:Bb2,d4", "");
    uint16_t actions[4];
    uint32_t scores[2], reason;
    double returns[2];
    int32_t winner;
    size_t count;
    uint64_t key;

    TEXT_IS("dam(king=flying,men_capture=forward,choice=free,first=white,quiet_limit=80)",
            papan_game_rules, game);
    VALUE_IS(uint32_t, 2, papan_game_num_players, game);
    VALUE_IS(uint32_t, 280, papan_game_num_actions, game);
    OK(papan_game_legal_actions(game, actions, 4, &count));
    CHECK(count == 1);
    VALUE_IS(bool, true, papan_game_is_legal, game, actions[0]);
    VALUE_IS(bool, false, papan_game_is_legal, game, 279);
    VALUE_IS(uint16_t, actions[0], papan_game_to_action, game, "a1xc3");
    TEXT_IS("a1xc3", papan_game_to_move, game, actions[0]);
    TEXT_IS("", papan_game_last_move, game);
    OK(papan_game_key(game, &key));

    OK(papan_game_apply(game, actions[0]));
    TEXT_IS("W:Wc3:Bb2,d4:Jc3:Xb2", papan_game_position, game);
    VALUE_IS(bool, true, papan_game_is_mid_chain, game);
    OK(papan_game_outcome(game, &winner, &reason));
    CHECK(winner == PAPAN_UNFINISHED && reason == PAPAN_REASON_NONE);

    OK(papan_game_apply_move(game, "c3xe5"));
    VALUE_IS(bool, true, papan_game_is_over, game);
    VALUE_IS(uint32_t, 1, papan_game_player, game);
    OK(papan_game_outcome(game, &winner, &reason));
    CHECK(winner == 0 && reason == PAPAN_REASON_NO_PIECES);
    TEXT_IS("no_pieces", papan_reason_name, reason);
    OK(papan_game_scores(game, scores, 2, &count));
    OK(papan_game_returns(game, returns, 2, &count));
    CHECK(count == 2 && scores[0] == 1 && scores[1] == 0 && returns[0] == 1 && returns[1] == -1);
    TEXT_IS("a1xc3 c3xe5", papan_game_history, game);
    TEXT_IS("c3xe5", papan_game_last_move, game);
    TEXT_IS("W:Wa1:Bb2,d4", papan_game_start, game);
    OK(papan_game_actions(game, actions + 1, 3, &count));
    CHECK(count == 2 && actions[1] == actions[0]);

    OK(papan_game_undo(game));
    OK(papan_game_undo(game));
    VALUE_IS(uint64_t, key, papan_game_key, game);
    VALUE_IS(uint64_t, key, papan_game_repetition_key, game);
    papan_game_free(game);
}

static void throws_have_odds_and_follow_the_seed(void) {
    papan_game *game = game_after("pacheh", NULL, "");
    papan_rng *rng, *resumed;
    uint16_t throws[9];
    double odds[9];
    size_t count;
    uint64_t state;
    uint32_t value;

    VALUE_IS(bool, true, papan_game_is_chance, game);
    OK(papan_game_legal_actions(game, NULL, 0, &count));
    CHECK(count == 0);
    OK(papan_game_chance_outcomes(game, throws, odds, 9, &count));
    CHECK(count == 8 && throws[0] == 85 && odds[0] == 1.0 / 128 && odds[3] == 35.0 / 128);

    OK(papan_rng_new(5, &rng));
    OK(papan_game_random_action(game, rng, &throws[0]));
    OK(papan_rng_state(rng, &state));
    OK(papan_rng_new(state, &resumed));
    OK(papan_game_throw(game, rng, &value));
    OK(papan_game_undo(game));
    VALUE_IS(uint32_t, value, papan_game_throw, game, resumed);
    papan_rng_free(rng);
    papan_rng_free(resumed);
    papan_game_free(game);
}

static void copies_and_saved_games_keep_the_tags(void) {
    papan_game *game = game_after("apit", NULL, "a3-a5"), *loaded, *copy, *bare;
    size_t length;
    char *json;

    OK(papan_game_set_tag(game, "White", "\"Awang\""));
    OK(papan_game_set_tag(game, "Site", "Melaka"));
    CHECK(papan_game_to_json(game, NULL, 0, &length) == PAPAN_BUFFER_TOO_SMALL);
    json = malloc(length + 1);
    OK(papan_game_to_json(game, json, length + 1, &length));
    OK(papan_game_from_json(json, &loaded));
    VALUE_IS(bool, true, papan_game_equals, game, loaded);
    TEXT_IS("Site", papan_game_tag_name, loaded, 0);
    TEXT_IS("\"Awang\"", papan_game_tag_value, loaded, 1);

    OK(papan_game_copy(game, &copy));
    OK(papan_game_copy_without_history(game, &bare));
    OK(papan_game_remove_tag(copy, "Site"));
    VALUE_IS(bool, false, papan_game_equals, game, copy);
    VALUE_IS(size_t, 1, papan_game_num_tags, copy);
    VALUE_IS(size_t, 2, papan_game_num_tags, bare);
    VALUE_IS(size_t, 1, papan_game_num_moves, copy);
    VALUE_IS(size_t, 0, papan_game_num_moves, bare);
    free(json);
    papan_game_free(game);
    papan_game_free(loaded);
    papan_game_free(copy);
    papan_game_free(bare);
}

static int32_t stop_at_once(void *calls, uint64_t done, uint64_t total) {
    CHECK(done > 0 && total == 0);
    return ++*(int *)calls;
}

static void perft_counts_and_can_be_stopped(void) {
    papan_game *game = game_after("dam", NULL, "");
    uint64_t leaves;
    int calls = 0;
    VALUE_IS(uint64_t, 7361, papan_game_perft, game, 5, NULL, NULL);
    FAILS(papan_game_perft(game, 30, stop_at_once, &calls, &leaves), PAPAN_STOPPED, "stopped");
    CHECK(calls == 1);
    papan_game_free(game);
}

int main(void) {
    a_chain_is_played_to_the_end_of_the_game();
    throws_have_odds_and_follow_the_seed();
    copies_and_saved_games_keep_the_tags();
    perft_counts_and_can_be_stopped();
    return 0;
}
