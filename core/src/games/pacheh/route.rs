//! The two boards: each seat's route over the grid, and the squares that pieces can share.

use super::Board;

/// A square of the board's grid, as seen from seat 0 at the bottom.
///
/// ```
/// let start = papan::pacheh::Board::Square.route(0).unwrap()[0];
/// assert_eq!((start.column(), start.row()), (2, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    column: u8,
    row: u8,
}

impl Cell {
    /// Counted from 0 at the left.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// Counted from 0 at the bottom.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// Turned anticlockwise about the centre of a grid `size` squares wide.
    const fn turned(self, quarters: usize, size: u8) -> Self {
        match quarters {
            0 => self,
            _ => Self { column: size - 1 - self.row, row: self.column }.turned(quarters - 1, size),
        }
    }
}

const MOST_STEPS: usize = 85;
const WIDEST: usize = 19;

/// Stands for every square that pieces can share.
pub(super) const SHARED: u8 = 0;

pub(super) struct Routes {
    size: u8,
    pub(super) home: u8,
    cells: [[Cell; MOST_STEPS]; 4],
    /// For each seat and step, a number for that square, or [`SHARED`], as past home too.
    squares: [[u8; 256]; 4],
}

/// In the order of [`Board`], each with the steps of seat 0 that are shared.
static ROUTES: [Routes; 2] = [
    Routes::new(19, &cross_route(), &[0, 11, 22, 28, 39, 45, 56, 62, 73]),
    Routes::new(5, &square_route(), &[0, 4, 8, 12, 24]),
];

/// Seat 0's route: out along its own arm, round the edge, and back.
const fn cross_route() -> [Cell; MOST_STEPS] {
    let mut route = [Cell { column: 9, row: 9 }; MOST_STEPS];
    let mut step = 1;
    while step < 84 {
        route[step as usize] = match step {
            1..=7 => Cell { column: 9, row: 8 - step },
            77.. => Cell { column: 9, row: step - 76 },
            // From one arm's tip, up its right side, and out along the next arm.
            _ => match (step - 8) % 17 {
                0 => Cell { column: 9, row: 0 },
                along @ 1..=8 => Cell { column: 10, row: along - 1 },
                along => Cell { column: along + 2, row: 8 },
            }
            .turned((step as usize - 8) / 17, 19),
        };
        step += 1;
    }
    route
}

const fn square_route() -> [Cell; 25] {
    let names = b"c1 d1 e1 e2 e3 e4 e5 d5 c5 b5 a5 a4 a3 a2 a1 b1 b2 b3 b4 c4 d4 d3 d2 c2 c3";
    let mut route = [Cell { column: 0, row: 0 }; 25];
    let mut step = 0;
    while step < 25 {
        route[step] = Cell { column: names[3 * step] - b'a', row: names[3 * step + 1] - b'1' };
        step += 1;
    }
    route
}

impl Routes {
    const fn new(size: u8, route: &[Cell], shared_steps: &[usize]) -> Self {
        const UNSEEN: u8 = u8::MAX;
        let mut numbers = [[UNSEEN; WIDEST]; WIDEST];
        let mut index = 0;
        while index < shared_steps.len() {
            let cell = route[shared_steps[index]];
            numbers[cell.row as usize][cell.column as usize] = SHARED;
            index += 1;
        }

        let (mut cells, mut squares) = ([[route[0]; MOST_STEPS]; 4], [[SHARED; 256]; 4]);
        let (mut index, mut count) = (0, 0);
        while index < 4 * route.len() {
            let (seat, step) = (index / route.len(), index % route.len());
            let cell = route[step].turned(seat, size);
            let number = &mut numbers[cell.row as usize][cell.column as usize];
            if *number == UNSEEN {
                count += 1;
                *number = count;
            }
            (cells[seat][step], squares[seat][step]) = (cell, *number);
            index += 1;
        }
        Self { size, home: route.len() as u8 - 1, cells, squares }
    }

    #[inline(always)]
    pub(super) fn square(&self, seat: usize, step: u8) -> u8 {
        self.squares[seat % 4][usize::from(step)]
    }
}

impl Board {
    #[inline(always)]
    pub(super) fn routes(self) -> &'static Routes {
        &ROUTES[self as usize]
    }

    /// The width and height of the grid: 19 for the cross, whose centre is 3×3, and 5 for the square.
    pub fn size(self) -> u8 {
        self.routes().size
    }

    /// The step at which a piece is home.
    #[inline]
    pub fn home(self) -> u8 {
        self.routes().home
    }

    /// The cell of each step for a seat from 0 to 3. Seats go anticlockwise from the bottom.
    pub fn route(self, seat: usize) -> Option<&'static [Cell]> {
        self.routes().cells.get(seat).map(|cells| &cells[..=self.home().into()])
    }

    /// The squares that pieces can share: those marked X, and the centre.
    pub fn x_squares(self) -> impl Iterator<Item = Cell> {
        let routes = self.routes();
        let steps = (0..routes.home).filter(|&step| routes.square(0, step) == SHARED);
        // The cross starts where it ends, and the square's home has yet to be counted.
        let steps = steps.chain((self == Self::Square).then_some(routes.home));
        steps.map(|step| routes.cells[0][usize::from(step)])
    }
}
