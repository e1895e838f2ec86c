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

impl Label {
    pub fn is_number(self) -> bool {
        matches!(self, Label::Number(_))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wording {
    Sentence,
    Arrow,
    Pair,
    Triple,
    Object,
    /// With so many cells, or 0 under a header.
    Row(u8),
    /// An index into the patterns that were given or learned.
    Pattern(u8),
}

impl Wording {
    pub fn is_pattern(self) -> bool {
        matches!(self, Wording::Pattern(_))
    }
}

/// How plainly a text says that a list is its answer.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    #[default]
    Unmarked,
    /// `moves = [`
    Labelled,
    /// `<answer>`, `\boxed{}` or the words "final answer"
    Final,
}

/// Where in a body something stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub line: u64,
    /// Goes up at a mark, at its end and at `...`. No list reaches across that.
    pub passage: u32,
    /// Which fenced block it is in, or 0.
    pub fence: u32,
    /// Tells the members of a JSON body apart.
    pub member: u32,
    pub strength: Strength,
}

impl Place {
    pub fn is_with(self, other: Place) -> bool {
        (self.passage, self.member) == (other.passage, other.member)
    }
}

#[derive(Clone, Copy)]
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
    /// Whether it offers a choice, or can be read in two ways.
    pub is_unclear: bool,
    /// Whether a blank line or prose stands between it and the move before.
    pub is_set_off: bool,
    pub place: Place,
}

impl Written {
    pub fn new(from: Label, to: Label, wording: Wording) -> Written {
        let is_directed = matches!(wording, Wording::Sentence | Wording::Arrow | Wording::Object);
        let (disk, numbers, place) = (None, [None; 3], Place::default());
        let (is_unclear, is_set_off) = (false, false);
        Written { from, to, disk, numbers, wording, is_directed, is_unclear, is_set_off, place }
    }

    /// Bare numbers may as well be the disks on a peg.
    pub fn is_bare(&self) -> bool {
        !self.is_directed && self.from.is_number() && !self.wording.is_pattern()
    }

    /// Whether they are bare numbers that fall as a peg's disks do, such as `[3, 2]`.
    pub fn is_stack(&self) -> bool {
        let bottom = Label::Number(self.numbers[1].unwrap_or(u32::MAX));
        self.is_bare() && bottom > self.from && self.from > self.to && self.to > Label::Number(0)
    }

    pub fn echoes(&self, other: &Written) -> bool {
        (self.from, self.to) == (other.from, other.to)
    }

    pub fn is_same(&self, other: &Written) -> bool {
        let disks = self.disk.or(self.numbers[1]).zip(other.disk.or(other.numbers[1]));
        self.echoes(other) && disks.is_none_or(|(one, other)| one == other)
    }
}

/// A move among tokens, and the first token after it.
pub(super) type Found = (Written, usize);

/// The numbers that stand at one place in move after move.
#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    pub count: u64,
    pub last: u32,
    /// How many were too large to be a disk.
    pub large: u64,
    /// The first line at which the number is not one more than before.
    pub jump: Option<u64>,
    rises: u64,
    falls: u64,
}

impl Column {
    pub fn add(&mut self, number: u32, line: u64, disks: u8) {
        if self.count > 0 && number.checked_sub(1) != Some(self.last) {
            self.jump.get_or_insert(line);
        }
        self.rises += u64::from(self.count > 0 && number > self.last);
        self.falls += u64::from(number < self.last);
        self.large += u64::from(number > disks.into());
        (self.count, self.last) = (self.count + 1, number);
    }

    /// Whether these are steps, of which one may be mistyped.
    pub fn counts_up(&self) -> bool {
        let mostly_rises = self.rises > 0 && self.rises * 3 >= (self.count - 1) * 2;
        mostly_rises && (self.falls == 0 || self.large > 0)
    }

    /// Steps, a countdown and times of day vary too, but not with the moves.
    pub fn varies_like_disks(&self) -> bool {
        self.rises > 0 && !self.counts_up() && self.large * 2 < self.count
    }
}
