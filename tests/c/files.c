/* Saved games, PDN, and the golden files. */
#include <inttypes.h>

#include "check.h"

static void a_bad_game_is_reported_and_the_rest_are_written_back(void) {
    const char pdn[] = "[White \"Ren\xc3\xa9\"]\r\n1. 11-15 1-0\r\n\r\n1. 11-18 *\r\n\r\n1. 9-14 *";
    papan_pdn_reader *reader;
    papan_game *games[3];
    OK(papan_pdn_reader_new((const uint8_t *)pdn, sizeof pdn - 1, "dam(preset=english)", &reader));
    OK(papan_pdn_reader_next(reader, &games[0]));
    FAILS(papan_pdn_reader_next(reader, &games[1]), PAPAN_BAD_RECORD, "game 2, line 4: move 1");
    CHECK(papan_last_error_game() == 2 && papan_last_error_line() == 4);
    OK(papan_pdn_reader_next(reader, &games[1]));
    OK(papan_pdn_reader_next(reader, &games[2]));
    CHECK(games[2] == NULL);
    papan_pdn_reader_free(reader);

    OK(papan_pdn_write("files.pdn", (const papan_game *const *)games, 2));
    FAILS(papan_pdn_write("files.pdn", (const papan_game *const *)games, 3), PAPAN_NULL_POINTER,
          "games");
    CHECK(papan_last_error_game() == 0 && papan_last_error_line() == 0);
    FAILS(papan_pdn_write("files.pdn", (const papan_game *const *)games, 0), PAPAN_BAD_RECORD,
          "no games");
    OK(papan_pdn_reader_open("files.pdn", NULL, &reader));
    OK(papan_pdn_reader_next(reader, &games[2]));
    TEXT_IS("Ren\xc3\xa9", papan_game_tag, games[2], "White");
    TEXT_IS("f6-e5", papan_game_history, games[2]);
    papan_pdn_reader_free(reader);
    FAILS(papan_pdn_reader_open("absent.pdn", NULL, &reader), PAPAN_IO_ERROR, "absent.pdn");
    for (int i = 0; i < 3; i++) papan_game_free(games[i]);
}

static void an_encoding_may_be_named(void) {
    const char pdn[] = "[Site \"\xd3\xf4\xe0\"] *";
    const uint8_t *bytes = (const uint8_t *)pdn;
    papan_pdn_reader *readers[2];
    FILE *file = fopen("cp1251.pdn", "wb");
    CHECK(file && fputs(pdn, file) >= 0 && fclose(file) == 0);
    OK(papan_pdn_reader_open("cp1251.pdn", "dam", &readers[0]));
    OK(papan_pdn_reader_new(bytes, sizeof pdn - 1, "dam", &readers[1]));
    for (int i = 0; i < 2; i++) {
        papan_game *game;
        FAILS(papan_pdn_reader_set_encoding(readers[i], "cp9"), PAPAN_BAD_ARGUMENT,
              "not a known encoding");
        OK(papan_pdn_reader_set_encoding(readers[i], "cp1251"));
        OK(papan_pdn_reader_next(readers[i], &game));
        FAILS(papan_pdn_reader_set_encoding(readers[i], "cp1252"), PAPAN_BAD_ARGUMENT,
              "before reading");
        TEXT_IS("\xd0\xa3\xd1\x84\xd0\xb0", papan_game_tag, game, "Site");
        papan_game_free(game);
        papan_pdn_reader_free(readers[i]);
    }
}

static FILE *golden(const char *name, const char *ending) {
    char path[1024];
    snprintf(path, sizeof path, DATA "golden/%s.%s", name, ending);
    FILE *file = fopen(path, "r");
    CHECK(file);
    return file;
}

static void check_line(FILE *file, const char *made) {
    static char line[8192];
    CHECK(fgets(line, sizeof line, file));
    line[strcspn(line, "\n")] = 0;
    CHECK(strcmp(line, made) == 0);
}

/* The lines of a playthrough are from the last position back, as undo gives them. */
static void the_golden_game_is_unchanged(const char *name) {
    static char line[8192], path[1024];
    papan_game *game;
    size_t count, moves;
    snprintf(path, sizeof path, DATA "golden/%s.json", name);
    OK(papan_game_load(path, &game));
    OK(papan_game_to_json(game, line, sizeof line, &count));
    FILE *file = golden(name, "json");
    check_line(file, line);
    fclose(file);

    file = golden(name, "txt");
    OK(papan_game_num_moves(game, &moves));
    while (moves-- > 0) {
        uint16_t action;
        uint64_t key, repetition_key;
        uint32_t players;
        uint8_t seen[12 * 12 * 8];
        OK(papan_game_last_action(game, &action));
        OK(papan_game_key(game, &key));
        OK(papan_game_repetition_key(game, &repetition_key));
        OK(papan_game_num_players(game, &players));
        char *end =
            line + sprintf(line, "%u|%" PRIu64 "|%" PRIu64 "|", action, key, repetition_key);
        OK(papan_game_position(game, end, 256, &count));
        end += count;
        for (uint32_t player = 0; player < players; player++) {
            OK(papan_game_observation(game, player, seen, sizeof seen, &count));
            for (size_t i = 0; i < count; i++) end += sprintf(end, i ? "%02x" : "|%02x", seen[i]);
        }
        check_line(file, line);
        OK(papan_game_undo(game));
    }
    CHECK(fgetc(file) == EOF);
    fclose(file);
    papan_game_free(game);
}

static void the_golden_throws_are_unchanged(void) {
    FILE *file = golden("throws", "txt");
    char rules[128];
    uint64_t seed, stream;
    int lines = 0;
    for (; fscanf(file, " %127[^|]|%" SCNu64 "|%" SCNu64 "|", rules, &seed, &stream) == 3;
         lines++) {
        papan_game *game = game_after(rules, NULL, "");
        papan_rng *rng;
        uint32_t wanted;
        OK(papan_rng_new_stream(seed, stream, &rng));
        while (fscanf(file, "%" SCNu32, &wanted) == 1) {
            VALUE_IS(uint32_t, wanted, papan_game_throw, game, rng);
            OK(papan_game_undo(game));
        }
        papan_rng_free(rng);
        papan_game_free(game);
    }
    CHECK(lines == 4);
    fclose(file);
}

int main(void) {
    const char *names[] = {"chongkak", "dam", "apit", "pacheh", "dam_haji", "congklak"};
    a_bad_game_is_reported_and_the_rest_are_written_back();
    an_encoding_may_be_named();
    for (int i = 0; i < 6; i++) the_golden_game_is_unchanged(names[i]);
    the_golden_throws_are_unchanged();
    return EXIT_SUCCESS;
}
