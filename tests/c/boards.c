/* Reading boards, watching moves, and the catalog. */
#include "check.h"

static void chongkak_is_read_and_watched(void) {
    papan_game *game = game_after("chongkak(holes=3)", "1:x,3,4/2:3,2,3 1 2", "");
    papan_chongkak_board board;
    papan_meaning meaning;
    papan_event events[5];
    size_t count;

    OK(papan_game_chongkak_board(game, &board));
    CHECK(board.num_holes == 3 && board.round == 2 && board.stores[1] == 2);
    CHECK(board.holes[0][2] == 4 && board.closed[0][0] && !board.closed[0][1]);
    OK(papan_game_meaning(game, 2, &meaning));
    CHECK(meaning.source.kind == PAPAN_PLACE_HOLE && meaning.source.player == 1);
    CHECK(meaning.source.index == 2 && meaning.target.kind == PAPAN_PLACE_NONE);

    FAILS(papan_game_events(game, 2, NULL, 0, &count), PAPAN_BUFFER_TOO_SMALL, "5 are needed");
    OK(papan_game_events(game, 2, events, count, &count));
    CHECK(events[0].kind == PAPAN_EVENT_LIFT && events[0].count == 3 && events[0].player == 1);
    CHECK(events[3].kind == PAPAN_EVENT_DROP && events[3].target.kind == PAPAN_PLACE_STORE);
    TEXT_IS("extra_move", papan_event_name, events[4].kind);
    CHECK(sizeof(papan_event) == 64);
    papan_game_free(game);
}

static void dam_and_apit_are_read_by_square(void) {
    papan_game *game = game_after("dam", "W:Wa1:Bb2,Kd4", "a1xc3");
    papan_dam_board dam;
    papan_apit_board apit;
    OK(papan_game_dam_board(game, &dam));
    CHECK(dam.men[0] == 1u << 18 && dam.men[1] == 1u << 9 && dam.kings[1] == 1u << 27);
    CHECK(dam.kings[0] == 0 && dam.taken == 1u << 9 && dam.jumper == 18);
    VALUE_IS(uint16_t, 1, papan_game_last_action, game);
    papan_game_free(game);

    game = game_after("apit", "B:Wb1:Bh8:H7", "");
    OK(papan_game_apit_board(game, &apit));
    CHECK(apit.men[0] == 2 && apit.men[1] == UINT64_C(1) << 63 && apit.quiet_count == 7);
    papan_game_free(game);
}

static void dam_haji_is_read_by_index(void) {
    papan_game *game = game_after("dam_haji(board_size=10)", "W:W46:B41,K32", "46x37");
    papan_dam_haji_board board;
    papan_meaning meaning;
    OK(papan_game_dam_haji_board(game, &board));
    CHECK(board.size == 10 && board.jumper == 22 && board.men[0][22] && board.kings[1][33]);
    CHECK(board.taken[11] && board.men[1][11] && !board.men[0][0]);
    OK(papan_game_meaning(game, 0, &meaning));
    CHECK(meaning.target.kind == PAPAN_PLACE_NUMBERED_SQUARE && meaning.target.index == 11);
    papan_game_free(game);
}

static void pacheh_is_read_on_its_grid(void) {
    papan_game *game = game_after("pacheh(preset=penang,players=2)", "0,0,0,3/0,0,1,24 0 2 0", "");
    papan_pacheh_board board;
    papan_cell cells[25];
    size_t count;
    OK(papan_game_pacheh_board(game, &board));
    CHECK(board.num_players == 2 && board.size == 5 && board.home == 24 && board.throw_value == 2);
    CHECK(board.steps[1][2] == 1 && board.cells[1][2].column == 1 && board.cells[1][2].row == 4);
    OK(papan_game_pacheh_route(game, board.seats[1], cells, 25, &count));
    CHECK(count == 25 && cells[1].column == 1 && cells[1].row == 4);
    FAILS(papan_game_pacheh_route(game, 4, cells, 25, &count), PAPAN_BAD_ARGUMENT, "0 to 3");
    OK(papan_game_pacheh_x_squares(game, cells, 25, &count));
    CHECK(count == 5 && cells[0].column == 2 && cells[0].row == 0);
    papan_game_free(game);
}

static void the_catalog_describes_each_game(void) {
    papan_game_info info;
    papan_option_info option;
    papan_preset_info preset;
    const char *choice;
    size_t games;
    OK(papan_catalog_num_games(&games));
    for (size_t g = 0; g < games; g++) {
        papan_game *game;
        OK(papan_catalog_game(g, &info));
        OK(papan_catalog_preset(g, 0, &preset));
        game = game_after(preset.rules, NULL, "");
        TEXT_IS(info.name, papan_game_name, game);
        for (size_t o = 0; o < info.num_options; o++) {
            OK(papan_catalog_option(g, o, &option));
            TEXT_IS(option.default_value, papan_game_option, game, option.name);
            CHECK((option.num_choices == 0) == (option.minimum < option.maximum));
        }
        papan_game_free(game);
    }
    OK(papan_catalog_option(0, 1, &option));
    CHECK(games == 5 && !strcmp(option.follows, "holes") && option.maximum == 12);
    OK(papan_catalog_choice(1, 0, 1, &choice));
    CHECK(!strcmp(choice, "flying"));
    OK(papan_catalog_choice_description(1, 0, 1, &choice));
    CHECK(strstr(choice, "over empty squares"));
    OK(papan_catalog_preset_description(1, 1, &choice));
    CHECK(strstr(choice, "flying king"));
    FAILS(papan_catalog_game(5, &info), PAPAN_BAD_ARGUMENT, "no game 5");
}

static void the_versions_agree(void) {
    char joined[32];
    sprintf(joined, "%d.%d.%d", PAPAN_VERSION_MAJOR, PAPAN_VERSION_MINOR, PAPAN_VERSION_PATCH);
    CHECK(!strcmp(joined, PAPAN_VERSION) && !strcmp(joined, papan_version()));
}

int main(void) {
    chongkak_is_read_and_watched();
    dam_and_apit_are_read_by_square();
    dam_haji_is_read_by_index();
    pacheh_is_read_on_its_grid();
    the_catalog_describes_each_game();
    the_versions_agree();
    return EXIT_SUCCESS;
}
