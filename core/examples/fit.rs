//! Learns one set of weights for the evaluation of draughts, from nothing, and writes its file.
//!
//!     RUSTFLAGS=-Ctarget-cpu=native cargo run --release --example fit -- NAME
//!
//! Each generation plays some games against itself with a shallow search. TD(λ) then fits a logistic
//! model of the result to the quiet positions of those games and of earlier ones.

#[path = "../src/games/draughts/features.rs"]
mod features;

use std::error::Error;

use features::{Features, PARTS};
use papan::dam::King;
use papan::{Dam, DamHaji, Position, Rng, Side};

const GAMES_PER_GENERATION: usize = 3000;
const OPENING_MOVES: usize = 6;
/// After the opening, one move in this many is random.
const RANDOM_MOVE: usize = 40;
const LAMBDA: f32 = 0.85;
/// A weight times its count is in this many parts of a logit.
const LOGIT: f32 = 256.0;
/// 1 in fixed point.
const UNIT: f32 = 16384.0;
const WIN: f32 = 12.0;
const LEARNING_RATE: f32 = 0.5;
/// Each generation takes one part in this many off every weight.
const DECAY: i32 = 32;

trait Draughts: Position {
    /// White's pieces, Black's, and the kings among them.
    fn bits(&self) -> ([u128; 2], u128);

    /// Whether the side with more kings wins once the men are gone. A shallow search would not
    /// find out.
    fn is_won_by_kings(&self) -> bool {
        false
    }
}

impl Draughts for Dam {
    fn bits(&self) -> ([u128; 2], u128) {
        let [white, black] = [Side::White, Side::Black].map(|side| self.kings(side).bits());
        let pieces = [self.men(Side::White).bits() | white, self.men(Side::Black).bits() | black];
        (pieces.map(u128::from), (white | black).into())
    }

    fn is_won_by_kings(&self) -> bool {
        self.options().king() == King::Short
    }
}

impl Draughts for DamHaji {
    fn bits(&self) -> ([u128; 2], u128) {
        let [white, black] = [Side::White, Side::Black].map(|side| self.kings_bits(side));
        ([self.men_bits(Side::White) | white, self.men_bits(Side::Black) | black], white | black)
    }
}

/// What the features are taken from.
#[derive(Clone, Copy)]
struct Sample {
    pieces: [u128; 2],
    kings: u128,
    mover: usize,
}

impl Sample {
    fn of(position: &impl Draughts) -> Self {
        let (pieces, kings) = position.bits();
        Self { pieces, kings, mover: position.player() }
    }
}

/// The quiet positions of a stretch of play with no random move, and White's score if the game
/// ended there.
struct Episode {
    samples: Vec<Sample>,
    score: Option<f32>,
}

fn below(bound: usize, rng: &mut Rng) -> usize {
    (rng.next_u64() % bound as u64) as usize
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Turns White's value into a player's, or back.
fn sign(player: usize) -> f32 {
    if player == 0 { 1.0 } else { -1.0 }
}

struct Model<const SIZE: usize, const WIDTH: usize> {
    /// In fixed point, as integers are summed far faster.
    weights: Vec<i32>,
}

impl<const SIZE: usize, const WIDTH: usize> Model<SIZE, WIDTH> {
    /// The counts are White's less Black's.
    #[inline(always)]
    fn for_each_feature(sample: &Sample, mut visit: impl FnMut(usize, i32)) -> usize {
        let seat = |player| {
            Features::<SIZE, WIDTH>::new(
                sample.pieces,
                sample.kings,
                player,
                player == sample.mover,
            )
        };
        seat(0).for_each(&mut visit);
        seat(1).for_each(|index, count| visit(index, -count))
    }

    fn logit(&self, sample: &Sample) -> f32 {
        let mut sum = 0;
        Self::for_each_feature(sample, |index, count| sum += count * self.weights[index]);
        sum as f32 / (LOGIT * UNIT)
    }

    /// White's value of a position that needs no search.
    fn result(position: &impl Draughts) -> Option<f32> {
        if let Some(outcome) = position.outcome() {
            return Some(outcome.winner().map_or(0.0, |winner| WIN * sign(winner)));
        }
        let ([white, black], kings) = position.bits();
        let is_decided = position.is_won_by_kings() && white | black == kings;
        let lead = || f32::from(white.count_ones().cmp(&black.count_ones()) as i8);
        (is_decided && !position.must_capture()).then(|| WIN * lead())
    }

    /// Alpha-beta search, for the mover's value and the position after the best move.
    fn search<P: Draughts>(
        &self,
        position: &P,
        depth: u32,
        (mut alpha, beta): (f32, f32),
        nodes: &mut u32,
    ) -> (f32, P) {
        *nodes += 1;
        let (mover, is_forced) = (position.player(), position.must_capture());
        let standing = |at: &P| sign(mover) * self.logit(&Sample::of(at));
        if let Some(result) = Self::result(position) {
            return (sign(mover) * result, *position);
        } else if depth == 0 && !is_forced {
            return (standing(position), *position);
        }
        let (mut nexts, mut sorted) = (position.successors().map(|(_, next)| next), Vec::new());
        if depth > 1 && !is_forced {
            sorted.extend(nexts.by_ref().map(|next| (standing(&next), next)));
            sorted.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        let (depth, mut best) = (depth - u32::from(!is_forced), None);
        for next in sorted.iter().map(|ranked| ranked.1).chain(&mut nexts) {
            let value = match next.player() == mover {
                true => self.search(&next, depth, (alpha, beta), nodes).0,
                false => -self.search(&next, depth, (-beta, -alpha), nodes).0,
            };
            if value > alpha || best.is_none() {
                (alpha, best) = (alpha.max(value), Some(next));
            }
            if alpha >= beta {
                break;
            }
        }
        (alpha, best.unwrap_or(*position))
    }

    /// Searches one move deeper until it has visited `nodes` positions.
    fn after_best_move<P: Draughts>(&self, position: &P, nodes: u32) -> P {
        let mut visited = 0;
        let deeper = |depth| {
            (visited < nodes).then(|| self.search(position, depth, (-WIN, WIN), &mut visited).1)
        };
        (2..12).map_while(deeper).last().unwrap_or(*position)
    }

    /// Plays a game, and adds its episodes.
    fn play<P: Draughts>(
        &self,
        mut position: P,
        nodes: u32,
        rng: &mut Rng,
        episodes: &mut Vec<Episode>,
    ) {
        let mut samples = Vec::new();
        for played in 0.. {
            let (sample, score) = (Sample::of(&position), Self::result(&position).map(sigmoid));
            samples.extend((score.is_none() && !position.must_capture()).then_some(sample));
            // Lopsided games and long endings teach little, so most are left unfinished.
            let is_dull = self.logit(&sample).abs() > 4.0
                || sample.pieces.iter().all(|pieces| pieces & sample.kings != 0);
            let is_last = score.is_some() || (is_dull && below(16, rng) == 0);
            let is_random = played < OPENING_MOVES || below(RANDOM_MOVE, rng) == 0;
            if is_last || is_random {
                episodes.push(Episode { samples: std::mem::take(&mut samples), score });
            }
            let Some(action) = position.random_action(rng).filter(|_| !is_last) else { return };
            match is_random || position.legal_actions().len() == 1 {
                true => position.apply(action).expect("the action is legal"),
                false => position = self.after_best_move(&position, nodes),
            }
        }
    }

    /// Steps of AdaGrad toward the λ-returns, in episodes drawn at random.
    fn fit(&mut self, episodes: &[Episode], rng: &mut Rng) {
        // Starting above 0 keeps the steps of rare patterns small, and the decay undoes their noise.
        let mut squares = vec![30.0_f32; self.weights.len()];
        self.weights.iter_mut().for_each(|weight| *weight -= *weight / DECAY);
        for _ in episodes {
            let episode = &episodes[below(episodes.len(), rng)];
            let mut score = episode.score;
            for sample in episode.samples.iter().rev() {
                let expected = sigmoid(self.logit(sample));
                let error = score.unwrap_or(expected) - expected;
                score = Some(expected + LAMBDA * error);
                Self::for_each_feature(sample, |index, count| {
                    let slope = error * count as f32;
                    squares[index] += slope * slope;
                    let step = LEARNING_RATE * slope / squares[index].sqrt();
                    self.weights[index] += (UNIT * step) as i32;
                });
            }
        }
    }

    /// The mean logit that White loses with a man, where the sides have as many pieces.
    fn value_of_man(&self, episodes: &[Episode], rng: &mut Rng) -> f32 {
        let (mut sum, mut count) = (0.0, 0.0);
        for sample in episodes.iter().flat_map(|episode| &episode.samples) {
            let ([white, black], man) = (sample.pieces, 1 << below(80, rng));
            if white & !sample.kings & man != 0 && white.count_ones() == black.count_ones() {
                let without = Sample { pieces: [white ^ man, black], ..*sample };
                (sum, count) = (sum + self.logit(sample) - self.logit(&without), count + 1.0);
            }
        }
        sum / count
    }

    /// The weights as signed bytes, scaled so that a man is worth 100 points. In a far longer run, those
    /// for having the move offset each other by more than a byte holds.
    fn learn<P: Draughts>(rules: &str, generations: u32) -> papan::Result<Vec<u8>> {
        let (start, mut rng, mut episodes) = (P::from_rules(rules)?, Rng::new(1), Vec::new());
        let length = Self::for_each_feature(&Sample::of(&start), |_, _| ());
        let mut model = Self { weights: vec![0; length] };
        for generation in 1..=generations {
            eprintln!("Generation {generation} of {generations}");
            let earlier = episodes.len();
            for _ in 0..GAMES_PER_GENERATION {
                model.play(start, 40 + 4 * generation, &mut rng, &mut episodes);
            }
            // The oldest third was played worst.
            episodes.drain(..(episodes.len() - earlier) / 3);
            model.fit(&episodes, &mut rng);
        }
        let scale = (100 * PARTS) as f32 / (UNIT * LOGIT * model.value_of_man(&episodes, &mut rng));
        Ok(model
            .weights
            .iter()
            .map(|&weight| (weight as f32 * scale).round() as i8 as u8)
            .collect())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let name = std::env::args().nth(1).unwrap_or_default();
    // A short quiet limit wastes fewer moves on drawn endings.
    let [dam, haji] =
        ["dam", "dam_haji"].map(|game| format!("{game}(preset={name},quiet_limit=30)"));
    let weights = match name.as_str() {
        "wilkinson" | "english" => Model::<8, 8>::learn::<Dam>(&dam, 36),
        "brazilian" => Model::<8, 8>::learn::<Dam>(&dam, 28),
        "international" => Model::<10, 13>::learn::<DamHaji>(&haji, 64),
        "robinson" => Model::<10, 13>::learn::<DamHaji>(&haji, 24),
        "malaysian" => Model::<12, 13>::learn::<DamHaji>(&haji, 32),
        _ => return Err("name one of the files in src/games/draughts/weights".into()),
    };
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/games/draughts/weights");
    Ok(std::fs::write(format!("{folder}/{name}.bin"), weights?)?)
}
