//! What a network is asked, and the checks of its answer.

use super::tree::WinProbabilities;
use crate::model::{Position, Shape, write_observation};
use crate::support::{ErrorKind, Result, filled, reserve, with_best_cpu};

/// The policy and value function that guides a [`Puct`](super::Puct). A closure will do.
///
/// It is called only on the thread that began the work.
pub trait Network: Send + Sync {
    /// The priors and the values, each with a row for each leaf, end to end.
    ///
    /// A row of priors has a weight of 0 or more for each action. Those of illegal actions are
    /// dropped and the rest normalised, and if all are 0 they count alike. A row of values has the
    /// mover's expected return, from −1 to 1, or else every player's, from the mover's seat on.
    ///
    /// # Errors
    ///
    /// Any error ends the work, and is passed on. [`Error::stopped`](crate::Error::stopped) makes one.
    fn evaluate(&self, leaves: &Leaves) -> Result<(Vec<f32>, Vec<f32>)>;
}

impl<F: Fn(&Leaves) -> Result<(Vec<f32>, Vec<f32>)> + Send + Sync> Network for F {
    fn evaluate(&self, leaves: &Leaves) -> Result<(Vec<f32>, Vec<f32>)> {
        self(leaves)
    }
}

/// The positions that a [`Network`] is asked about. A move is due in each.
#[derive(Clone, Debug, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
pub struct Leaves {
    /// Each one's observation, as its mover sees it, one after another.
    observations: Vec<u8>,
    /// Each one's action mask, one after another.
    action_masks: Vec<bool>,
    /// The shape of one observation.
    observation_shape: Shape,
    /// How many there are, which is at least 1.
    count: usize,
    /// The length of one mask, and of one row of priors.
    num_actions: usize,
    /// How many players the game has.
    num_players: usize,
}

impl Leaves {
    /// An answer to fill in: priors of 0, and for each player a value of NaN.
    ///
    /// # Errors
    ///
    /// If memory runs out.
    pub fn blank_answer(&self) -> Result<(Vec<f32>, Vec<f32>)> {
        let priors = filled(0.0, self.action_masks.len(), "priors")?;
        Ok((priors, filled(f32::NAN, self.count * self.num_players, "values")?))
    }
}

/// The leaves that searches have gathered for a network's next call, and its last answer.
pub(crate) struct LeafQueue<'a> {
    network: &'a dyn Network,
    leaves: Leaves,
    priors: Vec<f32>,
    values: Vec<f32>,
    values_per_leaf: usize,
}

impl<'a> LeafQueue<'a> {
    pub(super) fn new(network: &'a dyn Network, start: &impl Position) -> Self {
        let leaves = Leaves {
            observations: Vec::new(),
            action_masks: Vec::new(),
            observation_shape: start.observation_shape(),
            count: 0,
            num_actions: start.num_actions(),
            num_players: start.num_players(),
        };
        Self { network, leaves, priors: Vec::new(), values: Vec::new(), values_per_leaf: 1 }
    }

    /// Returns the leaf's row in the next answer, and its mask to set the legal actions in.
    pub(super) fn push(&mut self, leaf: &impl Position) -> Result<(usize, &mut [bool])> {
        let size = self.leaves.observation_shape.size();
        let Leaves { observations, action_masks, count, num_actions, .. } = &mut self.leaves;
        let observation = new_row(observations, size)?;
        let mask = new_row(action_masks, *num_actions)?;
        with_best_cpu!(|_cpu| write_observation(leaf, leaf.player(), observation));
        *count += 1;
        Ok((*count - 1, mask))
    }

    /// Calls the network, if any leaves are waiting.
    pub(crate) fn evaluate(&mut self) -> Result<()> {
        let Leaves { count, num_actions, num_players, .. } = self.leaves;
        if count == 0 {
            return Ok(());
        }
        // The last answer is freed first, so that the next can have its memory.
        (self.priors, self.values) = Default::default();
        (self.priors, self.values) = self.network.evaluate(&self.leaves)?;
        self.values_per_leaf = if self.values.len() > count { num_players } else { 1 };
        let rule = "probabilities or weights of 0 or more";
        check("priors", &self.priors, [count, num_actions], [0.0, f32::MAX], rule)?;
        check("values", &self.values, [count, self.values_per_leaf], [-1.0, 1.0], "from -1 to 1")?;
        self.leaves.count = 0;
        self.leaves.observations.clear();
        self.leaves.action_masks.clear();
        Ok(())
    }

    /// A leaf's priors, and what its values say of each player's chance.
    #[inline(always)]
    pub(super) fn answer(&self, row: usize, mover: usize) -> (&[f32], WinProbabilities) {
        let Leaves { num_actions, num_players, .. } = self.leaves;
        let values = &self.values[row * self.values_per_leaf..][..self.values_per_leaf];
        let (rivals, mut scaled) = ((num_players - 1) as f32, WinProbabilities::default());
        let seat = |player: usize| player + if player < mover { num_players } else { 0 } - mover;
        // A return is (chance × players − 1) ÷ rivals. Given only the mover's, the rivals share its opposite.
        for (player, value) in scaled.iter_mut().enumerate() {
            *value = values.get(seat(player)).map_or(-values[0], |value| value * rivals);
        }
        let wins = scaled.map(|value| (value + 1.0) / num_players as f32);
        (&self.priors[row * num_actions..][..num_actions], wins)
    }
}

#[inline]
fn new_row<T: Clone + Default>(array: &mut Vec<T>, width: usize) -> Result<&mut [T]> {
    let start = array.len();
    reserve(array, width, "the network's input")?.resize(start + width, T::default());
    Ok(&mut array[start..])
}

fn check(
    name: &str,
    array: &[f32],
    [rows, width]: [usize; 2],
    [least, most]: [f32; 2],
    rule: &str,
) -> Result<()> {
    ErrorKind::check_length(format_args!("the network's {name}"), array.len(), rows * width)?;
    let is_valid = |&number: &f32| (least <= number) & (number <= most);
    // With no early exit, the loop is vectorised.
    if with_best_cpu!(|_cpu| array.iter().fold(true, |all, number| all & is_valid(number))) {
        return Ok(());
    }
    let at = array.iter().take_while(|number| is_valid(number)).count();
    let cause = format!("must be {rule}, but row {} has {}", at / width, array[at]);
    Err(ErrorKind::Argument.because(format_args!("the network's {name} {cause}")))
}
