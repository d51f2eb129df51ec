//! What an agent saw in a position.

use std::fmt;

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
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    pub(super) value: f64,
    /// The best move first. It is empty at a chance node.
    pub(super) line: Vec<Action>,
    /// In the order of the actions, as `visits` is.
    pub(super) values: Vec<(Action, f64)>,
    pub(super) nodes: u64,
    pub(super) depth: Option<u32>,
    pub(super) visits: Option<Vec<(Action, u64)>>,
    /// Whether the callback, and not the budget, ended the search.
    pub(super) was_stopped: bool,
    pub(super) moves: Vec<String>,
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

    /// The position's value for the player to move, on the agent's own scale.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The principal variation: the best move, and the play that it expects, up to any throw.
    pub fn line(&self) -> &[Action] {
        &self.line
    }

    /// The [`line`](Self::line) as texts, with each chain of captures as one.
    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    /// The positions searched or, from a Monte Carlo search, the simulations.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// From an alpha-beta search, the last depth that it finished.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// From a Monte Carlo search, each legal action with the simulations that began with it.
    pub fn visits(&self) -> Option<&[(Action, u64)]> {
        self.visits.as_deref()
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
