//! Splits a line in any language into the smallest parts that can be wording or a hole.

use crate::verify::characters::{blank_len, digits_len, fold, is_cased, is_edge, number};
use crate::verify::vocabulary::Vocabulary;
use crate::verify::written::Span;

const FIRST_NAME: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::verify) enum Kind {
    Number,
    /// A lone letter, whose value counts from 0 for A, or a name.
    Label,
    /// A word, or one character of a script without capitals.
    Word,
    /// A run of one other character.
    Mark,
}

#[derive(Clone, Copy)]
pub(in crate::verify) struct Atom {
    pub kind: Kind,
    /// For a word or a mark, a hash that ignores letter case.
    pub value: u32,
    start: u16,
    end: u16,
}

impl Atom {
    pub fn span(&self) -> Span {
        Span { start: self.start.into(), end: self.end.into() }
    }

    pub fn is_name(&self) -> bool {
        self.kind == Kind::Label && self.value >= FIRST_NAME
    }

    /// Whether it can fill a hole.
    pub(super) fn is_slot(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Label)
    }

    /// The same for atoms that can stand at the same place in one wording.
    pub(super) fn shape(&self) -> u32 {
        if self.is_slot() { self.kind as u32 } else { self.value }
    }
}

pub(super) fn mix(hash: u32, value: u32) -> u32 {
    (hash.rotate_left(5) ^ value).wrapping_mul(0x9E37_79B1).wrapping_add(0x7F4A_7C15)
}

/// The atoms from `at` on, in a text of less than 64 KiB.
pub(in crate::verify) fn atoms(
    text: &str,
    mut at: usize,
    vocabulary: &Vocabulary,
) -> impl Iterator<Item = Atom> {
    std::iter::from_fn(move || {
        let start = at + blank_len(&text[at..]);
        let rest = &text[start..];
        let (kind, len, value) = match (vocabulary.longest(rest), digits_len(rest)) {
            (Some((len, index)), digits) if len > digits => {
                (Kind::Label, len, FIRST_NAME + u32::from(index))
            }
            (_, digits @ 1..) => (Kind::Number, digits, number(&rest.as_bytes()[..digits])),
            _ => word_or_mark(rest)?,
        };
        at = start + len;
        Some(Atom { kind, value, start: start as u16, end: at as u16 })
    })
}

fn word_or_mark(text: &str) -> Option<(Kind, usize, u32)> {
    let first = text.chars().next()?;
    let mut ends = text.char_indices().skip(1);
    let (kind, end) = match first {
        // Programs that forget a space print `from Ato C`.
        'A'..='C' if text[1..].starts_with(char::is_lowercase) => (Kind::Word, ends.next()),
        _ if is_cased(first) => (Kind::Word, ends.find(|&(at, _)| is_edge(text, at))),
        // The scripts of India and South-East Asia need marks that are not letters.
        _ if first.is_alphabetic() || ('\u{900}'..='\u{17ff}').contains(&first) => {
            (Kind::Word, ends.next())
        }
        _ => (Kind::Mark, ends.find(|&(_, next)| next != first)),
    };
    let len = end.map_or(text.len(), |(at, _)| at);
    Some(match (kind, len) {
        (Kind::Word, 1) => (Kind::Label, 1, u32::from(fold(first)) - u32::from('a')),
        _ => (kind, len, text[..len].chars().map(fold).map(u32::from).fold(0, mix)),
    })
}
