use papan::{Dam, Position, Side};

use super::{between, offset};
use crate::support::{config, walks};

fn pieces(position: &Dam, side: Side) -> u64 {
    position.men(side).bits() | position.kings(side).bits()
}

/// Whether a piece has an enemy in front of it with room behind, which any rules let it take.
fn has_plain_jump(position: &Dam) -> bool {
    let side = position.side();
    let forward = if side == Side::White { 1 } else { -1 };
    position.men(side).chain(position.kings(side)).any(|from| {
        [(1, forward), (-1, forward)].into_iter().any(|way| {
            let [next, behind] =
                [1, 2].map(|n| offset(from, way, n).map(|at| position.piece_at(at)));
            next.flatten().is_some_and(|piece| piece.side() != side) && behind == Some(None)
        })
    })
}

proptest::proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn capture_is_compulsory(walk in walks("dam")) {
        for position in walk.positions::<Dam>(200) {
            let moves = position.legal_moves();
            let captures = moves.iter().filter(|text| text.contains('x')).count();
            if captures > 0 || position.is_mid_chain() || has_plain_jump(&position) {
                assert_eq!(captures, moves.len(), "{position:?}");
            }
        }
    }

    #[test]
    fn the_pieces_taken_are_exactly_those_jumped(walk in walks("dam")) {
        let mut jumped = 0;
        for (before, action, after) in walk.moves::<Dam>(200) {
            let (from, to) = before.squares_of(action).unwrap();
            let (mover, enemy) = (before.side(), pieces(&before, before.side().other()));
            let passed = between(from, to).fold(0, |bits, at| bits | 1 << at.index());
            assert_eq!(passed & jumped, 0);
            jumped |= passed & enemy;

            assert_eq!(pieces(&after, mover), pieces(&before, mover) ^ 1 << from.index() ^ 1 << to.index());
            if after.is_mid_chain() {
                assert_eq!((after.jumper(), after.taken().bits()), (Some(to), jumped));
                assert_eq!(pieces(&after, mover.other()), enemy);
            } else {
                assert_eq!(pieces(&after, mover.other()), enemy & !std::mem::take(&mut jumped));
            }
        }
    }
}
