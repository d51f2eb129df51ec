// A warm search loop allocates nothing. The linker sends the static library's allocations here.
#include <papan.hpp>

#include "check.h"

static std::size_t allocations = 0;

#define COUNTED(Result, name, parameters, arguments)                                               \
    extern "C" Result __real_##name parameters;                                                    \
    extern "C" Result __wrap_##name parameters { return allocations++, __real_##name arguments; }

COUNTED(void *, malloc, (size_t size), (size))
COUNTED(void *, calloc, (size_t count, size_t size), (count, size))
COUNTED(void *, realloc, (void *old, size_t size), (old, size))
COUNTED(int, posix_memalign, (void **out, size_t align, size_t size), (out, align, size))

void *operator new(std::size_t size) { return malloc(size); }
void operator delete(void *memory) noexcept { free(memory); }
void operator delete(void *memory, std::size_t) noexcept { free(memory); }

// Goes 300 moves deep, past the history's checkpoints, and tries every move on the way back.
static std::uint64_t search(papan::Game &game, papan::Game &copy, papan::Rng &rng, int depth) {
    if (depth == 0 || game.is_over()) return game.key();
    game.apply(game.random_action(rng));
    std::uint64_t sum = search(game, copy, rng, depth - 1);
    game.undo();
    for (papan::Action action : game.legal_actions()) {
        copy = game;
        copy.apply(action);
        sum += copy.key() + copy.score(0);
        copy.restart(game);
        copy.apply(action);
    }
    return sum;
}

int main() {
    for (const char *rules : {"chongkak", "dam(preset=brazilian)", "apit", "pacheh", "dam_haji"}) {
        papan::Game game(rules), copy(rules);
        papan::Rng first(1), second(1);
        const std::size_t cold = allocations;
        const std::uint64_t sum = search(game, copy, first, 300);
        const std::size_t warm = allocations;
        CHECK(search(game, copy, second, 300) == sum);
        CHECK(warm > cold && allocations == warm);
    }
}
