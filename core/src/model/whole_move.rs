//! A chain of captures, or any other move, as one gesture.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use arrayvec::ArrayVec;

use super::{Action, ActionList, Event, EventKind, Place, Position, Refusal};
use super::{MOST_COUNTED, after, read_list_word, refusal, with_game};
use crate::support::text::{quote, tidy};
use crate::support::{Portable, Result};

/// Each hop takes a piece, and no side has more pieces than this.
pub(crate) const MAX_HOPS: usize = 30;

/// A chain of captures to its end, or any other single move. See [`Position::whole_moves`].
///
/// It is cheap to make, as its text and its captures are worked out only if they are asked for.
///
/// ```
/// use papan::{Dam, Position};
///
/// let chain = &Dam::from_text("dam", "W:Wa1:Bb2,d4")?.whole_moves()[0];
/// assert_eq!((chain.text(), chain.actions().len()), ("a1xc3xe5", 2));
/// assert_eq!(chain.captured()[1].to_string(), "d4");
/// # Ok::<(), papan::Error>(())
/// ```
#[derive(Clone, derive_more::Debug, derive_more::Display)]
#[debug("WholeMove({self})")]
#[display("{}", self.text())]
pub struct WholeMove {
    /// The position that it is played in, which all its moves share.
    position: Arc<dyn Describe>,
    actions: ArrayVec<Action, MAX_HOPS>,
    description: OnceLock<Box<Description>>,
}

#[derive(Clone, PartialEq)]
struct Description {
    text: String,
    captured: Vec<Place>,
}

/// A position of any type, as far as a [`WholeMove`] needs it.
trait Describe: Any + Send + Sync {
    fn describe(&self, actions: &[Action]) -> Description;
}

impl<P: Position> Describe for P {
    fn describe(&self, actions: &[Action]) -> Description {
        let (mut position, mut events) = (*self, Vec::new());
        for &action in actions {
            position.view().push_events(action, &mut events);
            position.apply_unchecked(action);
        }
        let takes = |event: &&Event| matches!(event.kind(), EventKind::Capture | EventKind::Hit);
        let captured = events.iter().filter(takes).filter_map(Event::source).collect();
        Description { text: self.notation().write_chain(actions), captured }
    }
}

/// [`Position::whole_moves`], with no more chains than `limit`.
pub(super) fn whole_moves(position: &impl Position, limit: usize) -> Vec<WholeMove> {
    let shared = Arc::new(*position);
    with_game!(position, |game, shared: Arc<dyn Describe>, limit: usize| -> Vec<WholeMove> {
        let whole = |actions: &[Action]| {
            let actions = actions.iter().copied().collect();
            WholeMove { position: shared.clone(), actions, description: OnceLock::new() }
        };
        if game.legal_unless_chain(Portable).is_some() {
            return game.legal_actions().chunks(1).map(whole).collect();
        }
        let mut moves = Vec::new();
        game.list_chains(&mut moves, limit, |hops, _| Some(whole(hops)));
        moves.sort_by(|a, b| a.actions.cmp(&b.actions));
        moves
    })
}

impl WholeMove {
    fn description(&self) -> &Description {
        self.description.get_or_init(|| Box::new(self.position.describe(&self.actions)))
    }

    /// Its hops, or its one action.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Its text, with every square that a chain lands on. `Display` writes the same.
    pub fn text(&self) -> &str {
        &self.description().text
    }

    /// Where it takes pieces, in the order that they are taken. In chongkak they are the holes that
    /// its capture empties, and in pacheh the step of a piece that it hits.
    pub fn captured(&self) -> &[Place] {
        &self.description().captured
    }
}

impl PartialEq for WholeMove {
    fn eq(&self, other: &Self) -> bool {
        self.actions == other.actions && self.description() == other.description()
    }
}

impl Eq for WholeMove {}

impl Hash for WholeMove {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.actions.hash(state);
    }
}

/// What `apply_whole` takes.
pub(crate) trait WholeMoveOrText {
    /// Its actions, if it is exactly one legal whole move.
    fn actions_in<P: Position>(&self, position: &P) -> Result<ActionList>;
}

impl WholeMoveOrText for &WholeMove {
    #[inline]
    fn actions_in<P: Position>(&self, position: &P) -> Result<ActionList> {
        match (&*self.position as &dyn Any).downcast_ref() == Some(position) {
            true => Ok(ActionList(self.actions.iter().copied().collect())),
            false => self.text().actions_in(position),
        }
    }
}

impl WholeMoveOrText for WholeMove {
    fn actions_in<P: Position>(&self, position: &P) -> Result<ActionList> {
        (&self).actions_in(position)
    }
}

impl<T: AsRef<str>> WholeMoveOrText for T {
    fn actions_in<P: Position>(&self, position: &P) -> Result<ActionList> {
        let read = |text: &str| {
            let actions = read_list_word(position, text, "")?;
            match after(*position, &actions).is_mid_chain() {
                true => Err(Refusal("must_continue", "the piece must go on capturing".into())),
                false => Ok(actions),
            }
        };
        let text = self.as_ref();
        let refuse = |why: Refusal| match position.must_capture() {
            true => why.offering("whole moves", &whole_moves(position, MOST_COUNTED), quote(text)),
            false => refusal(position, quote(text), why),
        };
        tidy(text).map_err(Refusal::from).and_then(|text| read(&text)).map_err(refuse)
    }
}
