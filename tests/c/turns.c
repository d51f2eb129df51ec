/* Whole moves, going back by turns, and refusals. */
#include "check.h"

#define REFUSED(call, status, code)                                                                \
    CHECK((call) == (status) && !strcmp(papan_last_error_code(), code))

static void whole_moves_outlive_their_game(void) {
    papan_game *game = game_after("dam", "W:Wc3:Bb4,d4,f6", "");
    papan_whole_moves *moves;
    papan_place captured[2];
    uint16_t hops[2];
    size_t count;
    OK(papan_game_whole_moves(game, &moves));
    OK(papan_whole_moves_actions(moves, 1, hops, 2, &count));
    OK(papan_game_play_actions(game, hops, count));
    TEXT_IS("c3xe5 e5xg7", papan_game_history, game);
    papan_game_free(game);

    VALUE_IS(size_t, 2, papan_whole_moves_count, moves);
    TEXT_IS("c3xe5xg7", papan_whole_moves_text, moves, 1);
    OK(papan_whole_moves_captured(moves, 1, captured, 2, &count));
    CHECK(count == 2 && captured[0].kind == PAPAN_PLACE_SQUARE && captured[0].player == -1);
    CHECK(captured[0].index == 27 && captured[1].index == 45);
    papan_whole_moves_free(moves);
    papan_whole_moves_free(NULL);
}

static void exactly_one_whole_move_is_applied(void) {
    papan_game *game = game_after("dam", "W:Wc3:Bb4,d4,f6", "");
    VALUE_IS(bool, true, papan_game_must_capture, game);
    REFUSED(papan_game_apply_whole(game, "c3xe5"), PAPAN_ILLEGAL_MOVE, "must_continue");
    REFUSED(papan_game_apply_whole(game, "c3xa5 d4-c3"), PAPAN_ILLEGAL_MOVE, "turn_over");
    OK(papan_game_apply_whole(game, "c3xg7"));
    TEXT_IS("c3xe5 e5xg7", papan_game_history, game);
    VALUE_IS(bool, false, papan_game_must_capture, game);
    papan_game_free(game);
}

static void a_chain_that_goes_round_either_way_counts_once(void) {
    papan_game *game = game_after("dam(preset=english)", "W:WKc1:Bb2,d2,b4,d4", "");
    VALUE_IS(uint64_t, 2, papan_game_perft, game, 1, NULL, NULL);
    VALUE_IS(uint64_t, 1, papan_game_perft_whole, game, 1, NULL, NULL);
    papan_game_free(game);
}

static void a_list_is_played_or_undone_whole_or_not_at_all(void) {
    papan_game *game = game_after("chongkak(holes=3)", NULL, "");
    const uint16_t actions[] = {0, 3};
    REFUSED(papan_game_play_actions(game, actions, 2), PAPAN_ILLEGAL_MOVE, "no_such_action");
    OK(papan_game_play_actions(game, NULL, 0));
    VALUE_IS(size_t, 0, papan_game_num_moves, game);
    OK(papan_game_play_actions(game, actions, 1));
    REFUSED(papan_game_undo_moves(game, 2), PAPAN_NOTHING_TO_UNDO, "nothing_to_undo");
    OK(papan_game_undo_moves(game, 1));
    VALUE_IS(size_t, 0, papan_game_num_moves, game);
    papan_game_free(game);
}

static void a_turn_is_taken_back_with_its_replies(void) {
    papan_game *game = game_after("dam", "W:Wc3:Bb4,d4,f6", "c3xe5 e5xg7 b4-a3");
    size_t count;
    FAILS(papan_game_undo_turn(game, -2, &count), PAPAN_BAD_ARGUMENT, "no player -2");
    FAILS(papan_game_undo_turn(game, 2, &count), PAPAN_BAD_ARGUMENT, "0 to 1, not 2");
    VALUE_IS(size_t, 1, papan_game_undo_turn, game, PAPAN_LAST_MOVER);
    REFUSED(papan_game_undo_turn(game, 1, &count), PAPAN_NOTHING_TO_UNDO, "nothing_to_undo");
    OK(papan_game_play(game, "b4-c3"));
    VALUE_IS(size_t, 3, papan_game_undo_turn, game, 0);
    papan_game_free(game);
}

static void earlier_and_later_games_are_copies(void) {
    papan_game *game = game_after("apit", NULL, "a3-a4 a6-a5 a4-a3 a5-a6"), *earlier, *later;
    uint16_t last;
    OK(papan_game_last_action(game, &last));
    OK(papan_game_at(game, 3, &earlier));
    OK(papan_game_after(earlier, last, &later));
    TEXT_IS("a3-a4 a6-a5 a4-a3", papan_game_history, earlier);
    VALUE_IS(bool, true, papan_game_equals, game, later);
    VALUE_IS(size_t, 1, papan_game_repetitions, earlier);
    VALUE_IS(size_t, 2, papan_game_repetitions, later);
    papan_game_free(game);
    papan_game_free(earlier);
    papan_game_free(later);
}

static void a_drag_is_the_action_of_its_meaning(const char *rules, const char *moves) {
    papan_game *game = game_after(rules, NULL, moves);
    uint16_t actions[64];
    size_t count;
    OK(papan_game_legal_actions(game, actions, 64, &count));
    CHECK(count > 0);
    while (count-- > 0) {
        papan_meaning meaning;
        OK(papan_game_meaning(game, actions[count], &meaning));
        VALUE_IS(uint16_t, actions[count], papan_game_action_between, game, meaning.source,
                 meaning.target);
    }
    papan_game_free(game);
}

static void a_refused_drag_says_why(void) {
    papan_game *game = game_after("dam", "W:Wa1,g1:Bb2", "");
    const papan_place g1 = {PAPAN_PLACE_SQUARE, -1, 6}, h2 = {PAPAN_PLACE_SQUARE, -1, 15},
                      g3 = {PAPAN_PLACE_SQUARE, -1, 22};
    uint16_t action;
    OK(papan_game_action_between(game, g1, h2, &action));
    REFUSED(papan_game_apply(game, action), PAPAN_ILLEGAL_MOVE, "must_capture");
    REFUSED(papan_game_action_between(game, g1, g3, &action), PAPAN_ILLEGAL_MOVE, "cannot_reach");
    REFUSED(papan_game_undo(NULL), PAPAN_NULL_POINTER, "");
    papan_game_free(game);
}

int main(void) {
    whole_moves_outlive_their_game();
    exactly_one_whole_move_is_applied();
    a_chain_that_goes_round_either_way_counts_once();
    a_list_is_played_or_undone_whole_or_not_at_all();
    a_turn_is_taken_back_with_its_replies();
    earlier_and_later_games_are_copies();
    a_drag_is_the_action_of_its_meaning("chongkak", "c");
    a_drag_is_the_action_of_its_meaning("dam", "c3-d4");
    a_drag_is_the_action_of_its_meaning("dam_haji", "44-38");
    a_drag_is_the_action_of_its_meaning("apit", "a3-a4");
    a_drag_is_the_action_of_its_meaning("pacheh", "t2 0-2 t3");
    a_refused_drag_says_why();
    return EXIT_SUCCESS;
}
