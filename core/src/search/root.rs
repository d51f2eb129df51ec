//! Where an agent's search starts.

use crate::model::Position;
use crate::record::Game;
use crate::support::Result;

/// A position, with the repetition keys of the earlier positions of its game that could stand again.
pub(crate) struct Root<P> {
    pub(super) position: P,
    pub(super) earlier: Vec<u64>,
}

/// What an agent can be given.
pub(crate) trait PositionOrGame {
    type Position: Position;

    fn root(&self) -> Result<Root<Self::Position>>;
}

impl<P: Position> PositionOrGame for P {
    type Position = P;

    fn root(&self) -> Result<Root<P>> {
        Ok(Root { position: *self, earlier: Vec::new() })
    }
}

impl<P: Position> PositionOrGame for Game<P> {
    type Position = P;

    fn root(&self) -> Result<Root<P>> {
        Ok(Root { position: *self.position_in_play()?, earlier: self.recent_keys() })
    }
}
