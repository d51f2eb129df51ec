//! Batches against single games.

use papan::{AnyPosition, Batch, Dam, ErrorKind, Pacheh, Position};
use proptest::prelude::*;

use crate::support::{GAMES, any_walks, assert_refused, config, played};

fn random_step<P: Position>(batch: &mut Batch<P>) -> Vec<u16> {
    let actions: Vec<_> = batch.random_actions().collect();
    batch.step(&actions).unwrap();
    actions
}

fn games<P: Position>(batch: &Batch<P>) -> Vec<papan::Game<P>> {
    (0..batch.slots().len()).map(|index| batch.game(index).unwrap()).collect()
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn a_step_does_what_it_would_do_to_each_game(walk in any_walks(), max_moves in 1..150_usize) {
        let start: AnyPosition = walk.start();
        prop_assume!(!start.is_over());
        let mut batch = Batch::new(start, 3, walk.seed).unwrap();
        batch.set_max_moves(max_moves as u64).unwrap();
        let (size, actions) = (start.observation_shape().size(), start.num_actions());
        let (mut now, mut last, mut masks) = (vec![9; 3 * size], vec![9; 3 * size], vec![true; 3 * actions]);
        for _ in 0..150 {
            let (before, played) = (games(&batch), random_step(&mut batch));
            batch.write_observations(&mut now).unwrap();
            batch.write_final_observations(&mut last).unwrap();
            batch.write_action_masks(&mut masks).unwrap();
            for (index, (slot, game)) in batch.slots().iter().zip(games(&batch)).enumerate() {
                let moved = before[index].position().after(played[index]).unwrap();
                let thrown: Vec<_> = moved.chance_outcomes().iter().map(|o| moved.after(o.0).unwrap()).collect();
                let (stepped, moves) = (slot.final_position(), before[index].num_moves() + 1);
                prop_assert!(thrown.contains(stepped) || (thrown.is_empty() && *stepped == moved));
                prop_assert_eq!(slot.is_terminated(), moved.is_over());
                let is_cut = !moved.is_over() && moves + usize::from(moved.is_chance()) >= max_moves;
                prop_assert_eq!(slot.is_truncated(), is_cut);
                prop_assert!(slot.rewards().into_iter().eq(moved.returns().iter().map(|&r| r as f32)));
                match is_cut || moved.is_over() {
                    true => prop_assert_eq!(game.num_moves(), usize::from(start.is_chance())),
                    false => prop_assert_eq!(slot.position(), stepped),
                }
                prop_assert_eq!(game.position(), slot.position());
                for (rows, position) in [(&now, slot.position()), (&last, stepped)] {
                    prop_assert_eq!(&rows[index * size..][..size], position.observation(position.player()).unwrap());
                }
                prop_assert_eq!(&masks[index * actions..][..actions], slot.position().action_mask());
            }
        }
    }
}

#[test]
fn a_slot_depends_only_on_the_seed_its_index_and_its_actions() {
    let batch = |size, seed| Batch::new(Pacheh::default(), size, seed).unwrap();
    let (mut large, mut small) = (batch(50, 1), batch(7, 2));
    large.set_threads(Some(3)).unwrap();
    random_step(&mut small);
    small.reset(1);
    for _ in 0..500 {
        small.step(&random_step(&mut large)[..7]).unwrap();
    }
    assert_eq!(games(&small), games(&large)[..7]);
    assert_ne!(small.game(0), small.game(1));
}

#[test]
fn stacking_leaves_no_cell_as_it_was() {
    for rules in GAMES {
        let start = AnyPosition::from_rules(rules).unwrap();
        let mut seen = vec![9; 2 * start.observation_shape().size()];
        let mut masks = vec![true; 2 * start.num_actions()];
        papan::observe(&[start; 2], &mut seen, &mut masks).unwrap();
        assert_eq!(seen, start.observation(start.player()).unwrap().repeat(2));
        assert_eq!(masks, start.action_mask().repeat(2));
    }
}

#[test]
fn written_random_actions_are_those_of_the_iterator() {
    for rules in GAMES {
        let mut plain = Batch::new(AnyPosition::from_rules(rules).unwrap(), 10, 1).unwrap();
        let (mut shared, mut actions) = (plain.try_clone().unwrap(), [0; 10]);
        shared.set_threads(Some(3)).unwrap();
        assert_refused(shared.write_random_actions(&mut [0; 9]), ErrorKind::Argument, "length 10");
        for _ in 0..200 {
            shared.write_random_actions(&mut actions).unwrap();
            shared.step(&actions).unwrap();
            assert_eq!(random_step(&mut plain), actions);
        }
    }
}

#[test]
fn an_illegal_action_names_its_slot_and_changes_nothing() {
    let mut batch = Batch::new(Dam::default(), 4, 1).unwrap();
    random_step(&mut batch);
    let (before, mut actions) = (games(&batch), batch.random_actions().collect::<Vec<_>>());
    actions[2] = 0;
    assert_refused(batch.step(&actions), ErrorKind::IllegalMove, "slot 2: cannot play h8-g7");
    assert_refused(batch.step(&actions[1..]), ErrorKind::Argument, "length 4, not 3");
    assert_eq!(games(&batch), before);
}

#[test]
fn a_bad_size_or_a_finished_start_is_refused() {
    assert_refused(Batch::new(Dam::default(), 0, 1), ErrorKind::Argument, "size must be from 1");
    let over = Dam::from_text("dam", "W:Wa1:B").unwrap();
    assert_refused(Batch::new(over, 1, 1), ErrorKind::Position, "the game is over");
}

#[test]
fn a_copy_and_a_saved_batch_go_on_as_the_batch_does() {
    for rules in ["pacheh(preset=penang)", "kalah", "dam_haji"] {
        let mut batch = Batch::new(*played(rules, "", "").position(), 40, 3).unwrap();
        batch.set_max_moves(60).unwrap();
        let step = |batch: &mut Batch| {
            let actions: Vec<_> = batch.random_actions().collect();
            batch.step(&actions).unwrap();
            format!("{:?}", batch.slots())
        };
        let last = (0..90).map(|_| step(&mut batch)).last().unwrap();
        let saved = Batch::from_json(&batch.to_json().unwrap()).unwrap();
        let mut copies = [batch.try_clone().unwrap(), saved];
        assert!(copies.iter().all(|copy| format!("{:?}", copy.slots()) == last));
        for _ in 0..70 {
            let wanted = step(&mut batch);
            assert!(copies.iter_mut().all(|copy| step(copy) == wanted));
        }
    }
}

#[test]
fn a_damaged_saved_batch_is_refused() {
    let json = Batch::new(*played("dam", "", "").position(), 1, 1).unwrap().to_json().unwrap();
    for (old, new, cause) in [
        ("\"version\":1", "\"version\":2", "a newer papan is needed"),
        ("\"actions\":[]", "\"actions\":[0]", "slot 0: cannot play a1-b2"),
        ("\"max_moves\":10000", "\"max_moves\":0", "max_moves"),
        ("papan-batch", "papan-game", "not a saved batch"),
    ] {
        assert_refused(<Batch>::from_json(&json.replace(old, new)), ErrorKind::Record, cause);
    }
}
