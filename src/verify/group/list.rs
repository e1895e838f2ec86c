//! One list of moves, and the rules for whether a move goes on with it.

use std::ops::Range;

use super::asides::Asides;
use super::family::Family;
use super::openings::Openings;
use super::steps::Steps;
use crate::verify::classify::{Aside, Disk, WrittenMove};
use crate::verify::grammar::Label;
use crate::verify::lines::{Line, Setting};

/// Each is tried as the start of another list, which takes a replay.
const MOST_BREAKS: usize = 32;

/// A list of so many moves is given room for the longest there can be.
const LONG_LIST: usize = 1 << 16;
/// Each takes at least three bytes: `AC` and a line break.
const MOST_MOVES_IN_A_DOCUMENT: usize = 720_000;

#[derive(Clone, Debug)]
pub(in crate::verify) struct List {
    /// Which of the body's texts it is in.
    pub text_index: usize,
    /// How many lists began before it.
    pub ordinal: usize,
    pub setting: Setting,
    pub family: Family,
    /// Whether a line of words stands between it and the move before it.
    pub follows_prose: bool,

    /// Its moves within the document.
    pub moves: Vec<Entry>,
    /// How many moves it has, those past the document included.
    pub len: u64,
    pub first: WrittenMove,
    pub first_line: u64,
    pub last: WrittenMove,
    /// The latest echo of `last`, if it had one.
    last_echo: Option<WrittenMove>,
    /// The line of `last`, or of its echo.
    pub last_line: u64,

    pub steps: Steps,
    pub asides: Asides,
    openings: Openings,
    /// The first few indexes of `moves` at which the layout changes, so that another list may have
    /// begun unnoticed.
    pub breaks: Vec<usize>,
    /// How many lines the last move stands below the one before.
    last_distance: u64,
}

/// What is kept of each move. It has 8 bytes, since a document may hold 700,000.
#[derive(Clone, Copy, Debug)]
pub(in crate::verify) struct Entry {
    pub from: Label,
    pub to: Label,
    pub disk: Disk,
    pub line: u32,
}

/// What a move is to the open list of its family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum Relation {
    GoesOn,
    /// After a gap, its line begins in a way that none of the list's does.
    BeginsOtherwise,
    /// It is in another section or fence, or its step starts again.
    BeginsAnew,
}

impl Entry {
    pub fn new(written: &WrittenMove, line: u64) -> Entry {
        // A document has far fewer lines, and a stream keeps no entries.
        let line = line.try_into().unwrap_or(u32::MAX);
        Entry {
            from: written.from,
            to: written.to,
            disk: written.disk,
            line,
        }
    }
}

impl List {
    pub(super) fn new(
        text_index: usize,
        ordinal: usize,
        line: &Line,
        written: &WrittenMove,
        family: Family,
    ) -> List {
        let mut list = List {
            text_index,
            ordinal,
            setting: line.setting,
            family,
            follows_prose: false,
            moves: Vec::new(),
            len: 0,
            first: *written,
            first_line: line.number,
            last: *written,
            last_echo: None,
            last_line: line.number,
            steps: Steps::default(),
            asides: Asides::default(),
            openings: Openings::default(),
            breaks: Vec::new(),
            last_distance: 1,
        };
        list.add(line.number, written);
        list
    }

    pub fn relation(&self, line: &Line, written: &WrittenMove) -> Relation {
        let has_gap = line.number > self.last_line + 1;
        let is_elsewhere = line.setting.section != self.setting.section
            || line.setting.fence != self.setting.fence;

        // `Step 2` twice may be one move and its echo. But `7. A -> C` and then `1. A -> C` are the
        // end of a draft and the start of the answer.
        let is_echo_of_step =
            || written.step.number() == self.last.step.number() && self.is_echo(written);

        if is_elsewhere {
            Relation::BeginsAnew
        } else if has_gap
            && !self.openings.contains(written.opening)
            && !self.steps.go_on_with(written.step)
        {
            Relation::BeginsOtherwise
        } else if self.steps.start_again_with(written.step, has_gap) && !is_echo_of_step() {
            Relation::BeginsAnew
        } else {
            Relation::GoesOn
        }
    }

    pub(super) fn add(&mut self, line: u64, written: &WrittenMove) {
        let is_break = self.is_break(line, written);
        if !self.advance(line, written) {
            return;
        }

        if is_break && self.breaks.len() < MOST_BREAKS {
            self.breaks.push(self.moves.len());
        }

        // Growing a long list step by step would hold its old and its new room at once. Room that
        // is reserved but never used takes no memory.
        if self.moves.len() == LONG_LIST {
            self.moves
                .reserve_exact(MOST_MOVES_IN_A_DOCUMENT - LONG_LIST);
        }
        self.moves.push(Entry::new(written, line));
    }

    /// Updates the length, the steps and the last line for a move, without storing it. Returns
    /// false if the move is only an echo of the one before.
    pub fn advance(&mut self, line: u64, written: &WrittenMove) -> bool {
        let is_new = self.len == 0 || !self.is_echo(written);
        if is_new {
            self.len += 1;
            self.steps.add(written.step, line);
            self.last_distance = line - self.last_line;
            self.last = *written;
            self.last_echo = None;
        } else {
            self.take_echo(line, written);
        }

        self.openings.add(written.opening, line);
        self.asides.end_gap();
        self.last_line = line;
        is_new
    }

    fn take_echo(&mut self, line: u64, written: &WrittenMove) {
        // `Disks? A -> C` and then `A -> C` may as well be one move that is made twice, so the
        // list is to be refused.
        let differs_only_by_prompt = self.last.has_prompt && self.last.opening == written.opening;
        if self.len == 1 && differs_only_by_prompt {
            self.asides.add(line, Aside::UNREAD);
        }

        // Below `Solving from A to C`, the first move is the echo, which is worded like the rest.
        if self.len == 1 {
            self.first = *written;
        }
        self.last_echo = Some(*written);
    }

    pub fn note(&mut self, line: &Line, aside: Aside) {
        let has_left_fence =
            self.setting.fence.is_some() && line.setting.fence != self.setting.fence;
        if has_left_fence || line.setting.section != self.setting.section {
            return;
        }

        self.asides.add(line.number, aside);
        if line.number > self.last_line {
            self.asides.skip(line.number, aside);
        }
    }

    /// Whether it tells the last move again in other words, and has no later step of its own:
    /// `Step 2: Move disk 3 from A to C` and then `- Move disk 3 from A to C`.
    fn is_echo(&self, written: &WrittenMove) -> bool {
        let last = &self.last;
        if !written.has_pegs_of(last) {
            return false;
        }

        let is_next_step = self.steps.go_on_with(written.step);
        let repeats_echo = self
            .last_echo
            .is_some_and(|echo| written.begins_like(&echo));
        let has_other_words = !written.begins_like(last) && !repeats_echo;

        has_other_words && last.disk.agrees_with(written.disk) && !is_next_step
    }

    fn is_break(&self, line: u64, written: &WrittenMove) -> bool {
        let distance = line - self.last_line;
        let has_new_gap = distance > 1 && distance != self.last_distance;
        self.len > 0 && (has_new_gap || !written.begins_like(&self.last))
    }

    /// Steps that count 1, 2, 3 show that no move was missed between them, and none added.
    pub fn is_numbered(&self) -> bool {
        self.steps.count_from_one(self.len)
    }

    /// How many lines apart its moves usually are, and so where one more would stand.
    pub fn spacing(&self) -> u64 {
        let lines = self.last_line - self.first_line;
        lines.checked_div(self.len - 1).unwrap_or(1).max(1)
    }

    /// How many lines `line` stands above or below it. 0 within it.
    pub fn distance_to(&self, line: u64) -> u64 {
        let above = self.first_line.saturating_sub(line);
        let below = line.saturating_sub(self.last_line);
        above.max(below)
    }

    /// The lines of the moves that begin as no other does. An only move is not odd.
    pub fn odd_lines(&self) -> impl Iterator<Item = u64> {
        self.openings.unique_lines().filter(|_| self.len > 1)
    }

    pub fn is_odd(&self, written: &WrittenMove) -> bool {
        self.len > 1 && self.openings.is_unique(written.opening)
    }

    pub fn first_change_of_opening(&self) -> Option<u64> {
        self.openings.first_change()
    }

    /// Whether a move goes on with this list as before, although one odd move came between.
    pub(super) fn is_resumed_by(&self, line: &Line, written: &WrittenMove) -> bool {
        let begins_as_before = self.openings.contains(written.opening)
            || self.steps.go_on_after_one_with(written.step);
        let starts_again = self.steps.start_again_with(written.step, true);
        let is_in_same_fence = line.setting.fence == self.setting.fence;

        begins_as_before && is_in_same_fence && !starts_again
    }

    /// A part that only repeats all before it counts once, as when a program is run twice.
    pub(super) fn without_repeats(self) -> List {
        let repeats_from = |&len: &usize| {
            let is_same = |(one, other): (&Entry, &Entry)| {
                one.from == other.from && one.to == other.to && one.disk.agrees_with(other.disk)
            };
            let mut pairs = self.moves.iter().zip(&self.moves[len..]);
            self.moves.len().is_multiple_of(len) && pairs.all(is_same)
        };

        match self.breaks.iter().copied().find(repeats_from) {
            Some(len) if !self.is_numbered() => self.part(0..len),
            _ => self,
        }
    }

    /// Some of its moves, at least one, as a list of their own.
    pub fn part(&self, range: Range<usize>) -> List {
        let moves = self.moves[range].to_vec();
        let first_line = moves
            .first()
            .map_or(self.first_line, |first| first.line.into());
        let last_line = moves.last().map_or(self.last_line, |last| last.line.into());

        List {
            len: moves.len() as u64,
            moves,
            first_line,
            last_line,
            steps: Steps::default(),
            asides: self.asides.between(first_line, last_line),
            openings: Openings::default(),
            breaks: Vec::new(),
            ..*self
        }
    }
}
