//! The 8×8 board in plain text.

use super::Square;
use crate::support::text::join;

/// White is at the bottom, and `mark` gives the letter for each square.
pub(crate) fn diagram(mark: impl Fn(Square) -> char) -> String {
    let ranks = (0..8).rev().map(|rank| {
        let marks = join((0..8).map(|file| mark(Square(rank * 8 + file))), " ");
        format!("{} {}", rank + 1, marks.trim_end())
    });
    join(ranks, "\n") + "\n  a b c d e f g h"
}
