//! Random games side by side: first all their throws, and then all their moves. It restates how
//! `moves.rs` moves a piece, without indexing by the mover.

use std::hint::select_unpredictable;

use super::moves::{hit_square, movable, next_turn};
use super::quad::{Quad, running_marks};
use super::shells::mouths_up;
use super::{Pacheh, Shells, Throw};
use crate::model::{LANES, LaneSet, Lanes, MAX_PLAYERS, Samplers};
use crate::support::Cpu;

type Quads = [Quad; LANES];

#[repr(C, align(32))]
pub(super) struct PachehLanes {
    steps: [Quads; MAX_PLAYERS],
    squares: [Quads; MAX_PLAYERS],
    players: [u8; LANES],
    throws_played: [u8; LANES],
    /// Each lane's throw, and the lanes in which it waits to be played.
    throws: [Throw; LANES],
    thrown: LaneSet,
    /// For the options.
    any_game: Pacheh,
}

impl Default for PachehLanes {
    fn default() -> Self {
        let (steps, squares, players, throws_played, thrown, any_game) = Default::default();
        let throws = [Shells::Seven.throw(0); LANES];
        Self { steps, squares, players, throws_played, throws, thrown, any_game }
    }
}

impl Lanes<Pacheh> for PachehLanes {
    const FEWEST: usize = 9;

    #[inline(always)]
    fn get(&self, lane: usize) -> Pacheh {
        Pacheh {
            steps: std::array::from_fn(|player| self.steps[player][lane].bytes()),
            squares: std::array::from_fn(|player| self.squares[player][lane].bytes()),
            player: self.players[lane],
            throw: self.thrown.contains(lane).then_some(self.throws[lane]),
            throws_played: self.throws_played[lane],
            options: self.any_game.options,
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, position: Pacheh) {
        for player in 0..MAX_PLAYERS {
            self.steps[player][lane] = Quad::new(position.steps[player]);
            self.squares[player][lane] = Quad::new(position.squares[player]);
        }
        (self.players[lane], self.throws_played[lane]) = (position.player, position.throws_played);
        self.throws[lane] = position.throw.unwrap_or(self.throws[lane]);
        self.any_game = position;
        self.thrown.0 = self.thrown.0 & !(1 << lane) | u32::from(position.throw.is_some()) << lane;
    }

    #[inline(always)]
    fn step(&mut self, samplers: &mut Samplers, _: impl Cpu) -> LaneSet {
        self.throw(samplers);
        let (moving, options, home) =
            (samplers.active, self.any_game.options, self.any_game.home());
        let [mut steps, mut squares, mut targets] = [[Quad::all(0); LANES]; 3];
        let [mut players, mut values, mut marks, mut counts] = [[0; LANES]; 4];
        // A loop that mixed bytes and quads would not be vectorised.
        for lane in 0..LANES {
            (players[lane], values[lane]) =
                (self.players[lane].into(), self.throws[lane].value().into());
        }
        for lane in 0..LANES {
            steps[lane] = movers(&self.steps, lane, players[lane]);
            squares[lane] = movers(&self.squares, lane, players[lane]);
        }
        for lane in 0..LANES {
            targets[lane] =
                self.any_game.targets_of(players[lane] as usize, steps[lane], self.throws[lane]);
        }
        for lane in 0..LANES {
            marks[lane] =
                movable(options, steps[lane], squares[lane], targets[lane], values[lane] as u8);
            counts[lane] = running_marks(marks[lane]).last().into();
        }

        let (numbers, mut over) = (samplers.below(moving, &counts), LaneSet::default());
        for lane in 0..LANES {
            let nth = running_marks(marks[lane]).equals(Quad::all(numbers[lane] as u8 + 1));
            let piece = select_unpredictable(moving.contains(lane), marks[lane] & nth, 0);
            let to = (u32::from(steps[lane].only(piece)) + values[lane]).min(home.into());
            let to = Quad::all(to as u8);
            let square = Quad::all(targets[lane].only(piece));
            let passed = select_unpredictable(piece == 0, 0, steps[lane].is_below(to));
            steps[lane] = steps[lane].reinsert(piece, passed, to);
            squares[lane] = squares[lane].reinsert(piece, passed, square);
            targets[lane] = hit_square(square);
            over.insert_if(lane, steps[lane].first() == home);
        }
        samplers.stop(over);
        for (player, (own_steps, own_squares)) in
            (0..).zip(self.steps.iter_mut().zip(&mut self.squares))
        {
            for lane in 0..LANES {
                let (is_mover, hit) =
                    (players[lane] == player, own_squares[lane].equals(targets[lane]));
                own_steps[lane] =
                    select_unpredictable(is_mover, steps[lane], own_steps[lane].restart(hit));
                own_squares[lane] =
                    select_unpredictable(is_mover, squares[lane], own_squares[lane].restart(hit));
            }
        }

        for lane in 0..LANES {
            let (player, played) = (self.players[lane], self.throws_played[lane]);
            let next = next_turn(options, player, played, self.throws[lane].throws_again());
            self.players[lane] = select_unpredictable(moving.contains(lane), next.0, player);
            self.throws_played[lane] = select_unpredictable(moving.contains(lane), next.1, played);
        }
        self.thrown = self.thrown & !moving;
        LaneSet::default()
    }
}

impl PachehLanes {
    #[inline(always)]
    fn throw(&mut self, samplers: &mut Samplers) {
        let (throwing, options, mut up) =
            (samplers.active & !self.thrown, self.any_game.options, [0; LANES]);
        let numbers = samplers.next_numbers(throwing);
        for lane in 0..LANES {
            up[lane] = u64::from(mouths_up(options, numbers[lane]));
        }
        for lane in throwing {
            self.throws[lane] = options.shells().throw(up[lane] as u8);
        }
        self.thrown = self.thrown | throwing;
    }
}

/// What belongs to a lane's player to move.
#[inline(always)]
fn movers([a, b, c, d]: &[Quads; MAX_PLAYERS], lane: usize, player: u32) -> Quad {
    let (is_odd, is_late) = (player & 1 != 0, player & 2 != 0);
    let early = select_unpredictable(is_odd, b[lane], a[lane]);
    select_unpredictable(is_late, select_unpredictable(is_odd, d[lane], c[lane]), early)
}
