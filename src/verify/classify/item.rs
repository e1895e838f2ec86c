//! What a line holds: moves as it tells them, or an aside.

use crate::verify::grammar::Label;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::verify) enum Item {
    Move(WrittenMove),
    Aside(Aside),
}

/// What one form finds at one place in a line.
#[derive(Debug)]
pub(super) enum Finding {
    Move(WrittenMove),
    /// It is nearly a move: `A -> ?`, `A -> C or B`, `[2,0,null]`.
    Unread,
}

/// A move as a line tells it, before it is known how its list counts pegs and disks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::verify) struct WrittenMove {
    pub from: Label,
    pub to: Label,
    pub disk: Disk,
    pub step: Step,
    pub form: Form,
    pub opening: Opening,
    /// Whether words and a colon stand before it, as in `Number of disks: A -> C`.
    pub has_prompt: bool,
    /// Whether it is the only move in a long line of prose.
    pub is_in_paragraph: bool,
}

impl WrittenMove {
    pub fn begins_like(&self, other: &WrittenMove) -> bool {
        self.opening == other.opening && self.has_prompt == other.has_prompt
    }

    pub fn has_pegs_of(&self, other: &WrittenMove) -> bool {
        self.from == other.from && self.to == other.to
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum Form {
    /// `from A to C`, `A -> C`.
    Words,
    /// The template, or the learned wording with this index.
    Wording(u8),
    /// `{"from": "A", "to": "C"}`.
    Object,
    /// `[1,0,2]`, with so many values.
    Bracket(u8),
    /// `1;A;C`, with so many values.
    Row(u8),
    /// A row whose columns a header names.
    Table,
}

impl Form {
    /// Whether only the order of two values says which peg is `from`.
    pub fn is_bare(self) -> bool {
        matches!(self, Form::Bracket(_) | Form::Row(_))
    }

    /// The index of its wording, if it has one.
    pub fn wording(self) -> Option<u8> {
        match self {
            Form::Wording(index) => Some(index),
            _ => None,
        }
    }
}

/// What a line says of its move's disk. Numbers above 255 are kept as 255, which is no disk either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum Disk {
    Unnamed,
    /// `the small disk`, which is not checked.
    InWords,
    /// The 2 in `2: A -> B`. Only the whole list can tell whether it is a disk.
    Perhaps(u8),
    /// The 2 in `disk 2`.
    Named(u8),
}

impl Disk {
    /// Whether the line is surely about one disk.
    pub fn is_named(self) -> bool {
        matches!(self, Disk::InWords | Disk::Named(_))
    }

    /// Whether two tellings may be of the same disk.
    pub fn agrees_with(self, other: Disk) -> bool {
        match (self, other) {
            (Disk::Named(one), Disk::Named(other)) => one == other,
            _ => true,
        }
    }

    pub(super) fn perhaps(number: u64) -> Disk {
        Disk::Perhaps(number.try_into().unwrap_or(u8::MAX))
    }

    pub(super) fn named(number: u64) -> Disk {
        Disk::Named(number.try_into().unwrap_or(u8::MAX))
    }
}

/// What a line says of its move's place in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum Step {
    Unnumbered,
    /// The 2 in `2: A -> B`, which may as well be a disk.
    Perhaps(u64),
    /// The 2 in `2. A -> B` or `Step 2`.
    Numbered(u64),
}

impl Step {
    pub fn number(mut self) -> Option<u64> {
        self.number_mut().copied()
    }

    pub fn number_mut(&mut self) -> Option<&mut u64> {
        match self {
            Step::Unnumbered => None,
            Step::Perhaps(number) | Step::Numbered(number) => Some(number),
        }
    }
}

/// How a line begins, as a hash. `1. Move disk 1…` and `2. Move the big one…` begin alike, and
/// `- Move disk 1…` begins in another way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::verify) struct Opening(pub(super) u32);

impl Opening {
    /// The same lead begins a line in another way if another wording follows it.
    pub(super) fn in_wording(self, index: u8) -> Opening {
        Opening(self.0.wrapping_add(u32::from(index) + 1))
    }
}

/// A line that holds no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) struct Aside {
    pub kind: AsideKind,
    /// Asides that begin alike are counted together. One with `None` never counts as recurring.
    pub opening: Option<Opening>,
}

impl Aside {
    /// What may be a move, and is not excused by any others like it.
    pub const UNREAD: Aside = Aside {
        kind: AsideKind::SendsDisk,
        opening: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum AsideKind {
    /// `Then put disk 3 on B.`
    SendsDisk,
    /// `A ~ B`
    NamesTwoPegs,
    /// A move, as a list of another family sees it. Only `group` makes these.
    OtherMove,
    /// `2 0 1 1`, which may be a broken row or a part of a drawing.
    Values,
    /// `solve(3, A, C, B)`, with more pegs than a move has.
    Trace,
    /// `That fills C.`
    NamesOnePeg,
    /// `7. Finish with the small one.` It names too little to be a move, but may stand for one.
    Mention,
    /// `Move two disks from A to B`, or a line that ends in a colon.
    Heading,
    /// Any other words.
    Prose,
    /// `A: [3, 2]`
    Drawing,
    /// `-----`, with no word or number.
    Border,
}
