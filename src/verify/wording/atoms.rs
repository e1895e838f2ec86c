//! Splits a line in any language into the smallest parts that can be wording or a hole.

use crate::verify::characters::{blank_len, digits_len, fold, is_cased, is_edge, number};
use crate::verify::vocabulary::Vocabulary;
use crate::verify::written::{Label, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::verify) enum Kind {
    Number,
    /// A lone letter or a name, whose value is its code.
    Label,
    /// A word, or one character of a script without capitals.
    Word,
    /// A run of one other character.
    Mark,
}

#[derive(Clone, Copy)]
pub(in crate::verify) struct Atom {
    pub kind: Kind,
    /// For a word, a hash that ignores letter case. For a mark, the character above its length.
    pub value: u32,
    start: u16,
    end: u16,
}

impl Atom {
    pub fn span(&self) -> Span {
        Span { start: self.start.into(), end: self.end.into() }
    }

    pub fn is_name(&self) -> bool {
        self.kind == Kind::Label && self.value >= Label::Name(0).code().into()
    }

    /// Whether it can fill a hole.
    pub(super) fn is_slot(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Label)
    }

    /// The same for atoms that can stand at the same place in one wording.
    pub(super) fn shape(&self) -> u32 {
        match self.kind {
            Kind::Word => self.value,
            Kind::Mark => 4 + (self.value >> 8),
            slot => slot as u32,
        }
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
                (Kind::Label, len, Label::Name(index).code().into())
            }
            (_, digits @ 1..) => (Kind::Number, digits, number(&rest.as_bytes()[..digits])),
            _ => word_or_mark(rest, vocabulary)?,
        };
        at = start + len;
        Some(Atom { kind, value, start: start as u16, end: at as u16 })
    })
}

fn word_or_mark(text: &str, vocabulary: &Vocabulary) -> Option<(Kind, usize, u32)> {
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
        (Kind::Word, 1) => {
            let name = vocabulary.longest(&text[..1]).map(|(_, index)| Label::Name(index));
            (Kind::Label, 1, name.unwrap_or(Label::Letter(first as u8)).code().into())
        }
        (Kind::Mark, _) => (kind, len, u32::from(first) << 8 | len.min(255) as u32),
        _ => (kind, len, text[..len].chars().map(fold).map(u32::from).fold(0, mix)),
    })
}
