//! Cuts PDN, or a list of moves in any game, into tokens.

pub(crate) mod tag;
pub(crate) mod word;

use crate::support::text::plain;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    /// A file, in which `;` usually begins a comment.
    Pdn,
    /// A list of draughts moves, in which `;` usually parts them.
    DraughtsList,
    /// A list in another game. It has no results, as `0-2` is a move in pacheh.
    OtherList,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// Anything in square brackets, well formed or not.
    Tag,
    /// `/FEN "…"/`, closed or not.
    SetUp,
    MoveNumber,
    /// A move, or prose.
    Word,
    /// A dash in place of a move.
    Unrecorded,
    /// Such as `!?`, `(!)`, `$14`, `±`, or a `*` that marks a forced move.
    Glyph,
    /// With its braces, or its `%` or `;`.
    Comment,
    /// It runs to the next game's tags.
    UnclosedComment,
    OpenVariation,
    CloseVariation,
    Result,
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) kind: Kind,
    pub(crate) text: &'a str,
    /// Its offset in the whole text.
    pub(crate) start: usize,
    /// The variations that it is in. Their brackets are in them too.
    pub(crate) depth: usize,
}

pub(crate) trait Tokens<'a>: Iterator<Item = Token<'a>> + Clone {}
impl<'a, T: Iterator<Item = Token<'a>> + Clone> Tokens<'a> for T {}

#[derive(Clone)]
pub(crate) struct Lexer<'a> {
    text: &'a str,
    offset: usize,
    depth: usize,
    dialect: Dialect,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut text = self.skip_separators(self.offset);
        while text.starts_with([';', '%']) && !self.begins_comment(text) {
            text = self.skip_separators(self.offset + 1);
        }
        let (start, (kind, rest)) = (self.offset, self.scan_token(text)?);
        let depth = self.depth + usize::from(kind == Kind::OpenVariation);
        self.offset = self.text.len() - rest.len();
        self.depth = depth - usize::from(kind == Kind::CloseVariation);
        Some(Token { kind, text: consumed(text, rest), start, depth })
    }
}

impl<'a> Lexer<'a> {
    /// Begins at an offset that is outside any comment or variation.
    pub(crate) fn new(text: &'a str, offset: usize, dialect: Dialect) -> Self {
        Self { text, offset, depth: 0, dialect }
    }

    fn skip_separators(&mut self, offset: usize) -> &'a str {
        let text = self.text[offset..].trim_start_matches(is_separator);
        self.offset = self.text.len() - text.len();
        text
    }

    /// The kind of the token that `text` starts with, and what follows that token.
    fn scan_token(&self, text: &'a str) -> Option<(Kind, &'a str)> {
        let mut letters = text.chars();
        let (first, rest) = (plain(letters.next()?), letters.as_str());
        Some(match first {
            '0'..='9' => self.scan_word(text),
            '{' => scan_comment(rest),
            ';' | '%' => (Kind::Comment, line_end(rest)),
            '(' => match rest.trim_start_matches(['!', '?']).strip_prefix(')') {
                Some(after) if !rest.starts_with(')') => (Kind::Glyph, after),
                _ => (Kind::OpenVariation, rest),
            },
            ')' if self.depth > 0 => (Kind::CloseVariation, rest),
            // In a variation, only the next game's tag counts. It shows that a bracket is missing.
            '[' if self.depth == 0
                || (is_line_start(self.text, self.offset) && tag::name_at(text).is_some()) =>
            {
                (Kind::Tag, tag::read(text).map_or_else(|| line_end(text), |(_, rest)| rest))
            }
            '$' => (Kind::Glyph, word::skip_digits(rest)),
            '!' | '?' => (Kind::Glyph, rest.trim_start_matches(['!', '?'])),
            '*' => self.scan_star(rest.trim_start_matches('*')),
            _ if word::is_at_sign(text) => (Kind::Glyph, word::skip_sign(text)),
            '-' => (Kind::Unrecorded, rest.trim_start_matches(word::is_dash)),
            _ => match tag::read_set_up(text) {
                Some((_, rest)) => (Kind::SetUp, rest),
                None => self.scan_word(text),
            },
        })
    }

    fn scan_word(&self, text: &'a str) -> (Kind, &'a str) {
        let is_draughts = self.dialect != Dialect::OtherList;
        if is_draughts && let Some(rest) = word::skip_result(text) {
            return (Kind::Result, rest);
        }
        let rest = word::skip_word(text);
        let number = consumed(text, rest);
        if !number.bytes().all(|byte| byte.is_ascii_digit()) {
            return (Kind::Word, rest);
        }
        let mark = skip_spaces(rest);
        let after_dots = mark.trim_start_matches(|letter| plain(letter) == '.');
        if after_dots.len() < mark.len() {
            // `1823.` may be the last move, with a full stop.
            let is_stop = mark.len() == after_dots.len() + 1 && !word::is_at_move(after_dots);
            let is_move = is_draughts && word::is_compact(number) && is_stop;
            if is_move { (Kind::Word, rest) } else { (Kind::MoveNumber, after_dots) }
        } else if self.depth == 0 && mark.starts_with(')') {
            (Kind::MoveNumber, &mark[1..])
        } else if number.len() < 4 && word::is_at_move(mark) {
            (Kind::MoveNumber, rest)
        } else {
            (Kind::Word, rest)
        }
    }

    /// A star that touches a move marks it as forced, unless the numbers then start again.
    fn scan_star(&self, rest: &'a str) -> (Kind, &'a str) {
        let last = self.text[..self.offset].chars().next_back();
        let touches = last.is_some_and(|last| last.is_alphanumeric() || matches!(last, '!' | '?'));
        let starts_again = || {
            let mut ahead = Self { offset: self.text.len() - rest.len(), ..*self };
            let next = ahead.find(|token| token.kind != Kind::Comment);
            next.is_some_and(Token::is_first_move_number)
                && !skip_spaces(&self.text[ahead.offset..]).starts_with(['.', '…'])
        };
        (if touches && !starts_again() { Kind::Glyph } else { Kind::Result }, rest)
    }

    /// Whether a `;` or a `%` begins a comment, or is only punctuation.
    fn begins_comment(&self, text: &str) -> bool {
        let last = self.text[..self.offset].chars().next_back();
        let touches = last.is_some_and(|last| plain(last) != ' ');
        // In a variation, a comment would hide the closing bracket.
        if self.depth > 0 && touches {
            return false;
        }
        let Some(rest) = text.strip_prefix(';') else { return true };
        let clause =
            &rest[..rest.find(['{', '(', '[', ';', '%', '\n', '\r']).unwrap_or(rest.len())];
        let mut words =
            Lexer::new(clause, 0, self.dialect).filter(|token| token.kind == Kind::Word);
        match self.dialect {
            Dialect::Pdn => {
                !touches
                    || !clause.contains(|letter: char| letter.is_ascii_digit() || letter == '*')
                    || words.any(|word| !word::is_any_move(word.text))
            }
            Dialect::DraughtsList => {
                !touches && words.any(|word| word.text.chars().all(char::is_alphabetic))
            }
            Dialect::OtherList => false,
        }
    }
}

impl Token<'_> {
    pub(crate) fn is_first_move_number(self) -> bool {
        self.kind == Kind::MoveNumber && matches!(self.text, "1" | "1." | "1)")
    }
}

/// Takes what follows a `{`. A comment may quote a tag, if it is closed before another is opened.
fn scan_comment(mut rest: &str) -> (Kind, &str) {
    loop {
        let next_open = rest.find('{');
        let part = &rest[..next_open.unwrap_or(rest.len())];
        if let Some(close) = part.find('}') {
            return (Kind::Comment, &rest[close + 1..]);
        }
        let breaks = part.match_indices(['\n', '\r']);
        let mut lines = breaks.map(|(at, _)| rest[at + 1..].trim_start_matches(is_indent));
        let next_game = lines.find(|line| tag::name_at(line).is_some());
        match (next_game, next_open) {
            (None, Some(open)) => rest = &rest[open + 1..],
            _ => return (Kind::UnclosedComment, next_game.unwrap_or_default()),
        }
    }
}

fn is_separator(letter: char) -> bool {
    // Old files end in a Ctrl-Z.
    matches!(plain(letter), ' ' | ',' | '.' | '\x1a')
}

fn is_indent(letter: char) -> bool {
    plain(letter) == ' ' && !matches!(letter, '\n' | '\r')
}

pub(crate) fn is_line_start(text: &str, offset: usize) -> bool {
    let before = text[..offset].trim_end_matches(is_indent);
    before.is_empty() || before.ends_with(['\n', '\r'])
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(|letter| plain(letter) == ' ')
}

/// A text from its first line break on.
fn line_end(text: &str) -> &str {
    &text[text.find(['\n', '\r']).unwrap_or(text.len())..]
}

/// The part of a text that comes before `rest`, which is its end.
fn consumed<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

/// Each of LF, CRLF and CR is one.
pub(crate) fn count_line_breaks(text: &str) -> u64 {
    let lone_returns = text.match_indices('\r').filter(|(at, _)| !text[at + 1..].starts_with('\n'));
    (text.bytes().filter(|&byte| byte == b'\n').count() + lone_returns.count()) as u64
}
