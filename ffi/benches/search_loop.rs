//! One search loop from C, through the shared library, and from Rust: `cargo bench -p papan-ffi`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use papan::{Game, Position};

fn search(games: &mut [Game], depth: u32, copy: bool) -> u64 {
    if depth == 0 {
        return 1;
    }
    let (moves, mut nodes) = (games[0].position().legal_actions(), 1);
    let throws = moves.is_empty().then(|| games[0].position().chance_outcomes());
    let mut visit = |action| {
        if copy {
            let position = *games[0].position();
            games[1].restart(position);
        }
        games[usize::from(copy)].apply(action).unwrap();
        nodes += search(&mut games[usize::from(copy)..], depth - 1, copy);
        if !copy {
            games[0].undo().unwrap();
        }
    };
    moves.iter().for_each(|&action| visit(action));
    throws.iter().flatten().for_each(|throw| visit(throw.0));
    nodes
}

fn build_c_program() -> PathBuf {
    let (source, scratch) =
        (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let script = r#"cargo build --quiet --release --package papan-ffi &&
        cp "$1/../release/libpapan.so" "$1/libpapan.so.1" &&
        cc -O2 -I../include benches/search_loop.c "$1/libpapan.so.1" -Wl,-rpath,"$1" -o "$1/loop""#;
    let mut shell = Command::new("sh");
    assert!(
        shell
            .args(["-c", script, "sh"])
            .arg(scratch)
            .current_dir(source)
            .status()
            .unwrap()
            .success()
    );
    scratch.join("loop")
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() {
    let program = build_c_program();
    println!("| Game | Loop | C, ns a node | Rust, ns a node | Ratio |\n|---|---|---|---|---|");
    for (rules, depth) in [("chongkak", 7), ("dam", 9), ("apit", 3), ("pacheh", 11)] {
        for way in ["undo", "copy"] {
            let pair = |_| {
                let output = Command::new(&program).args([rules, &depth.to_string(), way]).output();
                let output = String::from_utf8(output.unwrap().stdout).unwrap();
                let (c_nodes, c_seconds) = output.split_once(' ').unwrap();
                let mut games = vec![Game::from_rules(rules).unwrap(); 32];
                let started = Instant::now();
                let nodes = search(&mut games, depth, way == "copy");
                let seconds = [c_seconds.parse().unwrap(), started.elapsed().as_secs_f64()];
                assert_eq!(c_nodes, nodes.to_string());
                let [c, rust] = seconds.map(|seconds: f64| seconds * 1e9 / nodes as f64);
                [c, rust, c / rust]
            };
            let runs: Vec<_> = (0..15).map(pair).collect();
            let [c, rust, ratio] =
                [0, 1, 2].map(|at| median(runs.iter().map(|run| run[at]).collect()));
            println!("| {rules} | {way} | {c:.0} | {rust:.0} | {ratio:.2} |");
        }
    }
}
