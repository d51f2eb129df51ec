//! The perft counts in `data`.

use std::ops::RangeBounds;

use papan::{AnyPosition, Dam, ErrorKind, perft, perft_whole};

use crate::support::{assert_refused, played};

const QUICK: u64 = 5_000_000;
const QUICK_WHOLE: u64 = 1_000_000;

const PLAIN: &str = include_str!("../data/perft.json");
const WHOLE: &str = include_str!("../data/perft_whole.json");

fn check_table(
    json: &str,
    sizes: impl RangeBounds<u64>,
    perft: fn(&AnyPosition, u32) -> papan::Result<u64>,
) {
    let table: Vec<serde_json::Value> = serde_json::from_str(json).unwrap();
    let mut checked = 0;
    for row in table {
        let game =
            played(row["rules"].as_str().unwrap(), row["position"].as_str().unwrap_or(""), "");
        let counts = row["counts"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap());
        for (depth, count) in (1..).zip(counts).filter(|(_, count)| sizes.contains(count)) {
            assert_eq!(
                perft(game.position(), depth),
                Ok(count),
                "{:?}, depth {depth}",
                game.position()
            );
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn shallow_counts_match() {
    check_table(PLAIN, ..=QUICK, perft);
    check_table(WHOLE, ..=QUICK_WHOLE, perft_whole);
}

#[test]
#[ignore = "slow: cargo test --release -- --ignored"]
fn deep_counts_match() {
    check_table(PLAIN, QUICK + 1.., perft);
    check_table(WHOLE, QUICK_WHOLE + 1.., perft_whole);
}

#[test]
fn depth_zero_counts_one_and_a_finished_game_has_no_sequences() {
    let over = played("dam", "W:Wa1:B", "");
    assert_eq!((perft(over.position(), 0), perft(over.position(), 1)), (Ok(1), Ok(0)));
}

#[test]
fn too_great_a_depth_is_refused() {
    assert_refused(perft(&Dam::default(), 256), ErrorKind::Argument, "from 0 to 255, not 256");
}
