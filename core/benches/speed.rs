//! Moves, steps and leaves a second, on one thread: `cargo bench`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use papan::{AnyPosition, Apit, Batch, Dam, Game, Position, Rng, Simulation};

const GAMES: [&str; 8] = [
    "chongkak(rounds=20)",
    "chongkak(preset=malaysian)",
    "kalah",
    "dam",
    "apit",
    "pacheh",
    "dam_haji",
    "dam_haji(preset=international)",
];
const PERFTS: [(&str, u32); 6] = [
    ("chongkak", 8),
    ("dam(preset=english)", 9),
    ("apit", 4),
    ("pacheh", 12),
    ("dam_haji", 7),
    ("dam_haji(preset=international)", 8),
];
const WHOLE_PERFTS: [(&str, u32); 2] = [("dam_haji", 8), ("dam_haji(preset=international)", 10)];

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

#[divan::bench(args = WHOLE_PERFTS, sample_count = 5)]
fn perft_whole(bencher: Bencher, (rules, depth): (&str, u32)) {
    let count = || papan::perft_whole(black_box(&start(rules)), depth).unwrap();
    bencher.counter(ItemsCount::new(count())).bench(count);
}

/// A tree walk that makes every position, the leaves too.
#[divan::bench_group(sample_count = 20)]
mod walk {
    use super::*;

    fn by_successors<P: Position>(position: &P, depth: u32) -> u64 {
        if depth == 0 {
            black_box(position);
            return 1;
        }
        position.successors().map(|(_, next)| by_successors(&next, depth - 1)).sum()
    }

    fn by_after<P: Position>(position: &P, depth: u32) -> u64 {
        if depth == 0 {
            black_box(position);
            return 1;
        }
        let actions = position.legal_actions();
        actions.iter().map(|&action| by_after(&position.after(action).unwrap(), depth - 1)).sum()
    }

    fn time<P: Position + Default>(bencher: Bencher, walk: fn(&P, u32) -> u64) {
        let depth = if P::default().legal_actions().len() < 10 { 8 } else { 4 };
        let count = || walk(black_box(&P::default()), depth);
        bencher.counter(ItemsCount::new(count())).bench(count);
    }

    #[divan::bench(types = [Dam, Apit])]
    fn successors<P: Position + Default>(bencher: Bencher) {
        time::<P>(bencher, by_successors);
    }

    #[divan::bench(types = [Dam, Apit])]
    fn legal_actions_and_after<P: Position + Default>(bencher: Bencher) {
        time::<P>(bencher, by_after);
    }
}

/// A game's history and its PDN, with no annotations and with some on every move.
#[divan::bench_group]
mod record {
    use super::*;

    fn game(is_annotated: bool) -> Game {
        let (mut game, mut rng) = (Game::new(start("dam(preset=english)")), Rng::new(1));
        while let Some(action) = game.position().random_action(&mut rng) {
            game.apply(action).unwrap();
            if is_annotated {
                game.add_variation(game.num_moves() - 1, &[action][..]).unwrap();
                game.set_comment(game.num_moves(), "[%clk 0:05:00]").unwrap();
            }
        }
        game
    }

    #[divan::bench(args = [false, true])]
    fn apply_and_undo(bencher: Bencher, is_annotated: bool) {
        let mut game = game(is_annotated).at(20).unwrap();
        let action = game.position().legal_actions()[0];
        bencher.bench_local(|| game.apply(black_box(action)).and_then(|()| game.undo()));
    }

    #[divan::bench(args = [false, true])]
    fn copy(bencher: Bencher, is_annotated: bool) {
        let game = game(is_annotated);
        bencher.bench(|| game.clone());
    }

    #[divan::bench(args = [false, true])]
    fn read_pdn(bencher: Bencher, is_annotated: bool) {
        let (game, text) = (game(is_annotated), game(is_annotated).to_pdn().unwrap());
        bencher.counter(ItemsCount::new(game.num_moves())).bench(|| Game::from_pdn(&text, None));
    }
}

/// Positions of dam haji in which a king takes 23 pieces.
#[divan::bench_group(sample_count = 5)]
mod long_chains {
    use super::*;

    const POSITIONS: [&str; 2] = [
        "W:WK45:B13-17,25-29,37-41,49-53,61-65",
        "W:WK8:B1,6,7,9,10,12,13,14,16,17,25,26,28,29,31,33,36,39,46,49,50,52,53,54,61,62,64,65,66,K70",
    ];

    fn at(rules: &str, number: usize) -> AnyPosition {
        start(rules).with_text(POSITIONS[number]).unwrap()
    }

    #[divan::bench(args = [0, 1])]
    fn legal_actions(number: usize) -> usize {
        at("dam_haji", number).legal_actions().len()
    }

    #[divan::bench(args = [0, 1])]
    fn list_and_play_each_hop(number: usize) -> AnyPosition {
        let mut position = at("dam_haji", number);
        while position.player() == 0 {
            position.apply(position.legal_actions()[0]).unwrap();
        }
        position
    }

    #[divan::bench(args = [0, 1])]
    fn read_by_its_ends(bencher: Bencher, number: usize) {
        let position = at("dam_haji", number);
        let chain = position.whole_moves()[0].to_string();
        let ends = [chain.split('x').next().unwrap(), chain.rsplit('x').next().unwrap()].join("x");
        bencher.bench(|| position.clone().apply_whole(&ends));
    }

    #[divan::bench(args = [0, 1], consts = [false, true])]
    fn whole_moves<const IS_FREE: bool>(number: usize) -> usize {
        at(if IS_FREE { "dam_haji(choice=free)" } else { "dam_haji" }, number).whole_moves().len()
    }
}
