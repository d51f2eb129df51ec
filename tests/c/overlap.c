/* Outputs that share memory with inputs or with each other, and capacities that mean "enough". */
#include "check.h"

typedef union {
    char text[512];
    size_t count;
    uint16_t action;
    uint32_t reason;
    int32_t winner;
    papan_game *game;
    papan_pdn_reader *reader;
} shared;

static void a_text_is_read_before_its_buffer_is_written(papan_game *game) {
    char text[32] = "Site";
    size_t length;
    OK(papan_game_set_tag(game, "Site", "Melaka"));
    OK(papan_game_tag(game, text, text, sizeof text, &length));
    CHECK(strcmp(text, "Melaka") == 0 && length == 6);
    strcpy(text, "first");
    OK(papan_game_option(game, text, text + 1, sizeof text - 1, &length));
    CHECK(strcmp(text, "fwhite") == 0);
}

static void a_text_is_read_before_a_value_is_written(papan_game *game) {
    shared both = {"c3-d4"};
    char value[32];
    OK(papan_game_to_action(game, both.text, &both.action));
    TEXT_IS("c3-d4", papan_game_to_move, game, both.action);

    strcpy(both.text, "first");
    OK(papan_game_option(game, both.text, value, sizeof value, &both.count));
    CHECK(strcmp(value, "white") == 0 && both.count == 5);

    strcpy(both.text, "apit");
    OK(papan_game_new(both.text, NULL, &both.game));
    TEXT_IS("apit", papan_game_name, both.game);
    papan_game_free(both.game);

    size_t length;
    OK(papan_game_to_json(game, both.text, sizeof both.text, &length));
    OK(papan_game_from_json(both.text, &both.game));
    VALUE_IS(bool, true, papan_game_equals, game, both.game);
    papan_game_free(both.game);

    papan_game *read;
    strcpy(both.text, "1. c3-d4 *");
    OK(papan_pdn_reader_new((const uint8_t *)both.text, 10, "dam", &both.reader));
    OK(papan_pdn_reader_next(both.reader, &read));
    TEXT_IS("c3-d4", papan_game_history, read);
    papan_game_free(read);
    papan_pdn_reader_free(both.reader);
}

static int32_t keep_count(void *count, uint64_t done, uint64_t total) {
    *(uint64_t *)count = done + total;
    return 0;
}

static void outputs_may_be_shared(papan_game *game) {
    shared both;
    uint64_t count;
    OK(papan_game_outcome(game, &both.winner, &both.reason));
    CHECK(both.winner == PAPAN_UNFINISHED || both.reason == PAPAN_REASON_NONE);
    OK(papan_game_name(game, both.text, sizeof both.text, &both.count));
    CHECK(strcmp(both.text, "dam") == 0 || both.count == 3);
    OK(papan_game_perft(game, 2, keep_count, &count, &count));
    CHECK(count == 49);
}

static void only_what_is_needed_of_a_huge_capacity_is_touched(papan_game *game) {
    char name[4];
    uint16_t actions[7];
    bool mask[280];
    size_t count;
    OK(papan_game_name(game, name, SIZE_MAX, &count));
    OK(papan_game_legal_actions(game, actions, SIZE_MAX, &count));
    OK(papan_game_action_mask(game, mask, SIZE_MAX, &count));
    CHECK(strcmp(name, "dam") == 0 && count == 280 && mask[actions[6]]);
}

int main(void) {
    papan_game *game = game_after("dam", NULL, "");
    a_text_is_read_before_its_buffer_is_written(game);
    a_text_is_read_before_a_value_is_written(game);
    outputs_may_be_shared(game);
    only_what_is_needed_of_a_huge_capacity_is_touched(game);
    papan_game_free(game);
    return 0;
}
