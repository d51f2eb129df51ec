//! What an agent saw in a position.

use std::fmt;

use super::agent::SearchResult;
use crate::model::{Action, Position};
use crate::support::text::join;

/// What [`Agent::analyse`](super::Agent::analyse) found. `Display` prints it with the moves as text.
///
/// ```
/// use papan::search::{Agent, AlphaBeta};
/// use papan::{Dam, Position};
///
/// let position = Dam::from_text("dam", "W:Wa1:Bb2,d4")?;
/// let found = AlphaBeta::new().analyse(&position)?;
/// assert_eq!((found.value(), found.line().len()), (999.98, 2));
/// assert!(found.to_string().contains("Best move: a1xc3xe5"));
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    value: f64,
    line: Vec<Action>,
    nodes: u64,
    depth: Option<u32>,
    visits: Option<Vec<(Action, u64)>>,
    text: String,
}

impl Analysis {
    pub(super) fn new<P: Position>(root: &P, found: SearchResult) -> Self {
        const MOST_LISTED: usize = 5;
        let SearchResult { line, value, nodes, depth, mut visits, .. } = found;
        let texts = whole_texts(*root, &line);
        let best = texts.first().map_or("none, as a throw is due", String::as_str);
        let mover = root.player_name(root.player());
        let mut text = format!("Best move: {best}\nValue: {value:+.2} for {mover}");
        text.extend((!line.is_empty()).then(|| format!("\nLine: {}", texts.join(" "))));
        text.extend(depth.map(|depth| format!("\nDepth: {depth}")));
        text += &format!("\nNodes: {nodes}");
        if let Some(visits) = &mut visits {
            visits.sort_by_key(|&(action, count)| (std::cmp::Reverse(count), action));
            let listed = visits.iter().take(MOST_LISTED);
            let listed =
                listed.map(|&(action, count)| format!("{} {count}", root.write_move(action)));
            text += &format!("\nMost visited: {}", join(listed, ", "));
            visits.sort();
        }
        Self { value, line, nodes, depth, visits, text }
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

/// The moves of a line, with each chain as one.
fn whole_texts<P: Position>(mut position: P, line: &[Action]) -> Vec<String> {
    let (mut texts, mut start, mut first) = (Vec::new(), position, 0);
    for (index, &action) in line.iter().enumerate() {
        position.apply_unchecked(action);
        if !position.is_mid_chain() || index + 1 == line.len() {
            texts.push(start.write_chain(&line[first..=index]));
            (start, first) = (position, index + 1);
        }
    }
    texts
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
