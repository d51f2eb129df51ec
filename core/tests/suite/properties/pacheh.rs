use std::collections::HashSet;

use papan::{Pacheh, Position};

use crate::support::{config, rules, walks};

proptest::proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn only_x_squares_are_shared(walk in walks("pacheh")) {
        let shared: HashSet<_> = walk.start::<Pacheh>().options().board().x_squares().collect();
        for position in walk.positions::<Pacheh>(600) {
            let mut held = HashSet::new();
            for cell in position.cells().into_iter().flatten() {
                assert!(held.insert(cell) || shared.contains(&cell), "{position:?}");
            }
        }
    }

    #[test]
    fn a_hit_piece_is_back_at_the_start(walk in walks("pacheh")) {
        for (before, action, after) in walk.moves::<Pacheh>(600) {
            let (mover, board) = (before.player(), before.options().board());
            let landing = before.throw().filter(|_| action != before.pass_action()).map(|throw| {
                before.routes()[mover][usize::from(board.home().min(action as u8 + throw.value()))]
            });
            let target = landing.filter(|&cell| board.x_squares().all(|shared| shared != cell));
            for player in (0..before.num_players()).filter(|&player| player != mover) {
                let is_hit = |step: u8| Some(before.routes()[player][usize::from(step)]) == target;
                let mut wanted = before.steps()[player].map(|step| if is_hit(step) { 0 } else { step });
                wanted.sort();
                assert_eq!(after.steps()[player], wanted);
            }
        }
    }

    #[test]
    fn the_odds_sum_to_one(rules in rules("pacheh")) {
        let position = Pacheh::from_rules(&rules).unwrap();
        let odds: Vec<_> = position.chance_outcomes().iter().map(|outcome| outcome.1).collect();
        assert!(odds.iter().all(|&chance| chance > 0.0));
        assert!((odds.iter().sum::<f64>() - 1.0).abs() < 1e-14);

        let mean: f64 = odds.iter().enumerate().map(|(up, chance)| up as f64 * chance).sum();
        let shells = odds.len() as f64 - 1.0;
        assert!((mean - shells * f64::from(position.options().up_percent()) / 100.0).abs() < 1e-13);
    }
}
