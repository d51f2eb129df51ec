/* Assertions for the C and C++ tests. Unlike assert, they stay on in a release build. */
#include <papan.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s\nlast error: %s\n", __FILE__, __LINE__, #condition,         \
                    papan_last_error());                                                           \
            exit(EXIT_FAILURE);                                                                    \
        }                                                                                          \
    } while (0)

#define OK(call) CHECK((call) == PAPAN_OK)

/* The call gives this status, and a message with `cause` in it. */
#define FAILS(call, status, cause) CHECK((call) == (status) && strstr(papan_last_error(), cause))

/* A function that writes a text, called with these leading arguments, writes `wanted`. */
#define TEXT_IS(wanted, function, ...)                                                             \
    do {                                                                                           \
        char text_[4096];                                                                          \
        size_t length_;                                                                            \
        OK(function(__VA_ARGS__, text_, sizeof text_, &length_));                                  \
        CHECK(strcmp(text_, wanted) == 0 && length_ == strlen(wanted));                            \
    } while (0)

/* A function that gives one value, called with these leading arguments, gives `wanted`. */
#define VALUE_IS(type, wanted, function, ...)                                                      \
    do {                                                                                           \
        type value_;                                                                               \
        OK(function(__VA_ARGS__, &value_));                                                        \
        CHECK(value_ == (wanted));                                                                 \
    } while (0)

static inline papan_game *game_after(const char *rules, const char *position, const char *moves) {
    papan_game *game;
    OK(papan_game_new(rules, position, &game));
    OK(papan_game_play(game, moves));
    return game;
}
