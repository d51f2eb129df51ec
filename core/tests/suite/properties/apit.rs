use papan::Apit;

use super::{between, offset};
use crate::support::{config, walks};

proptest::proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn only_flanked_men_are_removed(walk in walks("apit")) {
        for (before, action, after) in walk.moves::<Apit>(500) {
            let (from, to) = before.squares_of(action).unwrap();
            let (mover, enemy) = (before.side(), before.side().other());
            assert_eq!(after.men(mover).bits(), before.men(mover).bits() ^ 1 << from.index() ^ 1 << to.index());
            assert_eq!(after.men(enemy).bits() & !before.men(enemy).bits(), 0);

            let is_enemy = |at| before.men(enemy).contains(at);
            for gone in before.men(enemy).filter(|&at| !after.men(enemy).contains(at)) {
                let way = (gone.file().cmp(&to.file()) as i8, gone.rank().cmp(&to.rank()) as i8);
                assert!((way.0 == 0 || way.1 == 0) && between(to, gone).all(is_enemy));
                let mut onward = (1..).map_while(|times| offset(gone, way, times));
                let closed_in = onward.find(|&at| !is_enemy(at)).is_some_and(|at| after.men(mover).contains(at));
                let split = offset(to, way, 1) == Some(gone) && offset(to, way, -1).is_some_and(is_enemy);
                assert!(closed_in || split, "{before:?} {from}-{to} took {gone}");
            }
        }
    }
}
