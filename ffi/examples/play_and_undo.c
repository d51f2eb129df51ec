/* Plays each game to its end at random, then undoes it back to the start. */
#include <papan.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(papan_status status) {
    if (status != PAPAN_OK) {
        fprintf(stderr, "papan: %s\n", papan_last_error());
        exit(EXIT_FAILURE);
    }
}

static bool play_and_undo(const char *rules, papan_rng *rng) {
    char start[512], text[2048];
    size_t length, moves = 0;
    bool over = false;
    papan_game *game;
    check(papan_game_new(rules, NULL, &game));
    check(papan_game_position(game, start, sizeof start, &length));

    while (!over) {
        uint16_t action;
        check(papan_game_random_action(game, rng, &action));
        check(papan_game_apply(game, action));
        check(papan_game_is_over(game, &over));
        moves++;
    }
    check(papan_game_diagram(game, text, sizeof text, &length));
    printf("%s after %zu moves\n", text, moves);

    while (moves-- > 0) {
        check(papan_game_undo(game));
    }
    check(papan_game_position(game, text, sizeof text, &length));
    printf("Undone to %s\n\n", text);
    papan_game_free(game);
    return strcmp(text, start) == 0;
}

int main(void) {
    /* Without a round limit, chongkak would go on for millions of moves. */
    const char *games[] = {"chongkak(rounds=3)", "dam", "apit", "pacheh", "dam_haji"};
    bool restored = true;
    papan_rng *rng;
    check(papan_rng_new(1900, &rng));
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        restored &= play_and_undo(games[i], rng);
    }
    papan_rng_free(rng);
    return restored ? EXIT_SUCCESS : EXIT_FAILURE;
}
