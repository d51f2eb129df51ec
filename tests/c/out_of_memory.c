/* With little memory left, a call that needs much gives a status and changes nothing. */
#define _POSIX_C_SOURCE 200809L
#include "check.h"
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#define NO_MEMORY(call) FAILS(call, PAPAN_OUT_OF_MEMORY, "memory")

enum { MOVES = 600000, BIG = 2000000 };

/* Caps the address space at `bytes` more than is in use. */
static void limit_memory(unsigned long bytes) {
    unsigned long pages;
    struct rlimit limit;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%lu", &pages) == 1 && fclose(file) == 0);
    CHECK(getrlimit(RLIMIT_AS, &limit) == 0);
    limit.rlim_cur = pages * (unsigned long)sysconf(_SC_PAGESIZE) + bytes;
    CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
}

int main(void) {
    static const char *const shuffle[] = {"a1-b2", "h8-g7", "b2-a1", "g7-h8"};
    static char big[BIG], json[10 * MOVES];
    const char *path = "out_of_memory.json";
    papan_game *game, *tagged, *small, *pacheh, *copy;
    papan_batch *batch;
    papan_status status = PAPAN_OK;
    size_t length, moves;
#ifdef M_MMAP_THRESHOLD
    /* So that large blocks go back to the system when they are freed. */
    mallopt(M_MMAP_THRESHOLD, 100000);
#endif
    game = game_after("dam(king=short,quiet_limit=0)", "W:WKa1:BKh8", "");
    tagged = game_after("apit", NULL, "");
    small = game_after("dam", NULL, "c3-d4");
    pacheh = game_after("pacheh", NULL, "");
    for (moves = 0; moves < MOVES; moves++) {
        OK(papan_game_play(game, shuffle[moves % 4]));
    }
    memset(big, 'x', BIG - 1);
    OK(papan_game_set_tag(tagged, "Notes", big));
    OK(papan_game_to_json(game, json, sizeof json, &length));
    OK(papan_game_save(tagged, path));

    limit_memory(500000);
    NO_MEMORY(papan_game_copy(game, &copy));
    NO_MEMORY(papan_game_copy(tagged, &copy));
    NO_MEMORY(papan_game_copy_without_history(tagged, &copy));
    NO_MEMORY(papan_game_copy_into(game, small));
    NO_MEMORY(papan_game_copy_into(tagged, small));
    NO_MEMORY(papan_game_set_tag(small, "Notes", big));
    TEXT_IS("c3-d4", papan_game_history, small);
    VALUE_IS(size_t, 0, papan_game_num_tags, small);
    OK(papan_game_tag_value(tagged, 0, big, sizeof big, &length));
    NO_MEMORY(papan_game_history(game, NULL, 0, &length));
    NO_MEMORY(papan_game_replay(game, 10000, NULL, 0, &length));
    NO_MEMORY(papan_game_replay(tagged, 2, NULL, 0, &length));
    NO_MEMORY(papan_game_to_json(game, NULL, 0, &length));
    NO_MEMORY(papan_game_from_json(json, &copy));
    NO_MEMORY(papan_game_save(game, path));
    NO_MEMORY(papan_game_load(path, &copy));
    CHECK(remove(path) == 0);
    while (status == PAPAN_OK) {
        status = papan_game_play(game, shuffle[moves++ % 4]);
    }
    NO_MEMORY(status);
    VALUE_IS(size_t, moves - 1, papan_game_num_moves, game);

    /* Some of these sizes have room for the slots, but not for each slot's first throw. */
    for (length = 1000000; length > 1000; length -= length / 20) {
        status = papan_batch_new(pacheh, length, 1, 100, 1, &batch);
        if (status == PAPAN_OK) {
            papan_batch_free(batch);
        } else {
            NO_MEMORY(status);
        }
    }
    return 0;
}
