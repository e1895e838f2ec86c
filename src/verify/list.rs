//! One list of moves: its replay, its lines, and the signs that it was misread.

use super::doubt::Signs;
use super::game::UNSEEN;
use super::likeness::Likeness;
use super::no_moves::Cause;
use super::replay::Replay;
use super::report::{Reading, Report};
use super::shapes::{Filling, Shapes};
use super::vocabulary::Vocabulary;
use super::written::Written;

/// The lines on which something starts and ends, from 1.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub first: u64,
    pub last: u64,
}

pub(super) struct List {
    pub replay: Replay,
    pub signs: Signs,
    template: Option<String>,
    pub lines: Lines,
    pub skipped: Skipped,
    /// Lines since the last move, which count as skipped only if another move follows.
    pub since_last_move: Skipped,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Skipped {
    pub count: u64,
    first: Option<u64>,
    last: u64,
}

impl List {
    pub fn new(replay: Replay, signs: Signs, lines: Lines) -> List {
        let (skipped, since_last_move) = Default::default();
        List { replay, signs, template: None, lines, skipped, since_last_move }
    }

    /// `template` is the wording that found the move, if one did.
    pub fn take(
        &mut self,
        written: Written,
        lines: Lines,
        template: Option<&str>,
        is_amid_text: bool,
    ) {
        if self.since_last_move.count > 0 {
            let gap = std::mem::take(&mut self.since_last_move);
            let count = gap.count - u64::from(gap.last == lines.first);
            self.skipped.count += count;
            self.skipped.first = self.skipped.first.or(gap.first.filter(|_| count > 0));
            self.signs.note_list_goes_on();
        }
        if self.template.is_none() {
            self.template = template.map(str::to_owned);
        }
        self.lines.last = lines.last;
        self.signs.note_move(written, lines.first, is_amid_text, &self.replay);
        self.replay.play(written, lines.first);
    }

    pub fn note_rest_of_line(&mut self, rest: impl FnOnce() -> Likeness) {
        if self.replay.moves_read == 1 {
            self.signs.after_first_move = rest();
        }
    }

    /// Does what [`List::take`] would for the records that `text` starts with, up to the first that
    /// brings something new: a shape, a peg, a disk, a jump or a fault. Returns their length.
    pub fn repeat(&mut self, shapes: &Shapes, text: &[u8], line: &mut u64) -> usize {
        let (first_step, (least, most)) =
            (self.next_step(), self.signs.disks.unwrap_or((0, u32::MAX)));
        let is_steady = self.since_last_move.count == 0 && self.replay.moves_read > 2;
        let Some(game) = self.replay.only_game().filter(|_| is_steady) else { return 0 };
        let mut count = 0;
        let is_next = |filling: Filling, count: u64| {
            filling
                .step
                .is_none_or(|step| first_step.is_none_or(|first| step == first.wrapping_add(count)))
        };
        let (len, breaks, after_move) = if game.fault.is_none() && least < most {
            shapes.repeat(text, |filling| {
                let [from, to] = filling.codes.map(|code| game.places[usize::from(code)]);
                let is_taken =
                    is_next(filling, count) && game.position.try_move(from, to, filling.disk);
                count += u64::from(is_taken);
                is_taken
            })
        } else if game.fault.is_some() {
            shapes.repeat(text, |filling| {
                let [from, to] = filling.codes.map(|code| game.places[usize::from(code)]);
                let is_known = from != UNSEEN
                    && to != UNSEEN
                    && filling.disk.is_none_or(|disk| (least..=most).contains(&disk));
                let is_taken =
                    is_known && filling.codes[0] != filling.codes[1] && is_next(filling, count);
                count += u64::from(is_taken);
                is_taken
            })
        } else {
            return 0;
        };
        game.legal_moves += if game.fault.is_none() { count } else { 0 };
        self.replay.moves_read += count;
        *line += breaks;
        self.lines.last = if count > 0 { *line - after_move } else { self.lines.last };
        len
    }

    /// The step that the next move should have, if the list counts them.
    pub fn next_step(&self) -> Option<u64> {
        self.signs.step_lead().map(|lead| lead.wrapping_add(self.replay.moves_read))
    }

    pub fn report(self, vocabulary: &Vocabulary) -> Result<Report, Cause> {
        let report = self.replay.report(vocabulary);
        let doubt = self.signs.doubt(&report, &self.replay, self.lines, vocabulary);
        let reading = Reading {
            first_line: Some(self.lines.first),
            last_line: Some(self.lines.last),
            skipped_lines: self.skipped.count,
            first_skipped_line: self.skipped.first,
            template: self.template,
            doubt: doubt.map_err(Cause::OwnNames)?,
            ..report.reading
        };
        Ok(Report { reading, ..report })
    }
}

impl Skipped {
    /// Counts those of `lines` that are new.
    pub fn add(&mut self, lines: Lines) {
        let first = lines.first.max(self.last + 1);
        if first <= lines.last {
            self.count += lines.last + 1 - first;
            (self.first, self.last) = (self.first.or(Some(first)), lines.last);
        }
    }
}
