//! Draws the four boards in one picture: `cargo run --example boards > docs/boards.svg`.

use papan::{Game, Simulation};

fn main() -> papan::Result<()> {
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1408 784">"#);
    let scenes = [
        ("chongkak", 66, 100, 0),
        ("dam", 37, 0, 324),
        ("apit", 21, 424, 324),
        ("pacheh", 84, 848, 44),
    ];
    for (rules, moves, x, y) in scenes {
        let start = *Game::from_rules(rules)?.position();
        let svg = Simulation::new(start).with_max_moves(moves).game(0)?.svg();
        println!(r#"<g transform="translate({x} {y})">{svg}</g>"#);
    }
    println!("</svg>");
    Ok(())
}
