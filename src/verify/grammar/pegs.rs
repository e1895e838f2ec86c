//! What may stand for a peg: a number, a letter, or a name that was given or learned.

use crate::letter_case::{is_same, strip_prefix};
use crate::puzzle::Names;

/// A peg as it is written, before it is known which peg that is.
///
/// A document may hold 700,000 moves, so a label is one byte: a number up to 9, a capital letter
/// in ASCII, or the index of a name above `FIRST_NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) struct Label(u8);

const FIRST_NAME: u8 = 128;

impl Label {
    /// Any number above 9. No puzzle has such a peg.
    pub const LARGE: Label = Label(10);

    pub fn number(number: u64) -> Label {
        Label(number.min(Label::LARGE.0.into()) as u8)
    }

    pub fn letter(letter: u8) -> Label {
        Label(letter.to_ascii_uppercase())
    }

    pub fn name(index: usize) -> Label {
        Label(FIRST_NAME + index as u8)
    }

    pub fn as_number(self) -> Option<u8> {
        self.is_number().then_some(self.0)
    }

    pub fn is_number(self) -> bool {
        self.0 <= Label::LARGE.0
    }

    pub fn is_name(self) -> bool {
        self.0 >= FIRST_NAME
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::verify) struct Pegs {
    /// What the puzzle calls each of its pegs, in order.
    pub given: Vec<Label>,
    /// The same as the caller spelled them.
    spellings: Names,
    /// The names that are more than a letter or a digit, given or learned.
    names: Vec<String>,
}

impl Pegs {
    /// A body may try several sets of names, but not without end.
    const MOST_NAMES: usize = 32;

    pub fn given(names: &Names) -> Pegs {
        let mut pegs = Pegs {
            given: Vec::new(),
            spellings: names.clone(),
            names: Vec::new(),
        };
        pegs.given = names.iter().filter_map(|name| pegs.add(name)).collect();
        pegs
    }

    /// Makes `name` stand for a peg. `None` if there are too many names already.
    pub fn add(&mut self, name: &str) -> Option<Label> {
        match *name.as_bytes() {
            [digit @ b'0'..=b'9'] => return Some(Label::number((digit - b'0').into())),
            [letter] => return Some(Label::letter(letter)),
            _ => {}
        }

        if let Some(index) = self.names.iter().position(|known| is_same(known, name)) {
            return Some(Label::name(index));
        }
        if self.names.len() == Pegs::MOST_NAMES {
            return None;
        }
        self.names.push(name.to_owned());
        Some(Label::name(self.names.len() - 1))
    }

    pub fn is_given(&self, label: Label) -> bool {
        self.given.contains(&label)
    }

    /// Whether the caller gave a peg a number as its name, as in `names=3,2,1`.
    pub fn has_given_number(&self) -> bool {
        self.given.iter().any(|label| label.is_number())
    }

    /// Whether two labels may be the pegs of one move. In `1 -> C` the number is a disk, and
    /// `16 to 31` has nothing to do with pegs.
    pub fn go_together(&self, from: Label, to: Label) -> bool {
        let are_alike = from.is_number() == to.is_number();
        let are_given = self.is_given(from) && self.is_given(to);
        let are_large = from == Label::LARGE && to == Label::LARGE;
        (are_alike || are_given) && !are_large
    }

    /// Each name that `text` starts with, in any letter case, and its length there.
    pub fn names_starting(&self, text: &str) -> impl Iterator<Item = (Label, usize)> {
        self.names
            .iter()
            .enumerate()
            .filter_map(move |(index, name)| {
                let rest = strip_prefix(text, name)?;
                Some((Label::name(index), text.len() - rest.len()))
            })
    }

    pub fn spell(&self, label: Label) -> String {
        let mut given = self.given.iter().zip(self.spellings.iter());
        if let Some((_, spelling)) = given.find(|(given, _)| **given == label) {
            return spelling.to_owned();
        }

        match label {
            Label::LARGE => "above 9".to_owned(),
            _ if label.is_number() => label.0.to_string(),
            _ if label.is_name() => self.names[usize::from(label.0 - FIRST_NAME)].clone(),
            _ => char::from(label.0).to_string(),
        }
    }
}
