//! The simultaneous start of chongkak.

use std::ffi::c_char;

use crate::boards::ChongkakBoard;
use crate::convert::{Out, buffer, not_null, nth, put};
use crate::events::Event;
use crate::game::{Game, handle};
use crate::status::{Failure, PAPAN_BAD_ARGUMENT, Result, Status, guard};

/// In place of a hole for a player who is not choosing, or of a tick.
pub const PAPAN_NONE: i32 = -1;

/// The start of a round of chongkak in which both players sow at once, a counter each in a tick.
///
/// Ownership: the caller frees it with papan_simultaneous_start_free. It does not need its game.
/// Threads: any thread may use it. Calls that take it as const may overlap; no other call may.
pub struct SimultaneousStart {
    start: papan::SimultaneousStart,
    /// The events of each tick of the last pick.
    ticks: Vec<Vec<papan::Event>>,
}

fn optional<T: TryFrom<i32>>(what: &str, number: i32) -> Result<Option<T>> {
    let bad = |_| Failure::new(PAPAN_BAD_ARGUMENT, format!("there is no {what} {number}"));
    (number != PAPAN_NONE).then(|| number.try_into().map_err(bad)).transpose()
}

/// Begins at the position that a game of chongkak is at, whoever is to move there. Both rows must
/// have counters.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simultaneous_start_new(
    game: Option<&Game>,
    out: Option<Out<Box<SimultaneousStart>>>,
) -> Status {
    guard(|| {
        not_null!(game);
        let start = papan::SimultaneousStart::new(*game.0.position_in_play()?)?;
        put(out, || Ok(Box::new(SimultaneousStart { start, ticks: Vec::new() })))
    })
}

/// Makes an independent copy.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simultaneous_start_copy(
    start: Option<&SimultaneousStart>,
    out: Option<Out<Box<SimultaneousStart>>>,
) -> Status {
    guard(|| {
        not_null!(start);
        put(out, || {
            Ok(Box::new(SimultaneousStart {
                start: start.start.clone(),
                ticks: start.ticks.clone(),
            }))
        })
    })
}

/// Frees a simultaneous start.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simultaneous_start_free(start_or_null: Option<Box<SimultaneousStart>>) {
    drop(start_or_null);
}

/// The players who must pick now. There are none when it is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_simultaneous_start_choosers(
    start: Option<&SimultaneousStart>,
    out: *mut u32,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(start);
        buffer!(out, capacity);
        out.fill_from(start.start.choosers().into_iter().map(|player| player as u32), count)
    })
}

/// The holes that a player may pick, from 0 for a. One who is not choosing has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_simultaneous_start_legal_actions(
    start: Option<&SimultaneousStart>,
    player: u32,
    out: *mut u16,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(start);
        buffer!(out, capacity);
        out.fill(&start.start.legal_actions(nth("player", 0..2, player as usize)?), count)
    })
}

/// Lifts a hole for player 0 and one for player 1, with PAPAN_NONE for one who is not choosing. It
/// sows until someone must pick again or the start is over, and gives how many ticks that took.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simultaneous_start_pick(
    start: Option<&mut SimultaneousStart>,
    first_hole: i32,
    second_hole: i32,
    num_ticks: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(start, num_ticks);
        start.ticks =
            start.start.pick([optional("hole", first_hole)?, optional("hole", second_hole)?])?;
        num_ticks.write(start.ticks.len());
        Ok(())
    })
}

/// The events of a tick of the last pick, counted from 0. The first tick's begin with the lifts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_simultaneous_start_events(
    start: Option<&SimultaneousStart>,
    index: usize,
    out: *mut Event,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(start);
        buffer!(out, capacity);
        out.fill_from(nth("tick", &start.ticks, index)?.iter().map(|&event| event.into()), count)
    })
}

/// The holes and stores as they stand, without the counters in hand.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simultaneous_start_board(
    start: Option<&SimultaneousStart>,
    out: Option<Out<ChongkakBoard>>,
) -> Status {
    guard(|| {
        not_null!(start);
        put(out, || Ok(start.start.board().into()))
    })
}

/// The counters in each player's hand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_simultaneous_start_hands(
    start: Option<&SimultaneousStart>,
    out: *mut u32,
    capacity: usize,
    count: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(start);
        buffer!(out, capacity);
        out.fill(&start.start.hands(), count)
    })
}

/// The board and the hands as an SVG picture, after a tick of the last pick or, with PAPAN_NONE, now.
/// The board is turned half round if `flipped` is not 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn papan_simultaneous_start_svg(
    start: Option<&SimultaneousStart>,
    tick: i32,
    flipped: u32,
    out: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> Status {
    guard(|| {
        not_null!(start);
        buffer!(out, capacity);
        out.fill_text(&start.start.svg(optional("tick", tick)?, flipped != 0)?, length)
    })
}

/// Makes a game from where the start has ended, with the picks in its tag Picks. Before then the
/// status is PAPAN_ILLEGAL_MOVE.
#[unsafe(no_mangle)]
pub extern "C" fn papan_simultaneous_start_game(
    start: Option<&SimultaneousStart>,
    out: Option<Out<Box<Game>>>,
) -> Status {
    guard(|| {
        not_null!(start);
        put(out, || Ok(handle(start.start.game()?)))
    })
}
