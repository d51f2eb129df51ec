/* Play any game in the terminal, as player 0, against random moves.
 *
 *     terminal "chongkak(holes=7,rounds=1)" [SEED]
 */
#include <papan.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void check(papan_status status) {
    if (status != PAPAN_OK) {
        fprintf(stderr, "papan: %s\n", papan_last_error());
        exit(EXIT_FAILURE);
    }
}

static void show(const papan_game *game) {
    char text[2048];
    size_t length;
    check(papan_game_diagram(game, text, sizeof text, &length));
    printf("\n%s\n", text);
}

/* Asks until it gets a legal move. Returns false at the end of the input. */
static bool play_typed_move(papan_game *game) {
    char line[256];
    show(game);
    while (printf("Your move, or ? for the legal ones: "), fflush(stdout),
           fgets(line, sizeof line, stdin)) {
        if (papan_game_apply_move(game, line) == PAPAN_OK) return true;
        puts(papan_last_error());
    }
    return false;
}

static void play_random_move(papan_game *game, papan_rng *rng, uint32_t player) {
    char move[32];
    size_t length;
    uint16_t action;
    check(papan_game_random_action(game, rng, &action));
    check(papan_game_to_move(game, action, move, sizeof move, &length));
    check(papan_game_apply(game, action));
    printf("Player %u: %s\n", (unsigned)player, move);
}

int main(int argc, char **argv) {
    papan_game *game;
    papan_rng *rng;
    bool over = false, chance;
    uint32_t player;
    check(papan_game_new(argc > 1 ? argv[1] : "chongkak(rounds=1)", NULL, &game));
    check(papan_rng_new(argc > 2 ? strtoull(argv[2], NULL, 10) : (uint64_t)time(NULL), &rng));

    while (!over) {
        check(papan_game_player(game, &player));
        check(papan_game_is_chance(game, &chance));
        if (chance || player != 0) {
            play_random_move(game, rng, player);
        } else if (!play_typed_move(game)) {
            break;
        }
        check(papan_game_is_over(game, &over));
    }
    show(game);
    papan_rng_free(rng);
    papan_game_free(game);
    return EXIT_SUCCESS;
}
