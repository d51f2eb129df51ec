//! Short lists that live on the stack and read as slices.

use std::fmt;
use std::ops::Deref;

use arrayvec::ArrayVec;

/// A move or a throw as a number, seen from the mover's own seat.
///
/// Moves are below [`num_actions`](crate::Position::num_actions), and throws start there. Each
/// game's module gives its numbering.
pub type Action = u16;

/// Enough for every valid position. In dam haji no piece passes one of its own, so a square can be
/// reached by only one piece from each of 4 directions, and there are 72 squares. Dam has at most
/// 12 pieces with 13 squares each on their diagonals. Apit has 16 men with 14 each, and needs 8
/// more for [`ActionList::push_first`]. Chongkak has 10 holes, and pacheh 4 pieces or 9 throws.
pub(crate) const MAX_ACTIONS: usize = 4 * 72;
const MAX_THROWS: usize = 9;
pub(crate) const MAX_PLAYERS: usize = 4;

macro_rules! list {
    ($(#[$doc:meta])* $name:ident $(<$generic:ident>)?, $item:ty, $capacity:expr) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq)]
        pub struct $name $(<$generic>)? (pub(crate) ArrayVec<$item, $capacity>);

        impl $(<$generic>)? Deref for $name $(<$generic>)? {
            type Target = [$item];

            #[inline]
            fn deref(&self) -> &[$item] {
                &self.0
            }
        }

        impl $(<$generic: fmt::Debug>)? fmt::Debug for $name $(<$generic>)? {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl<$($generic: PartialEq,)? const N: usize> PartialEq<[$item; N]> for $name $(<$generic>)? {
            fn eq(&self, other: &[$item; N]) -> bool {
                **self == *other
            }
        }

        impl<'a, $($generic)?> IntoIterator for &'a $name $(<$generic>)? {
            type Item = &'a $item;
            type IntoIter = std::slice::Iter<'a, $item>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }

        impl $(<$generic: Copy>)? IntoIterator for $name $(<$generic>)? {
            type Item = $item;
            type IntoIter = ListIter<Self>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                ListIter { list: self, next: 0 }
            }
        }
    };
}

list!(
    /// The legal actions in ascending order. It reads as a `[Action]` and needs no heap.
    ///
    /// ```
    /// use papan::{Chongkak, Position};
    ///
    /// assert_eq!(Chongkak::default().legal_actions()[..3], [0, 1, 2]);
    /// ```
    ActionList, Action, MAX_ACTIONS
);
list!(
    /// The throws with their probabilities. It reads as a `[(Action, f64)]` and needs no heap.
    ///
    /// ```
    /// use papan::{Pacheh, Position};
    ///
    /// let throws = Pacheh::default().chance_outcomes();
    /// assert_eq!(throws.iter().map(|throw| throw.1).sum::<f64>(), 1.0);
    /// ```
    ChanceOutcomes, (Action, f64), MAX_THROWS
);
list!(
    /// One value for each player. It reads as a `[T]` and needs no heap.
    ///
    /// ```
    /// use papan::{Dam, Position};
    ///
    /// assert_eq!(Dam::default().scores(), [12, 12]);
    /// ```
    PerPlayer<T>, T, MAX_PLAYERS
);

list!(
    /// The lengths of an array's axes, the slowest first. It reads as a `[usize]`.
    ///
    /// ```
    /// use papan::{Apit, Position};
    ///
    /// let shape = Apit::default().observation_shape();
    /// assert!(shape == [8, 8, 4] && shape.size() == 256);
    /// ```
    Shape, usize, 3
);

impl Eq for Shape {}
impl Eq for ActionList {}
impl<T: Eq> Eq for PerPlayer<T> {}

impl ActionList {
    #[inline]
    pub(crate) fn new() -> Self {
        Self(ArrayVec::new())
    }

    #[inline]
    pub(crate) fn push(&mut self, action: Action) {
        self.0.push(action);
    }

    /// Keeps it ascending. A call of a sort would make the caller copy the list whole to return it.
    #[inline(always)]
    pub(crate) fn insert(&mut self, action: Action) {
        let mut place = self.len();
        self.push(action);
        while place > 0 && self.0[place - 1] > action {
            self.0[place] = self.0[place - 1];
            place -= 1;
        }
        self.0[place] = action;
    }

    /// Adds the first `count` of `actions`. Writing them all and cutting back needs no branch.
    #[inline(always)]
    pub(crate) fn push_first<const N: usize>(&mut self, count: usize, actions: [Action; N]) {
        let length = self.0.len() + count.min(N);
        self.0.try_extend_from_slice(&actions).expect("the list has room for any position");
        self.0.truncate(length);
    }
}

impl Shape {
    #[inline]
    pub(crate) fn of<const N: usize>(lengths: [usize; N]) -> Self {
        Self(lengths.into_iter().collect())
    }

    /// How many items the array has.
    #[inline]
    pub fn size(&self) -> usize {
        self.iter().product()
    }
}

impl<T> PerPlayer<T> {
    #[inline]
    pub(crate) fn of(values: impl IntoIterator<Item = T>) -> Self {
        Self(values.into_iter().collect())
    }
}

/// Goes through a short list, such as an [`ActionList`], by value.
///
/// ```
/// use papan::{Dam, Position};
///
/// assert_eq!(Dam::default().legal_actions().into_iter().len(), 7);
/// ```
#[derive(Clone, Debug)]
pub struct ListIter<L> {
    list: L,
    next: usize,
}

impl<T: Copy, L: Deref<Target = [T]>> Iterator for ListIter<L> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let item = *self.list.get(self.next)?;
        self.next += 1;
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.list.len() - self.next;
        (left, Some(left))
    }
}

impl<T: Copy, L: Deref<Target = [T]>> ExactSizeIterator for ListIter<L> {}
