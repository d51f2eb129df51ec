/* The C half of search_loop.rs. Usage: search_loop RULES DEPTH undo|copy. Prints nodes and seconds.
 */
#include <papan.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define ROOM 256

static void check(papan_status status) {
    if (status != PAPAN_OK) {
        fprintf(stderr, "%s\n", papan_last_error());
        exit(EXIT_FAILURE);
    }
}

static size_t list(const papan_game *game, uint16_t *actions) {
    double odds[ROOM];
    size_t count;
    check(papan_game_legal_actions(game, actions, ROOM, &count));
    if (count == 0) check(papan_game_chance_outcomes(game, actions, odds, ROOM, &count));
    return count;
}

/* With `copy`, each ply has its own game. */
static uint64_t search(papan_game **games, int depth, bool copy) {
    uint16_t actions[ROOM];
    uint64_t nodes = 1;
    for (size_t i = 0, count = depth ? list(games[0], actions) : 0; i < count; i++) {
        if (copy) check(papan_game_copy_position_into(games[0], games[1]));
        check(papan_game_apply(games[copy], actions[i]));
        nodes += search(games + copy, depth - 1, copy);
        if (!copy) check(papan_game_undo(games[0]));
    }
    return nodes;
}

int main(int argc, char **argv) {
    papan_game *games[32];
    struct timespec start, end;
    if (argc != 4) return EXIT_FAILURE;
    for (int ply = 0; ply < 32; ply++) check(papan_game_new(argv[1], NULL, &games[ply]));
    clock_gettime(CLOCK_MONOTONIC, &start);
    uint64_t nodes = search(games, atoi(argv[2]), strcmp(argv[3], "copy") == 0);
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("%llu %f", (unsigned long long)nodes,
           (end.tv_sec - start.tv_sec) + (end.tv_nsec - start.tv_nsec) / 1e9);
    return EXIT_SUCCESS;
}
