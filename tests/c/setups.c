/* Games that start from a board struct. */
#include "check.h"

/* The board makes a game that starts at `position`. */
#define SETS_UP(position, function, rules, board, player)                                          \
    do {                                                                                           \
        papan_game *made_;                                                                         \
        OK(function(rules, &board, player, &made_));                                               \
        TEXT_IS(position, papan_game_start, made_);                                                \
        papan_game_free(made_);                                                                    \
    } while (0)

/* The board is refused, and makes no game. */
#define REFUSES(cause, function, rules, board, player)                                             \
    do {                                                                                           \
        papan_game *made_ = NULL;                                                                  \
        FAILS(function(rules, &board, player, &made_), PAPAN_BAD_POSITION, cause);                 \
        CHECK(made_ == NULL);                                                                      \
    } while (0)

static void chongkak_is_set_up_with_any_byte_for_true(void) {
    const char *rules = "chongkak(holes=3)", *position = "1:x,3,4/2:3,2,3 1 2";
    papan_chongkak_board board = {
        .num_holes = 3, .round = 2, .stores = {1, 2}, .holes = {{0, 3, 4}, {3, 2, 3}}};
    memset(&board.closed[0][0], 0xfe, 1);
    SETS_UP(position, papan_game_from_chongkak_board, rules, board, 1);
    REFUSES("player", papan_game_from_chongkak_board, rules, board, 2);
    /* This count would pass if it were cut to a byte. */
    board.holes[0][1] += 256;
    REFUSES("259", papan_game_from_chongkak_board, rules, board, 1);
    board.num_holes = UINT32_MAX;
    REFUSES("holes", papan_game_from_chongkak_board, rules, board, 1);
}

static void dam_is_set_up_inside_a_chain(void) {
    papan_dam_board board = {
        .men = {1u << 18, 1u << 9}, .kings = {0, 1u << 27}, .taken = 1u << 9, .jumper = 18};
    papan_game *game;
    SETS_UP("W:Wc3:Bb2,Kd4:Jc3:Xb2", papan_game_from_dam_board, "dam", board, 0);
    FAILS(papan_game_from_dam_board("apit", &board, 0, &game), PAPAN_WRONG_GAME, "not dam");
    board.jumper = 64;
    REFUSES("64", papan_game_from_dam_board, "dam", board, 0);
    board.jumper = 18;
    board.kings[0] = board.men[0];
    REFUSES("c3", papan_game_from_dam_board, "dam", board, 0);
}

static void dam_haji_is_set_up_with_any_byte_for_true(void) {
    const char *rules = "dam_haji(board_size=10)";
    papan_dam_haji_board board = {.size = 10, .jumper = 22};
    memset(&board.men[0][22], 2, 1);
    memset(&board.men[1][11], 0x80, 1);
    memset(&board.kings[1][33], 0xff, 1);
    memset(&board.taken[11], 4, 1);
    SETS_UP("W:W37:BK32,41:J37:X41", papan_game_from_dam_haji_board, rules, board, 0);
    REFUSES("10", papan_game_from_dam_haji_board, "dam_haji", board, 0);
    board.men[0][143] = true;
    REFUSES("143", papan_game_from_dam_haji_board, rules, board, 0);
}

static void apit_is_set_up(void) {
    papan_apit_board board = {.men = {2, UINT64_C(1) << 63}, .quiet_count = 7};
    SETS_UP("B:Wb1:Bh8:H7", papan_game_from_apit_board, "apit", board, 1);
    board.men[1] |= 2;
    REFUSES("b1", papan_game_from_apit_board, "apit", board, 1);
}

static void pacheh_is_set_up_from_its_steps(void) {
    const char *rules = "pacheh(preset=penang,players=2)";
    papan_pacheh_board board = {
        .num_players = 2, .throw_value = 2, .steps = {{3, 0, 0, 0}, {0, 0, 1, 24}}};
    SETS_UP("0,0,0,3/0,0,1,24 0 2 0", papan_game_from_pacheh_board, rules, board, 0);
    board.steps[0][0] += 256;
    REFUSES("259", papan_game_from_pacheh_board, rules, board, 0);
    board.num_players = UINT32_MAX;
    REFUSES("players", papan_game_from_pacheh_board, rules, board, 0);
    board.num_players = 5;
    REFUSES("5 players", papan_game_from_pacheh_board, "pacheh(players=4)", board, 0);
}

int main(void) {
    chongkak_is_set_up_with_any_byte_for_true();
    dam_is_set_up_inside_a_chain();
    dam_haji_is_set_up_with_any_byte_for_true();
    apit_is_set_up();
    pacheh_is_set_up_from_its_steps();
    return EXIT_SUCCESS;
}
