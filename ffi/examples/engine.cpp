// An alpha-beta engine for any game but pacheh, which plays one game against random moves.
//
//     engine "dam(preset=english)" [DEPTH]
#include <algorithm>
#include <iostream>
#include <papan.hpp>

constexpr int WIN = 1000;

// The value of the position for `me`. The sign is not flipped at each ply, because one player may
// move several times running.
static int search(papan::Game &game, unsigned me, int depth, int alpha, int beta) {
    if (auto outcome = game.outcome()) {
        if (!outcome->winner) return 0;
        return *outcome->winner == me ? WIN + depth : -WIN - depth;
    }
    if (depth <= 0 && !game.is_mid_chain()) {
        return static_cast<int>(game.score(me)) - static_cast<int>(game.score(1 - me));
    }
    const bool mine = game.player() == me;
    for (papan::Action action : game.legal_actions()) {
        game.apply(action);
        const int value = search(game, me, depth - 1, alpha, beta);
        game.undo();
        if (mine) {
            alpha = std::max(alpha, value);
        } else {
            beta = std::min(beta, value);
        }
        if (alpha >= beta) break;
    }
    return mine ? alpha : beta;
}

static papan::Action choose(papan::Game game, int depth) {
    const unsigned me = game.player();
    papan::Action best = 0;
    int alpha = -2 * WIN;
    for (papan::Action action : game.legal_actions()) {
        game.apply(action);
        const int value = search(game, me, depth - 1, alpha, 2 * WIN);
        game.undo();
        if (value > alpha) alpha = value, best = action;
    }
    return best;
}

int main(int argc, char **argv) try {
    papan::Game game(argc > 1 ? argv[1] : "dam");
    const int depth = argc > 2 ? std::stoi(argv[2]) : 6;
    if (game.is_chance()) throw std::invalid_argument("alpha-beta needs a game without throws");
    papan::Rng rng(1);
    while (!game.is_over()) {
        game.apply(game.player() == 0 ? choose(game, depth) : game.random_action(rng));
    }
    std::cout << game.history() << "\n\n" << game.diagram() << '\n';
} catch (const std::exception &error) {
    std::cerr << "engine: " << error.what() << '\n';
    return 1;
}
