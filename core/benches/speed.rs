//! Moves, steps and leaves a second, on one thread: `cargo bench`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use papan::{AnyPosition, Batch, Position, Simulation};

const GAMES: [&str; 6] =
    ["chongkak(rounds=20)", "dam", "apit", "pacheh", "dam_haji", "dam_haji(preset=international)"];
const PERFTS: [(&str, u32); 6] = [
    ("chongkak", 8),
    ("dam(preset=english)", 9),
    ("apit", 4),
    ("pacheh", 12),
    ("dam_haji", 7),
    ("dam_haji(preset=international)", 8),
];

fn main() {
    divan::main();
}

fn start(rules: &str) -> AnyPosition {
    AnyPosition::from_rules(rules).unwrap()
}

#[divan::bench(args = GAMES)]
fn simulate(bencher: Bencher, rules: &str) {
    let simulation = Simulation::new(start(rules)).with_games(2000).with_threads(1);
    let moves: u64 = simulation.run().unwrap().moves().iter().sum();
    bencher.counter(ItemsCount::new(moves)).bench(|| simulation.run());
}

#[divan::bench(args = GAMES, sample_count = 2000)]
fn batch_with_observations_and_masks(bencher: Bencher, rules: &str) {
    const SIZE: usize = 1024;
    let mut batch = Batch::new(start(rules), SIZE, 1).unwrap();
    let mut observations = vec![0; SIZE * batch.start().observation_shape().size()];
    let mut masks = vec![false; SIZE * batch.start().num_actions()];
    bencher.counter(ItemsCount::new(SIZE)).bench_local(|| {
        let actions: Vec<_> = batch.random_actions().collect();
        batch.step(&actions).unwrap();
        batch.write_observations(black_box(&mut observations)).unwrap();
        batch.write_action_masks(black_box(&mut masks)).unwrap();
    });
}

#[divan::bench(args = PERFTS, sample_count = 20)]
fn perft(bencher: Bencher, (rules, depth): (&str, u32)) {
    let count = || papan::perft(black_box(&start(rules)), depth).unwrap();
    bencher.counter(ItemsCount::new(count())).bench(count);
}
