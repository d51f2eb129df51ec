//! Random rules, random valid positions, and random play from them.

use papan::{Action, ErrorKind, Game, Position, Rng};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const GAMES: [&str; 5] = ["chongkak", "dam", "apit", "pacheh", "dam_haji"];

/// Seeded, so that every run tries the same cases. `PROPTEST_CASES` asks for more.
pub fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let rng_seed = RngSeed::Fixed(1900);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Any options of a game. Small numbers are favoured, so that limits are reached.
pub fn rules(game: &'static str) -> BoxedStrategy<String> {
    let info = papan::games().find(|info| info.name() == game).unwrap();
    let settings = info.options().iter().map(|option| {
        let value = match option.range() {
            Some(range) => {
                let small = *range.start()..=(range.start() + 4).min(*range.end());
                prop_oneof![small, range].prop_map(|number| number.to_string()).boxed()
            }
            None => prop::sample::select(option.choices()).prop_map(String::from).boxed(),
        };
        value.prop_map(|value| format!("{}={value}", option.name()))
    });
    let settings: Vec<_> = settings.collect();
    settings.prop_map(move |settings| format!("{game}({})", settings.join(","))).boxed()
}

pub fn setting<'a>(rules: &'a str, name: &str) -> &'a str {
    let mut settings = rules.split(['(', ',', ')']).filter_map(|setting| setting.split_once('='));
    settings.find(|setting| setting.0 == name).unwrap().1
}

pub fn number(rules: &str, name: &str) -> usize {
    setting(rules, name).parse().unwrap()
}

/// The ranks and files of a game on squares.
pub fn board_size(rules: &str) -> usize {
    if rules.starts_with("dam_haji") { number(rules, "board_size") } else { 8 }
}

/// A square as the game's texts write it.
pub fn square_name(rules: &str, rank: usize, file: usize) -> String {
    match board_size(rules) {
        size if rules.starts_with("dam_haji") => {
            (((size - 1 - rank) * size + file) / 2 + 1).to_string()
        }
        _ => [b'a' + file as u8, b'1' + rank as u8].map(char::from).iter().collect(),
    }
}

pub fn below(rng: &mut Rng, bound: usize) -> usize {
    (rng.next_u64() % bound as u64) as usize
}

/// A stretch of random play, from the start or from a scattered position.
#[derive(Clone, Debug)]
pub struct Walk {
    pub rules: String,
    pub scattered: bool,
    pub seed: u64,
}

pub fn walks(game: &'static str) -> impl Strategy<Value = Walk> {
    let walk = |(rules, scattered, seed)| Walk { rules, scattered, seed };
    (rules(game), any::<bool>(), any::<u64>()).prop_map(walk)
}

pub fn any_walks() -> impl Strategy<Value = Walk> {
    prop::sample::select(&GAMES[..]).prop_flat_map(walks)
}

impl Walk {
    pub fn start<P: Position>(&self) -> P {
        if !self.scattered {
            return P::from_rules(&self.rules).unwrap();
        }
        let rng = &mut Rng::new(!self.seed);
        let mut texts = (0..10_000).map(|_| scatter(&self.rules, rng));
        texts.find_map(|text| P::from_text(&self.rules, &text).ok()).unwrap()
    }

    /// Each position, the action played in it, and the position after.
    pub fn moves<P: Position>(&self, most: usize) -> Vec<(P, Action, P)> {
        let (mut position, mut rng) = (self.start::<P>(), Rng::new(self.seed));
        let play = || {
            let (before, action) = (position, position.random_action(&mut rng)?);
            position.apply(action).unwrap();
            Some((before, action, position))
        };
        std::iter::from_fn(play).take(most).collect()
    }

    pub fn positions<P: Position>(&self, most: usize) -> Vec<P> {
        let later = self.moves(most).into_iter().map(|(_, _, after)| after);
        std::iter::once(self.start()).chain(later).collect()
    }
}

/// A position text that is often valid, and need not be reachable.
fn scatter(rules: &str, rng: &mut Rng) -> String {
    let join = |items: &[usize]| items.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
    match rules.split('(').next().unwrap() {
        "chongkak" => {
            let holes = number(rules, "holes");
            let (poor, closed) = (below(rng, 2), below(rng, holes));
            let mut rows =
                [0, 1].map(|player| vec![0; 1 + holes - usize::from(player == poor) * closed]);
            let mut left = 2 * holes * number(rules, "seeds");
            while left > 0 {
                let (row, heap) = (&mut rows[below(rng, 2)], 1 + below(rng, left));
                let cell = below(rng, row.len());
                row[cell] += heap;
                left -= heap;
            }
            let [first, second] = rows.map(|row| {
                let (open, closed) = (join(&row[1..]), holes + 1 - row.len());
                match setting(rules, "refill") {
                    "far" => format!("{}:{}{open}", row[0], "x,".repeat(closed)),
                    _ => format!("{}:{open}{}", row[0], ",x".repeat(closed)),
                }
            });
            format!("{first}/{second} {} 1", below(rng, 2))
        }
        "pacheh" => {
            let (players, home) =
                (number(rules, "players"), if rules.contains("cross") { 84 } else { 24 });
            let mut steps = || join(&[(); 4].map(|()| below(rng, home * 5 / 4).min(home)));
            let steps: Vec<_> = (0..players).map(|_| steps()).collect();
            format!("{} {} - 0", steps.join("/"), below(rng, players))
        }
        game => {
            let (is_dam, size) = (game != "apit", board_size(rules));
            let most = if is_dam { size * (size - 2) / 4 } else { 16 };
            let most =
                if rules.contains("endgame_limit=on") && below(rng, 2) == 0 { 3 } else { most };
            let mut free: Vec<_> =
                (0..size * size).filter(|at| !is_dam || (at / size + at % size) % 2 == 0).collect();
            let [white, black] = [size - 1, 0].map(|far_rank| {
                let pieces = (0..1 + below(rng, most)).map(|_| {
                    let at = free.swap_remove(below(rng, free.len()));
                    let is_king = is_dam && (at / size == far_rank || below(rng, 3) == 0);
                    format!(
                        "{}{}",
                        if is_king { "K" } else { "" },
                        square_name(rules, at / size, at % size)
                    )
                });
                pieces.collect::<Vec<_>>().join(",")
            });
            format!("{}:W{white}:B{black}", ["W", "B"][below(rng, 2)])
        }
    }
}

/// The game after a move list. An empty position text is the start.
pub fn played(rules: &str, position: &str, moves: &str) -> Game {
    let game = if position.is_empty() {
        Game::from_rules(rules)
    } else {
        Game::from_text(rules, position)
    };
    let mut game = game.unwrap();
    game.play(moves).unwrap();
    game
}

pub fn after(rules: &str, position: &str, moves: &str) -> String {
    played(rules, position, moves).position().to_string()
}

pub fn legal(rules: &str, position: &str) -> String {
    let mut moves = played(rules, position, "").position().legal_moves();
    moves.sort();
    moves.join(" ")
}

pub fn result(rules: &str, position: &str, moves: &str) -> Option<(Option<usize>, &'static str)> {
    let outcome = played(rules, position, moves).position().outcome();
    outcome.map(|outcome| (outcome.winner(), outcome.reason().name()))
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: papan::Result<T>, kind: ErrorKind, cause: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(cause), "{cause:?} is not in: {error}");
}

/// Positions of dam haji in which a king takes 23 pieces, by over a million routes.
pub const LONGEST_CHAINS: [&str; 2] = [
    "W:WK45:B13,14,15,16,17,25,26,27,28,29,37,38,39,40,41,49,50,51,52,53,61,62,63,64,65",
    "W:WK8:B1,6,7,9,10,12,13,14,16,17,25,26,28,29,31,33,36,39,46,49,50,52,53,54,61,62,64,65,66,K70",
];
