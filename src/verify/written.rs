//! A move as someone wrote it, which may name any peg and any disk.

use super::characters::number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Sentence,
    Arrow,
    Pair,
    Triple,
    Object,
    Row,
    /// A template, given or learned.
    Wording,
}

/// What a text calls a peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Number(u32),
    /// An ASCII letter, in the case in which it is written.
    Letter(u8),
    /// A word of the vocabulary.
    Name(u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Written {
    pub form: Form,
    /// Modulo 2<sup>64</sup>, which is enough to see whether steps count up.
    pub step: Option<u64>,
    pub disk: Option<u32>,
    pub from: Label,
    pub to: Label,
}

/// Some bytes of a text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub start: usize,
    pub end: usize,
}

/// Where the parts of a move stand in a text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parts {
    pub form: Form,
    pub step: Option<Span>,
    pub disk: Option<Span>,
    pub pegs: [(Label, Span); 2],
}

impl Form {
    /// Whether it can be numbers alone, as a drawing of the pegs can.
    pub fn is_bare(self) -> bool {
        matches!(self, Form::Row | Form::Pair | Form::Triple)
    }
}

impl Label {
    /// The code of every large number.
    pub const NO_CODE: u8 = u8::MAX;

    /// A small number for the label. Letters in a row, and digits in a row, have codes in a row.
    pub fn code(self) -> u8 {
        match self {
            Label::Letter(letter) => letter.to_ascii_uppercase() - b'A',
            Label::Name(index) => 32 + index,
            Label::Number(number) => number.saturating_add(64).min(Label::NO_CODE.into()) as u8,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Label::Number(_))
    }

    pub fn in_capitals(self) -> Label {
        match self {
            Label::Letter(letter) => Label::Letter(letter.to_ascii_uppercase()),
            _ => self,
        }
    }
}

impl Span {
    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }

    pub fn is_digits(self, text: &str) -> bool {
        self.of(text).bytes().all(|byte| byte.is_ascii_digit())
    }

    pub fn touches_digit(self, text: &str) -> bool {
        let is_digit = |character: char| character.is_ascii_digit();
        text[..self.start].ends_with(is_digit) || text[self.end..].starts_with(is_digit)
    }

    /// These digits as a step.
    pub fn step(self, text: &str) -> u64 {
        let append =
            |sum: u64, digit: &u8| sum.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        self.of(text).as_bytes().iter().fold(0, append)
    }
}

impl Parts {
    /// A move, unless only one of its pegs is a number. That is more likely a disk and a peg, as
    /// in `move 1 to C`.
    pub fn new(
        text: &str,
        form: Form,
        disk: Option<Span>,
        pegs: [(Label, Span); 2],
    ) -> Option<Parts> {
        let are_names = pegs.iter().all(|(label, _)| matches!(label, Label::Name(_)));
        let are_alike = pegs[0].1.is_digits(text) == pegs[1].1.is_digits(text);
        (are_names || are_alike).then_some(Parts { form, step: None, disk, pegs })
    }

    pub fn written(&self, text: &str) -> Written {
        Written {
            form: self.form,
            step: self.step.map(|span| span.step(text)),
            disk: self.disk.map(|span| number(span.of(text).as_bytes())),
            from: self.pegs[0].0,
            to: self.pegs[1].0,
        }
    }
}
