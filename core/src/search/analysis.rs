//! What an agent saw in a position.

use crate::model::{Action, Position, after};
use crate::record::whole_texts;
use crate::support::text::join;
use crate::support::{Error, Result};

/// What [`Agent::analyse`](super::Agent::analyse) found. `Display` prints it with the moves as text.
///
/// ```
/// use papan::search::{Agent, AlphaBeta};
/// use papan::{Dam, Position};
///
/// let position = Dam::from_text("dam", "W:Wa1:Bb2,d4")?;
/// let found = AlphaBeta::new().analyse(&position)?;
/// assert_eq!((found.value(), found.line().len()), (999.98, 2));
/// assert_eq!(found.moves(), ["a1xc3xe5"]);
/// assert!(found.to_string().contains("Best move: a1xc3xe5"));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, derive_more::Display, fieldwork::Fieldwork)]
#[fieldwork(get(doc_template = "{}"))]
#[display("{text}")]
pub struct Analysis {
    /// The position's value for the player to move, on the agent's own scale.
    pub(super) value: f64,
    /// The principal variation: the best move, and the play that it expects, up to any throw.
    pub(super) line: Vec<Action>,
    /// In the order of the actions, as `visits` is.
    #[field(skip)]
    pub(super) values: Vec<(Action, f64)>,
    /// The positions searched or, from a Monte Carlo search, the simulations.
    pub(super) nodes: u64,
    /// From an alpha-beta search, the last depth that it finished.
    pub(super) depth: Option<u32>,
    /// From a Monte Carlo search, each legal action with the simulations that began with it.
    pub(super) visits: Option<Vec<(Action, u64)>>,
    /// Whether the callback, and not the budget, ended the search.
    #[field(skip)]
    pub(super) was_stopped: bool,
    /// The [`line`](Self::line) as texts, with each chain of captures as one.
    pub(super) moves: Vec<String>,
    #[field(skip)]
    pub(super) text: String,
}

impl Analysis {
    pub(super) fn finished(self) -> Result<Self> {
        if self.was_stopped { Err(Error::stopped("the search was stopped")) } else { Ok(self) }
    }

    pub(super) fn with_text<P: Position>(mut self, root: &P) -> Self {
        const MOST_LISTED: usize = 5;
        // If the search saw only the start of the last chain, it gains the first way to end it.
        while let Some(end) = Some(after(*root, &self.line)).filter(P::is_mid_chain) {
            self.line.push(end.legal_actions()[0]);
        }
        let texts = Vec::from_iter(whole_texts(*root, &self.line));
        let best = texts.first().map_or("none, as a throw is due", String::as_str);
        let mover = root.notation().player_name(root.player());
        let mut text = format!("Best move: {best}\nValue: {:+.2} for {mover}", self.value);
        text.extend((!texts.is_empty()).then(|| format!("\nLine: {}", texts.join(" "))));
        text.extend(self.depth.map(|depth| format!("\nDepth: {depth}")));
        text += &format!("\nNodes: {}", self.nodes);
        if let Some(mut visits) = self.visits.clone() {
            visits.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            let listed = visits.iter().take(MOST_LISTED);
            let listed = listed
                .map(|&(action, count)| format!("{} {count}", root.notation().write_move(action)));
            text += &format!("\nMost visited: {}", join(listed, ", "));
        }
        Self { moves: texts, text, ..self }
    }

    /// The move that it would play, or `None` at a chance node.
    pub fn best(&self) -> Option<Action> {
        self.line.first().copied()
    }
}
