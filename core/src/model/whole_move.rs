//! A chain of captures, or any other move, as one gesture.

use std::fmt;

use super::{Action, ActionList, Event, EventKind, Place, Position, Refusal};
use super::{read_list_word, refusal};
use crate::support::Result;
use crate::support::text::{quote, tidy};

/// A chain of captures to its end, or any other single move. See [`Position::whole_moves`].
///
/// ```
/// use papan::{Dam, Position};
///
/// let chain = &Dam::from_text("dam", "W:Wa1:Bb2,d4")?.whole_moves()[0];
/// assert_eq!((chain.text(), chain.actions().len()), ("a1xc3xe5", 2));
/// assert_eq!(chain.captured()[1].to_string(), "d4");
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WholeMove {
    actions: Vec<Action>,
    text: String,
    captured: Vec<Place>,
}

impl WholeMove {
    pub(super) fn new<P: Position>(before: &P, actions: &[Action]) -> Self {
        let (mut position, mut events) = (*before, Vec::new());
        for &action in actions {
            position.push_events(action, &mut events);
            position.apply_unchecked(action);
        }
        let takes = |event: &&Event| matches!(event.kind(), EventKind::Capture | EventKind::Hit);
        let captured = events.iter().filter(takes).filter_map(Event::source).collect();
        Self { actions: actions.into(), text: before.write_chain(actions), captured }
    }

    /// Its hops, or its one action.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Its text, with every square that a chain lands on. `Display` writes the same.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where it takes pieces, in the order that they are taken. In chongkak they are the holes that
    /// its capture empties, and in pacheh the step of a piece that it hits.
    pub fn captured(&self) -> &[Place] {
        &self.captured
    }
}

impl AsRef<str> for WholeMove {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for WholeMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// The actions of a text that is exactly one legal whole move, and the position after them.
pub(crate) fn read_whole_move<P: Position>(before: &P, text: &str) -> Result<(ActionList, P)> {
    let read = |text: &str| {
        let (actions, mut after) = (read_list_word(before, text, "")?, *before);
        actions.iter().for_each(|&action| after.apply_unchecked(action));
        match after.is_mid_chain() {
            true => Err(Refusal("must_continue", "the piece must go on capturing".into())),
            false => Ok((actions, after)),
        }
    };
    tidy(text).map_err(Refusal::from).and_then(|text| read(&text)).map_err(|why| {
        match before.must_capture() {
            true => why.offering("whole moves", before.whole_moves().iter(), quote(text)),
            false => refusal(before, quote(text), why),
        }
    })
}
