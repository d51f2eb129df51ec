//! What holds in one game, under any options.

mod apit;
mod chongkak;
mod dam;
mod dam_haji;
mod pacheh;

use papan::Square;

/// The square so many files and ranks away, if it is on the board.
fn offset(from: Square, (files, ranks): (i8, i8), times: i8) -> Option<Square> {
    let file = from.file().checked_add_signed(files * times)?;
    Square::new(file, from.rank().checked_add_signed(ranks * times)?)
}

fn between(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let way = (to.file().cmp(&from.file()) as i8, to.rank().cmp(&from.rank()) as i8);
    (1..).map_while(move |times| offset(from, way, times).filter(|&square| square != to))
}
