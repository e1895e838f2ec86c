//! A move as a text writes it, before it is known how its pegs and disks count.

/// A peg as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Number(u32),
    /// In upper case.
    Letter(u8),
    /// An index into the words of `Pegs`.
    Word(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wording {
    Sentence,
    Arrow,
    Pair,
    Triple,
    Object,
    Row {
        separator: char,
        cells: u8,
    },
    /// An index into the patterns that were given or learned.
    Pattern(u8),
}

/// How plainly a text says that a list is its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    #[default]
    None,
    /// `moves = [`
    Label,
    /// `<answer>`, `\boxed{}` or the words "final answer"
    Answer,
}

/// Where in a body something stands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub line: u64,
    /// Goes up at a mark, at its end and at `...`. No list reaches across that.
    pub passage: u32,
    /// Which fenced block it is in, or 0.
    pub fence: u32,
    /// Tells the members of a JSON body apart.
    pub member: u32,
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Written {
    pub from: Label,
    pub to: Label,
    /// A number that can only be the disk.
    pub disk: Option<u32>,
    /// The two numbers before the pegs and the one after them. Each may be a step or the disk.
    pub numbers: [Option<u32>; 3],
    pub wording: Wording,
    /// Whether a word or an arrow says which peg is `from`.
    pub is_directed: bool,
    pub line: u64,
    /// Whether a blank line or prose stands between it and the move before.
    pub is_set_off: bool,
}

impl Written {
    pub fn new(from: Label, to: Label, wording: Wording) -> Written {
        let is_directed = matches!(wording, Wording::Sentence | Wording::Arrow | Wording::Object);
        let (disk, numbers) = (None, [None; 3]);
        Written { from, to, disk, numbers, wording, is_directed, line: 0, is_set_off: false }
    }

    /// Bare numbers may as well be the disks on a peg.
    pub fn may_be_drawing(&self) -> bool {
        !self.is_directed && matches!(self.from, Label::Number(_))
    }

    /// Whether it names the same pegs as `other`, where one may use letters and the other numbers.
    pub fn echoes(&self, other: &Written) -> bool {
        let is_same = |first: u32, pair: (Label, Label)| match pair {
            (Label::Letter(letter), Label::Number(number))
            | (Label::Number(number), Label::Letter(letter)) => {
                u32::from(letter - b'A') + first == number
            }
            (one, other) => one == other,
        };
        (0..2).any(|first| {
            is_same(first, (self.from, other.from)) && is_same(first, (self.to, other.to))
        })
    }
}

/// A move among tokens.
pub(super) struct Found {
    pub written: Written,
    /// The first token after it.
    pub end: usize,
    /// Whether it offers a choice, or can be read in two ways.
    pub is_unclear: bool,
}

/// The numbers that stand at one place in move after move.
#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    pub count: u64,
    pub last: u32,
    rises: u64,
    rises_by_one: u64,
    falls: u64,
    /// How many were too large to be a disk.
    large: u64,
}

impl Column {
    pub fn add(&mut self, number: u32, disks: u8) {
        if self.count > 0 {
            self.rises += u64::from(number > self.last);
            self.rises_by_one += u64::from(number.checked_sub(1) == Some(self.last));
            self.falls += u64::from(number < self.last);
        }
        self.large += u64::from(number > disks.into());
        (self.count, self.last) = (self.count + 1, number);
    }

    pub fn varies(&self) -> bool {
        self.rises + self.falls > 0
    }

    /// Whether these are steps. One may be mistyped, or they may start again.
    pub fn counts_up(&self) -> bool {
        let changes = self.count.saturating_sub(1);
        let mostly_rises = self.rises_by_one * 2 > changes || self.rises * 4 >= changes * 3;
        self.rises > 0 && mostly_rises && (self.falls == 0 || self.exceeds_disks())
    }

    pub fn exceeds_disks(&self) -> bool {
        self.large > 0
    }

    /// Steps, a countdown and times of day vary too, but not with the moves.
    pub fn varies_like_disks(&self) -> bool {
        self.rises > 0 && !self.counts_up() && self.large * 2 < self.count
    }
}
