//! The observations of any positions, stacked.

use crate::model::{Position, write_observation};
use crate::support::{ErrorKind, Result};

/// Writes the observations of some positions one after another, and likewise their action masks.
/// Each is seen by its player to move. It serves a search that sends its leaves to a network.
///
/// ```
/// use papan::{Dam, Position};
///
/// let start = Dam::default();
/// let mut observations = vec![0; 2 * start.observation_shape().size()];
/// let mut masks = vec![false; 2 * start.num_actions()];
/// papan::observe(&[start, start], &mut observations, &mut masks)?;
/// assert_eq!(masks, start.action_mask().repeat(2));
/// assert!(papan::observe(&[start], &mut observations, &mut masks).is_err());
/// # Ok::<(), papan::Error>(())
/// ```
///
/// # Errors
///
/// If there are no positions, their shapes differ, or a buffer is not of just the size needed.
pub fn observe<P: Position>(
    positions: &[P],
    observations: &mut [u8],
    masks: &mut [bool],
) -> Result<()> {
    let Some(first) = positions.first() else {
        return Err(ErrorKind::Argument.because("there are no games to observe"));
    };
    let shapes = |position: &P| (position.observation_shape(), position.num_actions());
    let wanted = shapes(first);
    if let Some(odd) = positions.iter().position(|other| shapes(other) != wanted) {
        let (rules, other) = (first.rules(), positions[odd].rules());
        let cause = format!("game {odd}, {other}, does not stack with {rules}");
        return Err(ErrorKind::Argument.because(cause));
    }
    let (size, actions) = (wanted.0.size(), wanted.1);
    ErrorKind::check_length("the observations", observations.len(), positions.len() * size)?;
    ErrorKind::check_length("the action masks", masks.len(), positions.len() * actions)?;
    let rows = observations.chunks_exact_mut(size).zip(masks.chunks_exact_mut(actions));
    for (position, (observation, mask)) in positions.iter().zip(rows) {
        write_observation(position, position.player(), observation);
        position.write_action_mask(mask)?;
    }
    Ok(())
}
