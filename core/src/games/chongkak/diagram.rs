//! The chongkak board in plain text.

use super::Chongkak;
use super::notation::{letter, marks};

/// Player 0 is at the bottom, with their store on the left.
pub(super) fn diagram(position: &Chongkak) -> String {
    let [near, far] = position.rows();
    let letters = || (0..near.holes().len()).map(letter);
    let near_store = format!("({})", near.store());
    [
        format!("     {}", columns(letters().rev())),
        format!("     {}  ({}) player 1", columns(marks(&far).rev()), far.store()),
        format!("{near_store:>5}{}  player 0", columns(marks(&near))),
        format!("     {}", columns(letters())),
        format!("Round {}", position.round()),
    ]
    .join("\n")
}

fn columns(items: impl Iterator<Item = impl std::fmt::Display>) -> String {
    items.map(|item| format!("{item:>4}")).collect()
}
