//! An opponent that searches with the caller's network.

use std::ffi::c_void;

use papan::search::Puct;

use crate::convert::{Out, not_null, put};
use crate::search::Agent;
use crate::status::{Status, guard};

/// The positions that a network is asked about, and the room for its answer. Each array has `count`
/// rows, end to end, and is lent only for the call.
#[repr(C)]
pub struct Leaves {
    /// Each one's observation, as its mover sees it: `observation_size` bytes.
    observations: *const u8,
    /// Its legal actions: `num_actions` flags.
    action_masks: *const bool,
    /// To fill with `num_actions` weights of 0 or more, which are masked and normalised afterwards.
    /// They start at 0, and if every legal action's is 0 they count alike.
    priors: *mut f32,
    /// To fill with `num_players` expected returns, from -1 to 1, from the mover's seat on. With two
    /// players they are v and -v. They start as NaN.
    values: *mut f32,
    count: usize,
    observation_size: usize,
    num_actions: usize,
    num_players: usize,
}

/// A network. It is called on the thread that began the work. Fill the priors and the values and
/// return 0, or return anything else to stop the work with PAPAN_STOPPED. A number out of range gives
/// PAPAN_BAD_ARGUMENT. It must not change or free the handles in use, throw, or longjmp.
pub type EvaluateFn = Option<extern "C" fn(context: *mut c_void, leaves: &Leaves) -> i32>;

struct Function {
    evaluate: extern "C" fn(*mut c_void, &Leaves) -> i32,
    context: *mut c_void,
}

// SAFETY: the context is only handed back, on threads from which its owner uses the agent.
unsafe impl Send for Function {}
// SAFETY: as above.
unsafe impl Sync for Function {}

impl papan::search::Network for Function {
    fn evaluate(&self, leaves: &papan::search::Leaves) -> papan::Result<(Vec<f32>, Vec<f32>)> {
        let (count, num_players) = (leaves.count(), leaves.num_players());
        let (mut priors, mut values) = leaves.blank_answer()?;
        let lent = Leaves {
            observations: leaves.observations().as_ptr(),
            action_masks: leaves.action_masks().as_ptr(),
            priors: priors.as_mut_ptr(),
            values: values.as_mut_ptr(),
            count,
            observation_size: leaves.observation_shape().size(),
            num_actions: leaves.num_actions(),
            num_players,
        };
        match (self.evaluate)(self.context, &lent) {
            0 => Ok((priors, values)),
            _ => Err(papan::Error::stopped("the network stopped the work")),
        }
    }
}

/// Makes AlphaZero's tree searcher, for any game. The usual settings are 100 simulations, exploration
/// 1.5 and 1 leaf, which is the most that one tree puts in one call. The context must last as long as
/// the agent, and any simulation that is given it.
#[unsafe(no_mangle)]
pub extern "C" fn papan_agent_new_puct(
    evaluate: EvaluateFn,
    context_or_null: *mut c_void,
    simulations: u64,
    exploration: f64,
    leaves: u32,
    seed: u64,
    out: Option<Out<Box<Agent>>>,
) -> Status {
    guard(|| {
        not_null!(evaluate);
        let agent = Puct::new(Function { evaluate, context: context_or_null }).with_seed(seed);
        let agent = agent.with_simulations(simulations)?.with_exploration(exploration)?;
        put(out, || Ok(Box::new(Agent(agent.with_leaves(leaves as usize)?.into()))))
    })
}
