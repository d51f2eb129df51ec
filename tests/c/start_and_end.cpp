// The simultaneous start, huffs and declared results, through the wrapper and so through C.
#include <papan.hpp>

#include "check.h"

int main() {
    papan::SimultaneousStart start(papan::Game("kalah"));
    const papan::SimultaneousStart copy = start;
    const auto ticks = start.pick(3, 0);
    CHECK(ticks.size() == 4 && ticks[0][0].kind == PAPAN_EVENT_LIFT);
    CHECK(ticks[3].back().kind == PAPAN_EVENT_STOP && ticks[3].back().player == 1);
    CHECK(start.choosers() == std::vector<std::uint32_t>{0} && start.legal_actions(1).empty());
    CHECK(start.board().stores[0] == 1 && start.hands()[1] == 0 && copy.board().stores[0] == 0);
    CHECK(start.svg(0) != start.svg() && start.svg(3) == start.svg());
    std::size_t count = 0;
    FAILS(papan_simultaneous_start_pick(start.get(), 0, 0, &count), PAPAN_ILLEGAL_MOVE,
          "player 1 is not choosing");
    start.pick(5, std::nullopt);
    CHECK(start.game().tag("Picks") == "d/a f/-" && start.game().player() == 1);

    papan::Game game("dam_haji(board_size=10,capture=huff)", "W:W32,33:B5,27");
    game.apply_move("33-28");
    CHECK(game.legal_moves() == std::vector<std::string>{"huff32"});

    game.declare(1, PAPAN_REASON_RESIGNATION);
    CHECK(game.is_over() && game.legal_moves().empty() && game.whole_moves().empty());
    CHECK(game.outcome()->reason == "resignation" && game.returns()[1] == 1);
    for (auto is_legal : game.action_mask()) CHECK(!is_legal);
    CHECK(papan::Game::from_pdn(game.to_pdn()) == game && !game.at(1).is_over());
    FAILS(papan_game_apply_move(game.get(), "huff32"), PAPAN_ILLEGAL_MOVE, "by resignation");
    game.resume();
    game.declare(PAPAN_DRAW, PAPAN_REASON_AGREEMENT);
    game.undo_moves(0);
    CHECK(game.is_over() && game.returns()[1] == 0);
    game.resume();
    game.apply_move("huff32");
    CHECK(game.player() == 1 && game.score(0) == 1);
}
