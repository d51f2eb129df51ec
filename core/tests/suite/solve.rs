//! The solver against plain minimax.

use std::collections::HashMap;
use std::ops::ControlFlow;

use papan::search::{Solver, solve};
use papan::{Chongkak, Dam, ErrorKind, Position, Rng};
use proptest::prelude::*;

use crate::support::{Walk, assert_refused, below, config, number, rules, setting};

fn lead(position: &Chongkak, player: usize) -> i32 {
    position.scores()[player] as i32 - position.scores()[1 - player] as i32
}

/// Player 0's lead at the end of round number `round`.
fn minimax(position: Chongkak, round: u32, known: &mut HashMap<Chongkak, i32>) -> i32 {
    if position.is_over() || position.round() != round {
        return lead(&position, 0);
    }
    if let Some(&value) = known.get(&position) {
        return value;
    }
    let values = position
        .legal_actions()
        .into_iter()
        .map(|a| minimax(position.after(a).unwrap(), round, known));
    let value = if position.player() == 0 { values.max() } else { values.min() }.unwrap();
    known.insert(position, value);
    value
}

fn assert_is_minimax(start: Chongkak) {
    let (player, round, known) = (start.player(), start.round(), &mut HashMap::new());
    let value = minimax(start, round, known);
    for threads in [1, 3] {
        let (mut position, solution) = (start, on(threads).solve(start).unwrap());
        assert_eq!(solution.margin(), Some([value, -value][player]), "{start:?} on {threads}");
        for &action in solution.line().unwrap() {
            assert_eq!(position.round(), round);
            position.apply(action).unwrap();
            assert_eq!(minimax(position, round, known), value);
        }
        assert!(position.is_over() || position.round() == round + 1);
    }
}

fn on(threads: usize) -> Solver {
    Solver::new().with_threads(Some(threads)).unwrap()
}

/// A position text with up to eight counters in the holes.
fn ending(rules: &str, rng: &mut Rng) -> String {
    let (holes, seeds) = (number(rules, "holes"), number(rules, "seeds"));
    let (mut rows, in_play) = ([vec![0; holes], vec![0; holes]], (2 * holes * seeds).min(8));
    (0..in_play).for_each(|_| rows[below(rng, 2)][below(rng, holes)] += 1);
    let stored = below(rng, 2 * holes * seeds - in_play + 1);
    let [first, second] = rows.map(|row| format!("{row:?}").replace(['[', ']'], ""));
    format!(
        "{stored}:{first}/{}:{second} {} 1",
        2 * holes * seeds - in_play - stored,
        below(rng, 2)
    )
}

fn start(holes: u8) -> Chongkak {
    Chongkak::from_rules(&format!("chongkak(holes={holes})")).unwrap()
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn the_margin_is_that_of_minimax_and_the_line_is_best_play(
        rules in rules("chongkak"),
        (holes, seeds) in prop::sample::select(&[(2, 2), (2, 7), (3, 2), (3, 3), (3, 4), (4, 2), (5, 1)][..]),
        (scattered, seed, moves) in (any::<bool>(), any::<u64>(), 0..30_usize),
    ) {
        let others = ["stores", "capture", "opener", "rounds", "relay", "lap", "round_end", "refill"].map(|name| format!("{name}={}", setting(&rules, name)));
        let rules = format!("chongkak(holes={holes},seeds={seeds},{})", others.join(","));
        assert_is_minimax(Walk { rules, scattered, seed }.positions(moves).pop().unwrap());
    }

    #[test]
    fn so_they_are_in_the_endings_of_every_board(rules in rules("chongkak"), seed in any::<u64>()) {
        let endings = (0..100).map(|number| ending(&rules, &mut Rng::stream(seed, number)));
        let mut valid = endings.filter_map(|text| Chongkak::from_text(&rules, &text).ok());
        assert_is_minimax(valid.next().unwrap());
    }
}

/// These take enough work for the table of endings to be built, which needs `relay=off`.
#[test]
fn so_they_are_with_an_endgame_table_under_every_option() {
    let boards = [
        "holes=2,seeds=7",
        "holes=3,seeds=2",
        "holes=4,seeds=1",
        "holes=2,seeds=5",
        "holes=5,seeds=1",
    ];
    let mut boards = boards.iter().cycle();
    for stores in ["both", "own"] {
        for capture in ["opposite", "with_last", "always"] {
            for lap in ["free", "required"] {
                for end in ["either_empty", "mover_empty", "both_empty"] {
                    let board = boards.next().unwrap();
                    let rules = format!(
                        "kalah({board},stores={stores},capture={capture},lap={lap},round_end={end})"
                    );
                    assert_is_minimax(Chongkak::from_rules(&rules).unwrap());
                }
            }
        }
    }
}

#[test]
fn threads_that_crowd_a_small_table_find_the_same_margin() {
    for (rules, margin) in [("chongkak(holes=5)", 20), ("kalah(holes=5,seeds=3)", 6)] {
        let solver = on(4).with_megabytes(4).unwrap();
        let mut position = Chongkak::from_rules(rules).unwrap();
        let solution = solver.solve(position).unwrap();
        assert_eq!(solution.margin(), Some(margin));
        solution.line().unwrap().iter().for_each(|&action| position.apply(action).unwrap());
        assert_eq!(lead(&position, 0), margin);
    }
}

#[test]
fn one_thread_repeats_itself() {
    for position in [start(5), Chongkak::from_rules("kalah(seeds=2)").unwrap()] {
        assert_eq!(solve(position).unwrap(), on(1).solve(position).unwrap());
    }
}

#[test]
fn the_first_round_of_small_boards_is_solved() {
    let margins = [2, 3, 4, 5].map(|holes| solve(start(holes)).unwrap().margin().unwrap());
    assert_eq!(margins, [6, 2, 8, 20]);
}

/// The margins of Irving, Donkers and Uiterwijk, "Solving Kalah", 2000.
#[test]
fn kalah_has_its_published_margins() {
    for (holes, seeds, margin) in [(4, 3, 8), (5, 3, 8), (6, 1, 2), (6, 2, 10)] {
        let rules = format!("kalah(holes={holes},seeds={seeds},capture=always)");
        assert_eq!(solve(Chongkak::from_rules(&rules).unwrap()).unwrap().margin(), Some(margin));
    }
}

#[test]
fn a_table_that_overflows_changes_only_the_work() {
    let position = Chongkak::from_rules("chongkak(holes=6,seeds=4)").unwrap();
    let cramped = Solver::new().with_megabytes(1).unwrap().solve(position).unwrap();
    let roomy = solve(position).unwrap();
    assert_eq!(cramped.margin(), roomy.margin());
    assert!(cramped.nodes() > roomy.nodes());
}

#[test]
fn a_stop_gives_true_bounds() {
    let kalah = Chongkak::from_rules("kalah").unwrap();
    for threads in [1, 3] {
        for (position, margin) in [(start(5), 20), (start(6), -16), (kalah, 8)] {
            for nodes in [1, 100, 10_000] {
                let solution = on(threads).with_nodes(nodes).unwrap().solve(position).unwrap();
                assert!(solution.lower() <= margin && margin <= solution.upper());
                assert_eq!(
                    (solution.margin(), solution.line(), solution.nodes()),
                    (None, None, nodes)
                );
            }
        }
        let (mut last, caller) = (None, std::thread::current().id());
        let solver = on(threads).with_progress(|progress| {
            assert_eq!(std::thread::current().id(), caller);
            last = progress.bounds();
            if progress.done() > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let solution = solver.solve(start(8));
        assert_eq!(solution.map(|solution| (solution.lower(), solution.upper())).ok(), last);
        let solution = on(threads).with_seconds(0.01).unwrap().solve(start(8)).unwrap();
        assert!(solution.lower() < solution.upper());
    }
}

#[test]
fn each_first_move_has_the_margin_of_minimax() {
    for rules in ["chongkak(holes=3)", "kalah(holes=3,seeds=3)", "congkak(holes=3,rounds=1)"] {
        let (mut position, mut rng) = (Chongkak::from_rules(rules).unwrap(), Rng::new(1));
        let known = &mut HashMap::new();
        while let Some(random) = position.random_action(&mut rng).filter(|_| position.round() == 1)
        {
            for (action, next) in position.successors() {
                let (solution, value) =
                    (on(1).with_move(action).solve(position).unwrap(), minimax(next, 1, known));
                assert_eq!(solution.margin(), Some([value, -value][position.player()]));
                assert_eq!(solution.line().unwrap()[0], action);
                let bounded =
                    on(1).with_move(action).with_nodes(5).unwrap().solve(position).unwrap();
                assert!(bounded.lower() <= solution.lower() && solution.upper() <= bounded.upper());
            }
            position.apply(random).unwrap();
        }
    }
    assert_refused(on(1).with_move(9).solve(start(2)), ErrorKind::IllegalMove, "9");
}

#[test]
fn a_stopped_proof_has_narrowed_its_bounds() {
    let position = Chongkak::from_rules("chongkak(preset=malaysian)").unwrap();
    let solver = on(1).with_move(position.to_action("g").unwrap()).with_nodes(3_000_000).unwrap();
    assert!(solver.solve(position).unwrap().lower() >= 70);
}

#[test]
fn other_games_and_impossible_tables_are_refused() {
    assert_refused(solve(Dam::default()), ErrorKind::Argument, "only chongkak can be solved");
    for threads in [0, 1025] {
        assert_refused(Solver::new().with_threads(Some(threads)), ErrorKind::Argument, "threads");
    }
    let greedy = Solver::new().with_megabytes(usize::MAX / 2_000_000).unwrap();
    assert_refused(greedy.solve(start(2)), ErrorKind::OutOfMemory, "the solver's table");
}

/// A fault in the ordering of moves changes no margin, and shows only here.
#[test]
fn small_boards_take_the_nodes_that_the_manual_gives() {
    for (holes, nodes) in [(2, 7), (3, 113), (4, 734), (5, 16_393)] {
        let start = Chongkak::from_rules(&format!("chongkak(holes={holes})")).unwrap();
        assert_eq!(Solver::new().solve(start).unwrap().nodes(), nodes, "{holes} holes");
    }
}
