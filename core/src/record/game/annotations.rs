//! What a record says about its moves: comments, glyphs, variations and the first move's number.

use super::Game;
use crate::model::{Action, Position};
use crate::support::limits::MAX_FIRST_MOVE_NUMBER;
use crate::support::{self, ErrorKind, Result, copied, no_memory};

/// Each `at` in these counts the moves from the game's start, along its own line.
#[derive(Default, PartialEq)]
pub(crate) struct Annotations {
    /// The first move's number, less 1.
    pub(crate) skipped_numbers: u32,
    pub(crate) notes: Notes,
    /// In the order that they are written, each before its own variations. A tree would take
    /// recursion to copy, compare or drop, and a thread's stack may be small.
    pub(crate) variations: Vec<Variation>,
}

#[derive(Default, PartialEq)]
pub(crate) struct Variation {
    /// 1 for a variation of the main line.
    pub(crate) depth: usize,
    /// Where it leaves its parent.
    pub(crate) at: usize,
    /// Where it, or its outermost parent, leaves the main line.
    pub(crate) root: usize,
    pub(crate) actions: Vec<Action>,
    pub(crate) notes: Notes,
}

/// Those of one line, in order. None is empty.
#[derive(Default, PartialEq)]
pub(crate) struct Notes(pub(crate) Vec<Note>);

#[derive(Default, PartialEq)]
pub(crate) struct Note {
    pub(crate) at: usize,
    pub(crate) comment: String,
    pub(crate) nags: Vec<u16>,
}

static NONE: Annotations =
    Annotations { skipped_numbers: 0, notes: Notes(Vec::new()), variations: Vec::new() };

pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<&mut Vec<T>> {
    support::reserve(items, more, "the annotations")
}

impl Note {
    /// Several comments at one place are joined by a space.
    pub(crate) fn add(&mut self, comment: &str, nags: &[u16]) -> Result<()> {
        let space = if self.comment.is_empty() || comment.is_empty() { "" } else { " " };
        let room = self.comment.try_reserve(space.len() + comment.len());
        room.map_err(|_| no_memory("a comment"))?;
        reserve(&mut self.nags, nags.len())?.extend(nags);
        self.comment.extend([space, comment]);
        Ok(())
    }
}

impl Notes {
    pub(super) fn get(&self, at: usize) -> (&str, &[u16]) {
        let note = self.0.binary_search_by_key(&at, |note| note.at).map(|index| &self.0[index]);
        note.map_or(("", &[]), |note| (&note.comment, &note.nags))
    }

    fn edit(&mut self, at: usize, edit: impl FnOnce(&mut Note) -> Result<()>) -> Result<()> {
        let index = self.0.partition_point(|note| note.at < at);
        if self.0.get(index).is_none_or(|note| note.at != at) {
            reserve(&mut self.0, 1)?.insert(index, Note { at, ..Note::default() });
        }
        let edited = edit(&mut self.0[index]);
        if self.0[index].comment.is_empty() && self.0[index].nags.is_empty() {
            self.0.remove(index);
        }
        edited
    }

    pub(crate) fn add(&mut self, at: usize, comment: &str, nags: &[u16]) -> Result<()> {
        self.edit(at, |note| note.add(comment, nags))
    }

    /// Adds copies of some notes, each `shift` moves later.
    pub(super) fn extend(&mut self, notes: &[Note], shift: usize) -> Result<()> {
        notes.iter().try_for_each(|note| self.add(note.at + shift, &note.comment, &note.nags))
    }

    /// Those up to a place, and those after it.
    pub(super) fn split(&self, at: usize) -> (&[Note], &[Note]) {
        self.0.split_at(self.0.partition_point(|note| note.at <= at))
    }
}

impl Variation {
    /// A copy that is `shift` moves later.
    pub(super) fn moved(&self, depth: usize, root: usize, shift: usize) -> Result<Self> {
        let (at, actions, mut notes) =
            (self.at + shift, copied(&self.actions, "moves")?, Notes::default());
        notes.extend(&self.notes.0, shift).map(|()| Self { depth, at, root, actions, notes })
    }
}

impl Annotations {
    /// How many of the variations leave the main line within its first `moves`.
    pub(super) fn count_before(&self, moves: usize) -> usize {
        self.variations.partition_point(|variation| variation.root < moves)
    }

    /// A variation goes with the move that it could replace.
    pub(super) fn truncate(&mut self, moves: usize) {
        self.notes.0.truncate(self.notes.split(moves).0.len());
        self.variations.truncate(self.count_before(moves));
    }

    /// A copy of what [`truncate`](Self::truncate) would leave.
    pub(super) fn copy(&self, moves: usize) -> Result<Box<Self>> {
        let mut copy = Self { skipped_numbers: self.skipped_numbers, ..Self::default() };
        copy.notes.extend(self.notes.split(moves).0, 0)?;
        for old in &self.variations[..self.count_before(moves)] {
            reserve(&mut copy.variations, 1)?.push(old.moved(old.depth, old.root, 0)?);
        }
        Ok(copy.into())
    }

    /// Takes those of the moves that follow: all or, on an error, none.
    pub(super) fn append(&mut self, later: Self) -> Result<()> {
        reserve(&mut self.variations, later.variations.len())?;
        reserve(&mut self.notes.0, later.notes.0.len())?;
        // Only the first can share a place with one of ours.
        let mut notes = later.notes.0.into_iter();
        self.notes.extend(notes.next().as_slice(), 0)?;
        self.notes.0.extend(notes);
        self.variations.extend(later.variations);
        if later.skipped_numbers > 0 {
            self.skipped_numbers = later.skipped_numbers;
        }
        Ok(())
    }
}

impl<P: Position> Game<P> {
    pub(crate) fn annotations(&self) -> &Annotations {
        self.annotations.as_deref().unwrap_or(&NONE)
    }

    pub(crate) fn annotate(&mut self, later: Annotations) -> Result<()> {
        if later == NONE { Ok(()) } else { self.annotations.get_or_insert_default().append(later) }
    }

    /// Whether it has a comment, a glyph, a variation, or a first move number other than 1.
    pub fn is_annotated(&self) -> bool {
        *self.annotations() != NONE
    }

    /// The comment after the first `n` moves and throws, or `""`.
    ///
    /// ```
    /// let mut game = papan::Game::from_rules("dam")?;
    /// game.play("{A short game.} c3-d4! {The usual move.}")?;
    /// assert_eq!((game.comment(0), game.nags(1)), ("A short game.", &[1][..]));
    /// # Ok::<(), papan::Error>(())
    /// ```
    pub fn comment(&self, n: usize) -> &str {
        self.annotations().notes.get(n).0
    }

    /// The numeric annotation glyphs on move `n`, counted from 1. `!` is 1, and `?` is 2.
    pub fn nags(&self, n: usize) -> &[u16] {
        self.annotations().notes.get(n).1
    }

    /// Sets a [`comment`](Self::comment). An empty one removes it.
    ///
    /// # Errors
    ///
    /// If fewer than `n` moves have been played, or memory runs out.
    pub fn set_comment(&mut self, n: usize, comment: &str) -> Result<()> {
        let mut new = self.check_moves(n).map(|()| Note::default())?;
        new.add(comment, &[])?;
        let notes = &mut self.annotations.get_or_insert_default().notes;
        notes.edit(n, |note| Ok(new.comment).map(|comment| note.comment = comment))
    }

    /// Sets the [`nags`](Self::nags) on a move.
    ///
    /// # Errors
    ///
    /// Those of [`set_comment`](Self::set_comment).
    pub fn set_nags(&mut self, n: usize, nags: &[u16]) -> Result<()> {
        self.check_moves(n)?;
        let notes = &mut self.annotations.get_or_insert_default().notes;
        notes.edit(n, |note| copied(nags, "glyphs").map(|nags| note.nags = nags))
    }

    /// Removes the main line's comments and glyphs, and gives them in order, each with its `n`.
    pub fn take_notes(&mut self) -> impl Iterator<Item = (usize, String, Vec<u16>)> + use<P> {
        let notes = self.annotations.as_mut().map(|all| std::mem::take(&mut all.notes.0));
        notes.into_iter().flatten().map(|note| (note.at, note.comment, note.nags))
    }

    /// The number that [`movetext`](Self::movetext) begins with: 34 for a record that begins `34...`.
    pub fn first_move_number(&self) -> u32 {
        self.annotations().skipped_numbers + 1
    }

    /// Sets the [`first_move_number`](Self::first_move_number).
    ///
    /// # Errors
    ///
    /// Unless it is from 1 to [`MAX_FIRST_MOVE_NUMBER`].
    pub fn set_first_move_number(&mut self, number: u32) -> Result<()> {
        ErrorKind::check_range("the first move number", number, 1..=MAX_FIRST_MOVE_NUMBER)?;
        self.annotations.get_or_insert_default().skipped_numbers = number - 1;
        Ok(())
    }
}
