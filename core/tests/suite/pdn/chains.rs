//! Chains of captures, read and written.

use papan::{ErrorKind, pdn};

use super::{ENGLISH, only, told};
use crate::support::{assert_refused, played};

const BRAZILIAN: &str = "dam(preset=brazilian)";
const INTERNATIONAL: &str = "dam_haji(preset=international)";

/// The hops of a game from a position, which `play` must agree with.
fn hops(fen: &str, moves: &str) -> papan::Result<String> {
    let read = only(&format!("[FEN \"{fen}\"] {moves} *"), INTERNATIONAL);
    let mut game = played(INTERNATIONAL, fen, "");
    assert_eq!(game.play(moves).is_ok(), read.is_ok());
    assert_eq!(game.actions(), read.as_ref().map_or(&[][..], |read| read.actions()));
    read.map(|game| game.history().collect::<Vec<_>>().join(" "))
}

#[test]
fn a_chain_may_be_whole_in_hops_or_by_its_ends() {
    for moves in ["1... 29x22x15", "1... 29x22 2. 22x15", "29x15", "29 - 22 - 15"] {
        assert_eq!(told(&format!("[FEN \"W:W29:B25,18,4.\"] {moves} *")), ["a1xc3 c3xe5"]);
    }
    let text = "[GameType \"21\"]\n[FEN \"W:Wc1:Bb2,d2,b4,d4\"]\n1. c1xc5 *";
    let cause = "line 3: move 1: cannot play \"c1xc5\": it is ambiguous";
    assert_refused(only(text, ""), ErrorKind::Record, cause);
}

#[test]
fn a_later_move_settles_an_ambiguous_capture() {
    // The king takes 39 and 18, and between them 20 or 24.
    let fen = "W:WK43:B18,20,24,39";
    assert_eq!(hops(fen, "1. 43x36 24-30").unwrap(), "43x25 25x9 9x36 24-30");
    assert_eq!(hops(fen, "1. 43x36 20-25").unwrap(), "43x30 30x13 13x36 20-25");
    let fen = "W:WK43:B1,18,20,24,39";
    assert!(hops(fen, "1. 43x36 1-6 2. 36-41 24-30 3. 41-36").unwrap().starts_with("43x25 "));
    for moves in ["1. 43x36", "1. 43x36 1-6 2. 36-41", "1. 43x36 18-23"] {
        let cause = "move 1: cannot play \"43x36\": it is ambiguous, and could be 43x";
        assert_refused(hops(fen, moves), ErrorKind::Record, cause);
    }
}

#[test]
fn a_chain_may_give_only_some_of_its_squares() {
    let fen = "W:WK43:B18,20,24,39";
    assert_eq!(hops(fen, "43x25x36").unwrap(), "43x25 25x9 9x36");
    assert_eq!(hops(fen, "43x13x36").unwrap(), "43x30 30x13 13x36");
    assert_refused(hops(fen, "43x14x36"), ErrorKind::Record, "cannot play \"43x14x36\"");
    // The square need not be on the first route to its result.
    assert_eq!(hops("W:WK46:B41,23,13", "46x28x8").unwrap(), "46x28 28x19 19x8");
}

#[test]
fn a_chain_is_written_by_its_ends_unless_another_result_shares_them() {
    for (rules, position, moves, wanted) in [
        ("dam", "W:Wa1:Bb2,d4,h8", "a1xc3xe5", "a1xe5"),
        // A king may stop anywhere between two pieces in a line, with the same result.
        (BRAZILIAN, "W:WKa1:Bb2,e5,a7", "a1xc3xf6", "a1xf6"),
        (BRAZILIAN, "W:WKa1:Bb2,e5,a7", "a1xd4xf6", "a1xf6"),
        (INTERNATIONAL, "W:WK47:B1,20,38", "47x29x15", "47x15"),
        ("dam", "W:WKa1:Bb2,d4,a7", "a1xc3xe5", "a1xe5"),
        // Two chains take different pieces.
        (ENGLISH, "W:Wc1:Bb2,d2,b4,d4", "c1xa3xc5", "30x21x14"),
        // Where the king goes straight on, the square just behind the piece is written.
        (INTERNATIONAL, "W:WK47:B14,18,19,29,42", "47x33x24x13x36", "47x38x24x13x36"),
        (INTERNATIONAL, "W:WK47:B14,18,19,29,42", "47x33x20x9x36", "47x38x20x9x36"),
        // The chain is not over.
        ("dam", "W:Wa1:Bb2,d4,f6", "a1xc3xe5", "a1xc3xe5"),
    ] {
        let game = played(rules, position, moves);
        let text = pdn::to_string(&game).unwrap();
        assert!(text.ends_with(&format!(" {wanted} *\n")), "{text}");
        assert_eq!(only(&text, "").unwrap().position(), game.position());
    }
}

#[test]
fn a_chain_with_every_square_is_read_by_the_route_written() {
    assert_eq!(hops("W:WK47:B1,20,38", "47x29x15").unwrap(), "47x29 29x15");
}
