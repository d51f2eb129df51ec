//! Draws the five boards in one picture: `cargo run --example boards > docs/boards.svg`.

use papan::{Game, Simulation};

fn main() -> papan::Result<()> {
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1480 1324">"#);
    let scenes = [
        ("chongkak", 66, 0, 76),
        ("dam", 37, 648, 0),
        ("apit", 21, 1072, 0),
        ("dam_haji", 90, 84, 582),
        ("pacheh", 84, 684, 476),
    ];
    for (rules, moves, x, y) in scenes {
        let start = *Game::from_rules(rules)?.position();
        let svg = Simulation::new(start).with_max_moves(moves).game(0)?.svg();
        println!(r#"<g transform="translate({x} {y})">{svg}</g>"#);
    }
    println!("</svg>");
    Ok(())
}
