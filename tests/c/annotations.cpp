// Comments, glyphs and variations, through the wrapper and so through C.
#include <papan.hpp>

#include "check.h"

int main() {
    papan::Game game =
        papan::Game::from_pdn("34. 11-15! {a} 22-18 (23-19 {b}) *", "dam(preset=english)");
    CHECK(game.first_move_number() == 34 && game.comment(1) == "a" && game.nags(1).at(0) == 1);
    CHECK(game.variations(1).size() == 1 && game.variations(1)[0].comment(2) == "b");
    CHECK(papan::Game::from_json(game.to_json()) == game);

    game.add_variation(0, game.variations(1)[0]);
    game.remove_variation(1, 0);
    game.add_variation(1, "24-20?");
    game.set_comment(1, "");
    game.set_nags(2, {4, 16});
    game.set_first_move_number(1);
    CHECK(game.movetext() ==
          "1. 11-15! (1. 11-15! {a} 1... 23-19 {b}) 1... 22-18?? $16 (1... 24-20?)");
    FAILS(papan_game_set_comment(game.get(), 3, "c"), PAPAN_BAD_ARGUMENT, "from 0 to 2");
    game.add_variation(1, game);
    CHECK(game.variations(1).at(1).history() == game.history());

    papan::Game chain("dam", "W:Wa1:Bb2,d4,h8");
    CHECK(chain.is_legal_move("a1xc3xe5") && !chain.is_legal_move("a1-b2"));
    chain.apply_first_whole({chain.to_action("a1xc3")});
    CHECK(chain.whole_history() == "a1xc3xe5" && chain.history() == "a1xc3 c3xe5");
}
