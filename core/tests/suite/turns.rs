//! Going back through a history, held against a plain list of its positions.

use papan::{Action, AnyPosition, ErrorKind, EventKind, Game, Position};
use proptest::prelude::*;

use crate::support::{any_walks, assert_refused, config, played};

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn any_point_of_the_history_can_be_had(walk in any_walks(), back in 0..400_usize) {
        let positions = walk.positions::<AnyPosition>(400);
        let mut game = Game::new(positions[0]);
        game.set_tag("Site", "Melaka").unwrap();
        for (index, (_, action, after)) in walk.moves::<AnyPosition>(400).into_iter().enumerate() {
            game = game.after(action).unwrap();
            let earlier = positions[..=index + 1].iter();
            let same = earlier.filter(|other| other.repetition_key() == after.repetition_key());
            prop_assert!(index % 7 != 0 || game.repetitions() == same.count());
        }
        let length = game.num_moves().saturating_sub(back);
        let mut copy = game.at(length).unwrap();
        game.undo_moves(game.num_moves() - length).unwrap();
        prop_assert_eq!(&copy, &game);
        for wanted in positions[..=length].iter().rev() {
            prop_assert_eq!((copy.position(), game.position()), (wanted, wanted));
            prop_assert_eq!(copy.undo(), game.undo());
        }
    }

    #[test]
    fn a_turn_goes_back_to_where_the_events_began_it(walk in any_walks(), length in 1..300_usize) {
        let moves = walk.moves::<AnyPosition>(length);
        let mut game = Game::new(walk.start::<AnyPosition>());
        game.play_actions(&moves.iter().map(|step| step.1).collect::<Vec<Action>>()).unwrap();
        let begins_turn = |index: usize| index == 0 || {
            let (before, action, _) = moves[index - 1];
            before.events(action).unwrap().iter().any(|event| event.kind() == EventKind::Turn)
        };
        for player in (0..game.position().num_players()).map(Some).chain([None]) {
            let is_theirs = |index: usize| player.is_none_or(|player| moves[index].0.player() == player);
            let start = (0..moves.len()).rfind(|&index| is_theirs(index) && begins_turn(index));
            let mut copy = game.clone();
            prop_assert_eq!(copy.undo_turn(player).ok(), start.map(|start| moves.len() - start));
            prop_assert_eq!(copy, game.at(start.unwrap_or(moves.len())).unwrap());
        }
    }
}

#[test]
fn a_new_round_is_a_new_turn_even_for_the_same_player() {
    let mut game = played("chongkak(holes=2)", "5:1,0/1:1,0 0 1", "a b");
    assert_eq!((game.undo_turn(Some(0)), game.undo_turn(None)), (Ok(1), Ok(1)));
}

#[test]
fn too_much_is_refused_and_nothing_changes() {
    let mut game = played("dam", "", "c3-d4");
    assert_refused(game.undo_moves(2), ErrorKind::NothingToUndo, "2 moves of the 1 played");
    assert_refused(game.undo_turn(Some(1)), ErrorKind::NothingToUndo, "player 1 has no turn");
    assert_refused(game.undo_turn(Some(2)), ErrorKind::Argument, "from 0 to 1, not 2");
    assert_refused(game.at(2), ErrorKind::Argument, "from 0 to 1, not 2");
    assert_eq!(game, played("dam", "", "c3-d4"));
}
