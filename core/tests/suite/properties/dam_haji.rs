use papan::{Dam, DamHaji, Position, Rng};

use crate::support::{Walk, config, setting, walks};

proptest::proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn on_the_small_board_it_is_dam_with_a_flying_king(walk in walks("dam")) {
        let shared = ["men_capture", "choice", "first", "quiet_limit"]
            .map(|name| format!("{name}={}", setting(&walk.rules, name)))
            .join(",");
        let mut dam: Dam = Walk { rules: format!("dam(king=flying,{shared})"), ..walk }.start();
        let rules = format!("dam_haji(board_size=8,{shared})");
        let (mut haji, mut rng) = (DamHaji::from_text(&rules, &dam.to_string()).unwrap(), Rng::new(walk.seed));
        for _ in 0..300 {
            assert_eq!(dam.with_text(&haji.to_string()), Ok(dam));
            assert_eq!((haji.legal_actions(), haji.outcome()), (dam.legal_actions(), dam.outcome()));
            assert_eq!(haji.observation(1), dam.observation(1));
            let Some(action) = dam.random_action(&mut rng) else { break };
            (dam, haji) = (dam.after(action).unwrap(), haji.after(action).unwrap());
        }
    }
}
