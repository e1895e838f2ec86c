//! A move as a text writes it, before it is known how its pegs and disks count.

/// A peg as it is written: a number, a letter in upper case, or an index into the words of `Pegs`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Number(u32),
    Letter(u8),
    Word(u8),
}

impl Label {
    pub fn is_number(self) -> bool {
        matches!(self, Label::Number(_))
    }
}

/// A bracket or a row has so many values, or 0 under a header. A pattern is known by its index.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wording {
    Sentence,
    Arrow,
    Object,
    Bracket(u8),
    Row(u8),
    Pattern(u8),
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
    pub line: u64,
}

/// A move among tokens, and the first token after it.
pub(super) type Found = (Written, usize);

impl Written {
    pub fn new(from: Label, to: Label, wording: Wording) -> Written {
        let is_directed = matches!(
            wording,
            Wording::Sentence | Wording::Arrow | Wording::Object
        );
        let (disk, numbers, is_unclear, is_set_off, line) = Default::default();
        Written {
            from,
            to,
            disk,
            numbers,
            wording,
            is_directed,
            is_unclear,
            is_set_off,
            line,
        }
    }

    pub fn is_learned(&self) -> bool {
        matches!(self.wording, Wording::Pattern(_))
    }

    /// Bare numbers may as well be the disks on a peg.
    pub fn is_bare(&self) -> bool {
        !self.is_directed && self.from.is_number() && !self.is_learned()
    }

    /// Whether they are bare numbers that fall as a peg's disks do, such as `[3, 2]`.
    pub fn is_stack(&self) -> bool {
        let bottom = Label::Number(self.numbers[1].unwrap_or(u32::MAX));
        self.is_bare() && bottom > self.from && self.from > self.to && self.to > Label::Number(0)
    }

    /// Whether it tells the `last` move again, and has no step number of its own.
    pub fn echoes(&self, last: &Written) -> bool {
        let [step, last_step] = [self, last].map(|it| it.numbers.into_iter().flatten().next());
        let is_next_step = step.zip(last_step).is_some_and(|(step, last)| step > last);
        (self.from, self.to) == (last.from, last.to)
            && !(self.is_directed && last.is_directed && is_next_step)
    }
}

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
        mostly_rises && (self.falls == 0 || self.large > 1)
    }

    /// Whether these may be steps that are out of order, as in two columns side by side.
    pub fn is_shuffled(&self) -> bool {
        self.rises.min(self.falls) >= 3 && self.large * 2 >= self.count
    }

    /// Steps, a countdown and times of day vary too, but not with the moves.
    pub fn varies_like_disks(&self) -> bool {
        self.rises > 0 && !self.counts_up() && self.large * 2 < self.count
    }
}
