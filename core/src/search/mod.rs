//! Opponents for every game, and an exact solver for a round of chongkak.
//!
//! ```
//! use papan::search::{Agent, AlphaBeta, Mcts};
//! use papan::{Dam, Position};
//!
//! let position = Dam::from_text("dam", "W:Wc3:Bb4,d4,f6")?;
//! let double_jump = position.to_action("c3xe5")?;
//! assert_eq!(AlphaBeta::new().with_depth(4)?.choose(&position)?, double_jump);
//! assert_eq!(Mcts::new().with_simulations(500)?.choose(&position)?, double_jump);
//! # Ok::<(), papan::Error>(())
//! ```

mod agent;
mod alpha_beta;
mod analysis;
mod any_agent;
mod budget;
mod computer;
mod mcts;
mod negamax;
mod network;
mod node;
mod ordering;
mod puct;
mod puct_search;
mod solve;
mod transpositions;
mod tree;
mod turn;

use agent::Request;
pub use agent::{Agent, WithProgress};
pub use alpha_beta::AlphaBeta;
pub use analysis::Analysis;
pub use any_agent::AnyAgent;
pub use computer::Computer;
pub use mcts::Mcts;
pub(crate) use network::LeafQueue;
pub use network::{Leaves, Network};
pub use puct::Puct;
pub(crate) use puct_search::{PuctSearch, has_choice};
pub use solve::{Solution, Solver, solve};
